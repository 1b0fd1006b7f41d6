"""The names in a text, however they are spelled.

`Spelling.shape` puts one private-use character in the place of each name, makes every arrow ``>``
or ``<``, and lowers the case of the rest. A notation can then be a plain regular expression that
serves every puzzle: with N for a traveller, "2M, 1C -->" has the shape "2N, 1N >".
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from river_solver.errors import brief, unknown
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import listing
from solver_common.words import plural

from .steps import Step

SPAN = 0x1000  # more than a puzzle may have of any sort of name
ONE, SEVERAL, KINDS, PLACES, BOATS = range(0xF0000, 0xF0000 + 5 * SPAN, SPAN)
NAME = f"[{chr(ONE)}-{chr(KINDS - 1)}]"
KIND = f"[{chr(KINDS)}-{chr(PLACES - 1)}]"
PLACE = f"[{chr(PLACES)}-{chr(BOATS - 1)}]"
BOAT = f"[{chr(BOATS)}-{chr(BOATS + SPAN - 1)}]"

WORD = r"\d+\.\d+\w*|\w+"
FORWARD = re.compile(
    r"[-=\u2013\u2014]{0,8}>+|[\u2192\u21d2\u27f6\u27f9\u2794\u27a1\u279c\u279d\u25b6\u00bb]"
)
BACKWARD = re.compile(r"<+[-=\u2013\u2014]*|[\u2190\u21d0\u27f5\u27f8\u2b05\u25c0\u00ab]")
SIGNS = str.maketrans(
    "\u2080\u2081\u2082\u2083\u2084\u2085\u2086\u2087\u2088\u2089\u00d7\u2212\u2013",
    "0123456789x--",
    '"\u201c\u201d',
)
PICTURES = re.compile(r"[\u2600-\u2793\u2b50\U0001f000-\U0001faff\u200d]")
NUMBERED = re.compile(r"\b([^\W\d]+) #?(\d{1,4})\b")
TIMED = re.compile(r"(?<=\d)(?:-min(?:ute)?\b| min(?:ute)?(?= (?:person|walker|man|guy)))")
UNIT = re.compile(
    r" ?(?:min(?:ute)?s?|sec(?:ond)?s?|hours?|trips?|crossings|steps|kg|so far|in all|total)\b"
    r"| moves(?! \w)",
    re.IGNORECASE,
)
ENGLISH = re.compile(
    r"a|i|an|as|at|by|do|go|he|if|in|is|it|me|my|no|of|on|or|so|to|up|us|we|x|all|and|for|her|him"
    r"|his|not|now|off|one|row|she|the|too|two|who|back|both|boat|from|most|over|then|with"
)
AFTER_APOSTROPHE = re.compile(r"(?<=\w')")
WORDLIKE = re.compile(r"[^\W\d]*[aeiouy][^\W\d]*|vs", re.IGNORECASE)
LONGEST_RUN = 20_000  # letters in one word of initials


@lru_cache(maxsize=1024)
def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name)


def _is_letter(word: str, at: int) -> bool:
    """The x of "2xhen" is not one."""
    return word[at].isalpha() and not (word[at] == "x" and word[at - 1].isdigit())


class Names:
    """The spellings of a set of names. A looser spelling counts only where no stricter one fits."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._exact = self._index(lambda name: name)
        self._squeezed = self._index(_squeezed)
        self._folded = self._index(lambda name: _squeezed(name).casefold())
        self._plurals = self._index(lambda name: _squeezed(plural(name)).casefold())
        self._initials = self._index(lambda name: name[0].casefold() if name[-1].isalpha() else "")

    def _index(self, key: Callable[[str], str]) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            index.setdefault(key(name), []).append(at)
        return index

    def singular(self, word: str) -> list[int]:
        """The places in `names` of those that a word could be."""
        squeezed = _squeezed(word)
        found = self._exact.get(word) or self._squeezed.get(squeezed)
        return found or self._folded.get(squeezed.casefold(), [])

    def plural(self, word: str) -> list[int]:
        return self._plurals.get(_squeezed(word).casefold(), [])

    def initial(self, word: str) -> list[int]:
        return self._initials.get(word.casefold(), []) if word.isalpha() else []


class Spelling:
    """The words for one puzzle's travellers, kinds, places and boats."""

    def __init__(self, puzzle: Puzzle, reply: str = "") -> None:
        self.puzzle = puzzle
        self.travellers, self.kinds = Names(puzzle.by_name), Names(puzzle.kinds)
        self.places, self.boats = Names(puzzle.places), Names(puzzle.boats)
        self.numeric = any(name[0].isdigit() for name in puzzle.by_name)
        """Whether numbers are names here, as in ``torch``, rather than counts."""
        self._longest = max(map(len, puzzle.by_name))
        self._words = re.compile(self._phrases() + WORD, re.IGNORECASE)
        self._has_phrases = self._words.pattern != WORD
        self._known: dict[tuple[str, bool], str] = {}
        self._shapes: dict[tuple[str, bool], str] = {}
        self.trips: dict[str, Step | None] = {}
        """The terse trip that each shape was found to be, as a reply has the same ones often."""
        self._by_number = {
            (t.kind.casefold(), digits[0]): t.name
            for t in puzzle.travellers
            if t.kind and (digits := re.search(r"(?<=[^\d.])\d+$", t.name))
        }
        self.order = self._legend(reply) or list(puzzle.by_name)
        """Whom the numbers of a tuple count."""

    def _phrases(self) -> str:
        """A pattern for the names that are not single words."""
        names = (*self.travellers.names, *self.kinds.names, *self.places.names, *self.boats.names)
        odd = [name for name in names if not re.fullmatch(WORD, name)]
        return "".join(
            re.escape(text).replace(r"\ ", "[ _-]") + (r"(?!\w)|" if text[-1].isalnum() else "|")
            for text in sorted({*odd, *map(plural, odd)}, key=len, reverse=True)
        )

    def _legend(self, reply: str) -> list[str] | None:
        """The order in a key such as "(cannibals, missionaries, boat)"."""
        keys = re.findall(r"[(\[<]([^\W\d][^\n\d()\[\]]{1,120})[)\]>]", reply)
        for key in keys[:50]:
            cells = [self.shape(cell.replace("_", " ")) for cell in key.split(",")]
            names = [self.name(found[0]) for cell in cells if (found := re.search(NAME, cell))]
            if sorted(names) == sorted(self.puzzle.by_name):
                return names
        return None

    def shape(self, text: str, *, terse: bool = False) -> str:
        """The text with a character for each name. Only if terse may initials be in lower case."""
        if (text, terse) not in self._shapes:
            self._shapes[text, terse] = self._shape(text, terse)
        return self._shapes[text, terse]

    def _shape(self, text: str, terse: bool) -> str:
        if not text.isascii():
            text = re.sub(r"[\U000f0000-\U000fffff]", "\ufffd", unicodedata.normalize("NFC", text))
            text = re.sub(r"[\u2080-\u2089]", lambda digit: digit[0].translate(SIGNS), text)
        if self._by_number:
            text = NUMBERED.sub(lambda m: self._by_number.get((m[1].casefold(), m[2]), m[0]), text)
        if self.numeric:
            text = TIMED.sub("", text)
        elif self._has_phrases:
            text = re.sub(r"(?<![\w.])([0-9]+x?+)(?=[^\W\d]{2})", r"\1 ", text)
        text = self._words.sub(lambda word: self._replace(word, terse), text)
        text = BACKWARD.sub("<", FORWARD.sub(">", text.translate(SIGNS)))
        text = re.sub(r"(?<![a-z])'|'(?![a-z])(?!s\b)", "", text.replace("'s", "\0"))
        return " ".join(PICTURES.sub(self._picture, text.replace("\0", "'s")).split())

    def _picture(self, picture: re.Match[str]) -> str:
        """A tick or a boat is decoration, but an animal may stand for a traveller."""
        return " " if picture[0] in "\u2705\u2713\u2714\u26f5\U0001f6a3\U0001f6f6" else "\ufffd"

    def _replace(self, match: re.Match[str], terse: bool) -> str:
        word, rest = match[0], match.string[match.end() : match.end() + 12]
        if self.numeric and word[0].isdigit() and UNIT.match(rest):
            return word.lower()
        if AFTER_APOSTROPHE.match(match.string, match.start()):
            return word.lower()  # the end of "hen's" or "can't"
        if word == "A" and "A" not in self.puzzle.by_name and self._is_article(match):
            return "a"
        if (word, terse) not in self._known:
            self._known[word, terse] = self._symbols(word, terse)
        return self._known[word, terse]

    def _is_article(self, match: re.Match[str]) -> bool:
        noun = re.match(r" ([a-z]{2,60})", match.string[match.end() : match.end() + 62])
        return bool(noun and self.travellers.singular(noun[1]))

    def _symbols(self, word: str, terse: bool) -> str:
        lookups = [
            (ONE, self.travellers.singular),
            (SEVERAL, self.travellers.plural),
            (PLACES, self.places.singular),
            (BOATS, self.boats.singular),
            (BOATS, self.boats.plural),
            (KINDS, self.kinds.singular),
            (KINDS, self.kinds.plural),
        ]
        is_english = ENGLISH.fullmatch(word.lower()) and not (word.isupper() and len(word) < 3)
        may_be_initials = not is_english and (
            terse or word.isupper() or not WORDLIKE.fullmatch(word)
        )
        if may_be_initials:
            lookups += [(ONE, self.travellers.initial), (PLACES, self.places.initial)]
        for base, lookup in lookups:
            if found := lookup(word):
                return chr(base + found[0]) if len(found) == 1 else word.lower()
        if may_be_initials and not re.fullmatch(r"[A-Z][a-z]*[aeiou][a-z]*", word):
            return self._run(word) or word.lower()
        return word.lower()

    def _run(self, word: str) -> str | None:
        """Names and counts written with no space between: ``MC``, ``2M1C``, ``H1W1``."""
        if len(word) > LONGEST_RUN:
            return None
        symbols, at = [], 0
        while at < len(word):
            count = None if self.numeric else re.match(r"([0-9]{1,6})x?", word[at : at + 7])
            if count and at + count.end() < len(word):
                symbols.append(count[1])
                at += count.end()
            if not (found := self._name_at(word, at)):
                return None
            symbol, at = found
            symbols.append(symbol)
        return "".join(symbols)

    def _name_at(self, word: str, at: int) -> tuple[str, int] | None:
        for end in range(min(len(word), at + self._longest + 2), at, -1):
            part = word[at:end]
            if part[-1].isdigit() and word[end : end + 1].isdigit():
                continue
            # Whole words do not run together, or "wolff" would be the wolf and the farmer.
            if len(part) > 1 and part.isalpha() and (end < len(word) or _is_letter(word, at - 1)):
                continue
            names = self.travellers
            if len(found := names.singular(part) or names.plural(part) or names.initial(part)) == 1:
                return chr(ONE + found[0]), end
        return None

    def name(self, symbol: str) -> str:
        """The name that a character of a shape stands for."""
        sort, at = divmod(ord(symbol) - ONE, SPAN)
        sorts = (self.travellers, self.travellers, self.kinds, self.places, self.boats)
        return sorts[sort].names[at]

    def symbol(self, traveller: str) -> str:
        return chr(ONE + self.travellers.names.index(traveller))

    def place_symbol(self, at: int) -> str:
        return chr(PLACES + at)

    def is_plural(self, symbol: str) -> bool:
        return SEVERAL <= ord(symbol) < KINDS

    def stranger(self, text: str, known: re.Pattern[str]) -> re.Match[str] | None:
        """The first word that is neither a name, a count nor `known`."""
        for word in self._words.finditer(text[:400]):
            shape = self._replace(word, terse=True)
            is_count = word[0].isdigit() and not self.numeric
            if shape == word[0].lower() and not is_count and not known.fullmatch(shape):
                return word
        return None

    def complaint(self, word: str) -> str:
        """Why a word is no traveller."""
        names = self.travellers
        could_be = [names.names[at] for at in names.singular(word) or names.initial(word)]
        if word.isdigit():
            could_be = [name for name in names.names if re.match(rf"{word}[a-z]", name)]
        if could_be:
            return f"{brief(word)} could be {listing(could_be[:6], 'or')}"
        return unknown("name", word, names.names)
