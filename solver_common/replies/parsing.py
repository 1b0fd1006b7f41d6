"""Parsing an answer: as JSON or a Python list, or else as words, by a lark grammar.

The vocabulary is closed. Text that is no word of it becomes an UNKNOWN, which no grammar takes.
Every step keeps offsets, so that an error can name its place, and takes linear time.
"""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from solver_common.words import listed

from . import UnreadableError

if TYPE_CHECKING:
    from lark import Lark, Tree

T = TypeVar("T")

MOST_WORDS = 1_000_000

IMPOSSIBLE = (
    r"(?:(?:it|there|this(?:[ ]puzzle)?)[ ]is[ ])?(?:impossible|unsolvable|no[ ]solution)\b"
)
NUMBERING = r"""(?:(?:step|move|trip|crossing)[ ]\#?[0-9]{1,6}(?:[.):]|(?=[ ]*[\r\n]))
    | \#[0-9]{1,6}\b[.):]? | [0-9]{1,6}[.):](?![0-9]))"""
LINE_START = r"(?:^|(?<=\r))[ \t]{0,12}"
BULLET = rf"{LINE_START}(?:[-+*\u2022](?=[ \t]++[^{{])|\#{{1,6}}[ ](?={NUMBERING}))"
HEADING = r"\b(?:moves|plan|keys|solution)[ ]?[:=]"
FENCE = r"(?:```|~~~)(?:(?:text|plaintext|txt|json|python)(?=\s))?"

_SIGNS = {
    "*": r"\\(?:times|cdot|ast)(?![a-z])|\\\*",
    "/": r"\\div(?![a-z])",
    "\u2192": r"\\(?:(?:long)?rightarrow|Rightarrow|to)(?![a-z])",
    "\u2190": r"\\(?:(?:long)?leftarrow|Leftarrow|gets)(?![a-z])",
    "\n": r"\\\\",
    " ": rf"""{FENCE} | \*\* | [`$\ufeff\x1a] | \x1b\[[0-9;]{{0,20}}m | \\q?quad(?![a-z])
        | \\[ ,;:!()\[\]] | \\(?=[{{}}_])
        | \\(?:begin|end)\{{(?:array|aligned)\}}(?:\{{[lcr]\}})?""",
}
"""What each piece of Markdown, LaTeX or colour stands for."""
_WRAPPED = r"\\(?:text(?:bf|tt|rm)?|math(?:bf|tt|rm)|boxed)\{(?P<inside>[^{}]*+)\}"


def plain(text: str, names: Iterable[str] = ()) -> str:
    """The text without markup, and just as long. Names that look like markup are kept."""
    signs = "|".join(f"({pattern})" for pattern in _SIGNS.values())
    kept = [re.escape(name) for name in names if re.search(r"[\\`$*~]", name)]
    pattern = "|".join([*kept, _WRAPPED, signs])

    def replacement(match: re.Match[str]) -> str:
        if match.lastindex is None:
            return match[0]
        if match.lastgroup == "inside":
            return f"{plain(match['inside'], names)} ".rjust(len(match[0]))
        return list(_SIGNS)[match.lastindex - 2].rjust(len(match[0]))

    return re.sub(pattern, replacement, text, flags=re.VERBOSE)


class Word(NamedTuple):
    kind: str
    """A terminal of the grammar."""
    text: str
    start: int
    meaning: Any = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Language:
    """A vocabulary and a grammar over it. Both are compiled on first use.

    Args:
        words: a verbose pattern for each kind of word, in the order in which they are tried.
            Letter case is ignored, and so are the words of the kind SKIP.
        grammar: lark's LALR rules, whose terminals are the kinds of word.
        called: how an error speaks of each kind that is worth suggesting.
    """

    def __init__(self, words: Mapping[str, str], grammar: str, called: Mapping[str, str]) -> None:
        self._words, self._grammar, self._called = words, grammar, called

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        kinds = {**self._words, "UNKNOWN": r"[\s\S]"}
        pattern = "|".join(f"(?P<{kind}>{words})" for kind, words in kinds.items())
        return re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE)

    @cached_property
    def _parser(self) -> Lark:
        from lark import Lark  # most runs parse no answer

        terminals = " ".join(sorted(set(re.findall(r"\b[A-Z_]{2,}\b", self._grammar))))
        return Lark(f"{self._grammar}\n%declare {terminals}", parser="lalr", lexer="basic")

    def word_at(self, text: str, at: int) -> Word:
        match = self._pattern.match(text, at)
        assert match and match.lastgroup  # any character is at least UNKNOWN
        return Word(match.lastgroup, match[0], at)

    def words(self, text: str) -> Iterator[Word]:
        at = 0
        while at < len(text):
            at = (word := self.word_at(text, at)).end
            if word.kind != "SKIP":
                yield word

    def parse(self, words: Iterable[Word]) -> Tree[Any]:
        """The tree of all the words. Each leaf is a token whose ``value`` is its Word."""
        from lark import Token, UnexpectedToken

        parser, at = self._parser.parse_interactive(""), 0
        try:
            for word in within_limit(words):
                at, token = word.start, Token(word.kind, word.text)
                token.value = word
                parser.feed_token(token)
                at = word.end
            return parser.feed_eof()  # type: ignore[no-any-return, no-untyped-call]
        except UnexpectedToken as error:
            options = [name for kind, name in self._called.items() if kind in error.expected]
            raise UnreadableError(listed(dict.fromkeys(options or ["the end"]), "or"), at) from None


def within_limit(words: Iterable[Word]) -> Iterator[Word]:
    for count, word in enumerate(words, 1):
        if count > MOST_WORDS:
            raise UnreadableError(f"no more, as the limit is {MOST_WORDS:,} words", word.start)
        yield word


def read_text(text: str, as_words: Callable[[str], T], as_data: Callable[[Any], T]) -> T:
    """Read a text as data if it is one list or object, and else as words."""
    opening = re.match(rf"(?i)(?:[\s\ufeff$]|{FENCE}|`|{HEADING})*+(?=[\[{{])", text)
    if not opening:
        return as_words(text)
    try:
        data = _literal(text[opening.end() :].rstrip("`~$ \t\r\n"))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
        if '"' not in text:  # brackets may also hold words
            return as_words(text)
        at = opening.end() + getattr(error, "pos", 0)
        raise UnreadableError("JSON, with each key once", at) from None
    try:
        return as_data(data)
    except RecursionError:
        raise UnreadableError("fewer lists within lists", opening.end()) from None
    except UnreadableError as error:
        found = (
            re.search(f"[\"']{re.escape(error.at)}", text) if isinstance(error.at, str) else None
        )
        error.at = found.start() + 1 if found else opening.end()
        raise


def _literal(text: str) -> Any:
    """Python's comments and a key given twice are refused, as they could hide any words."""

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError
        return dict(pairs)

    if not re.fullmatch(r"\[[^#{]*\]", text) or not re.search("['(]|,\\s*]", text):
        return json.loads(text, object_pairs_hook=fields)
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text)


def as_list(value: object, what: str) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise UnreadableError(what, value if isinstance(value, str) else None)
    return list(value)


def check_keys(fields: Mapping[Any, Any], known: Collection[str]) -> None:
    for key in fields:
        if key not in known:
            raise UnreadableError(f"one of the keys {listed(known, 'or')}", str(key))
