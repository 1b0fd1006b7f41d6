"""The words and marks of a written plan, as tokens.

A word that is not a name, a count, a place or a known filler stops the reading. Skipping it
would be friendlier, and would sooner or later grade a plan that its writer did not mean.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from river_solver.errors import brief, unknown
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import listing
from solver_common.words import plural


class UnreadableError(Exception):
    def __init__(self, reason: str, step: int | None = None) -> None:
        super().__init__(reason)
        self.step = step


class Token(NamedTuple):
    kind: str
    """name, number, place, arrow, way, to, from, verb, comma, open, close or bad."""
    text: str
    """A name or a place as the puzzle spells it, ``>`` or ``<``, or for bad the complaint."""
    spaced: bool = False
    """Whether white space comes before it."""
    plural: bool = False


def _words(kind: str, text: str, words: str) -> dict[str, Token | None]:
    return {word: Token(kind, text) if kind else None for word in words.split()}


VOCABULARY = {
    **_words("", "", "a an the and with alone together both only just x by himself herself his"),
    **_words("", "", "her their themselves river bridge boat bank side shore other again empty"),
    **_words("", "", "across over taking carrying bringing on in of finally first next now"),
    **_words("verb", "", "take takes cross crosses row rows go goes come comes bring brings"),
    **_words("verb", "", "carry carries move moves send sends ferry ferries walk walks sail sails"),
    **_words("verb", "<", "return returns"),
    **_words("way", "<", "back backward backwards"),
    **_words("way", ">", "forward forwards"),
    **_words("to", "", "to at onto"),
    **_words("from", "", "from"),
    **{
        word: Token("number", str(number))
        for number, word in enumerate(
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
        )
    },
}

MARKS = r"""
    (?P<forward>[-=\u2013\u2014]{0,8}>+|[\u2192\u21d2\u27f6\u27f9\u2794\u27a1\u279c\u25b6\u00bb])
  | (?P<back><+[-=\u2013\u2014]*|[\u2190\u21d0\u27f5\u27f8\u2b05\u25c0\u00ab])
  | (?P<word>\d+\.\d+\w*|\w+(?:-[^\W\d]\w*)*)
  | (?P<sign>[-+\u2212\u2013])
  | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<comma>,) | (?P<space>\s+)
  | (?P<noise>["'`*.:!&/\u00d7\u2018\u2019\u201c\u201d\ufe0f\ufeff\u200b])
  | (?P<other>.)
"""
LONGEST_RUN = 20_000  # letters in one word of initials


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name)


class Names:
    """The spellings of a set of names. A looser spelling counts only where it is unambiguous."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self.strict = [
            self._index((name, name) for name in self.names),
            self._index((_squeezed(name), name) for name in self.names),
        ]
        self.folded = [
            self._index((_squeezed(name).casefold(), name) for name in self.names),
            self._index((_squeezed(plural(name)).casefold(), name) for name in self.names),
        ]
        worded = (name for name in self.names if name[0].isalpha() and name[-1].isalpha())
        self.initials = self._index((name[0].casefold(), name) for name in worded)
        self.longest = max(map(len, self.names))

    @staticmethod
    def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for key, name in pairs:
            index.setdefault(key, []).append(name)
        return index

    def find(self, word: str, *, initials: bool = True) -> list[str]:
        """The names that a word could be."""
        squeezed = _squeezed(word)
        folded = squeezed.casefold()
        return (
            self.strict[0].get(word)
            or self.strict[1].get(squeezed)
            or self.folded[0].get(folded)
            or self.folded[1].get(folded)
            or (self.initials.get(folded, []) if initials else [])
        )


class Lexer:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.names, self.places = Names(puzzle.by_name), Names(puzzle.places)
        self.numeric = any(name[0].isdigit() for name in puzzle.by_name)
        """Whether numbers are names here, as in ``torch``, rather than counts."""
        odd = [n for n in (*puzzle.by_name, *puzzle.places) if not re.fullmatch(r"\w+", n)]
        spellings = sorted({*odd, *map(plural, odd)}, key=len, reverse=True)
        escaped = (re.escape(text) + r"(?!\w)" * text[-1].isalnum() for text in spellings)
        phrases = "|".join(escaped) or "(?!)"
        self.pattern = re.compile(f"(?P<phrase>{phrases})|{MARKS}", re.VERBOSE | re.IGNORECASE)
        self._known: dict[str, list[Token]] = {}
        self._suggestions = 3  # only the first complaint is shown, and a near name is slow to find

    def tokens(self, line: str) -> list[Token]:
        tokens: list[Token] = []
        line, spaced = unicodedata.normalize("NFC", line), True
        for match in self.pattern.finditer(line):
            kind, text = match.lastgroup or "", match[0]
            new: list[Token] = []
            if kind in ("phrase", "word"):
                new = self._known.get(text) or self._known.setdefault(text, self.word(text))
            elif kind in ("forward", "back"):
                new = [Token("arrow", ">" if kind == "forward" else "<")]
            elif kind == "sign":
                before, after = (
                    tokens[-1].kind if tokens else "",
                    line[match.end() : match.end() + 2],
                )
                leads = before in ("", "close", "comma") or (spaced and after[:1].strip())
                if leads or after.strip()[:1] in ("(", "[", "{"):  # otherwise it joins, as in 1+2
                    new = [Token("arrow", ">" if text == "+" else "<")]
            elif kind in ("open", "close", "comma"):
                new = [Token(kind, text)]
            elif kind == "other":
                new = [Token("bad", f"unexpected {brief(text)}")]
            if new:
                tokens += [new[0]._replace(spaced=spaced), *new[1:]]
            spaced = kind == "space" or (spaced and not new)
        return tokens

    def word(self, word: str) -> list[Token]:
        folded = word.casefold()
        found = self.names.find(word, initials=folded not in VOCABULARY or word.isupper())
        if len(found) == 1:
            several = folded == plural(found[0]).casefold() != found[0].casefold()
            return [Token("name", found[0], plural=several)]
        if folded in ("he", "she") and self.puzzle.sole_rower:
            return []
        if len(places := self.places.find(word, initials=not found)) == 1:
            return [Token("place", places[0])]
        if found:
            return [Token("bad", f"{brief(word)} could be {listing(found[:6], 'or')}")]
        if word.isascii() and word.isdigit() and len(word) < 7 and not self.numeric:
            return [Token("number", word)]
        run = list(self._run(word)) if len(word) <= LONGEST_RUN else []
        is_run = bool(run) and run[-1].kind == "name"
        if folded in VOCABULARY and not (is_run and word.isupper() and len(word) < 3):
            return [token] if (token := VOCABULARY[folded]) else []
        if is_run:
            return run
        if "-" in word:
            return [token for part in word.split("-") for token in self.word(part)]
        self._suggestions -= 1
        if self._suggestions < 0:
            return [Token("bad", f"unknown name {brief(word)}")]
        if twins := [
            n for n in self.names.names if word.isdigit() and re.match(rf"{word}[a-z]", n)
        ]:
            return [Token("bad", f"{brief(word)} could be {listing(twins[:6], 'or')}")]
        return [Token("bad", unknown("name", word, self.names.names))]

    def _run(self, word: str) -> Iterator[Token]:
        """Names and counts written with no space between: ``MC``, ``2M1C``, ``H1W1``."""
        at = 0
        while at < len(word):
            if not self.numeric and (count := re.match(r"([0-9]{1,6})x?", word[at : at + 7])):
                yield Token("number", count[1])
                at += count.end()
                continue
            for end in range(min(len(word), at + self.names.longest + 2), at, -1):
                splits_number = word[end - 1].isdigit() and word[end : end + 1].isdigit()
                # Whole words do not run together, or "wolff" would be the wolf and the farmer.
                is_word = end - at > 1 and word[at:end].isalpha()
                if splits_number or (is_word and (end < len(word) or word[at - 1].isalpha())):
                    continue
                if len(found := self.names.find(word[at:end])) == 1:
                    yield Token("name", found[0])
                    at = end
                    break
            else:
                yield Token("bad", word)
                return
