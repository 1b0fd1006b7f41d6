"""The words of a plan: a puzzle's own names, and a short list of others."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from river_solver.model.puzzle import Puzzle
from solver_common.replies import parsing
from solver_common.replies.parsing import BULLET, HEADING, LINE_START, NUMBERING, Language, Word
from solver_common.words import plurals

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = rf"(?i)([0-9]{{1,6}}+|(?:{'|'.join(NUMBERS)})(?= )|an?(?= \w\w))(?: ?[x\u00d7](?= ))? ?"
ITEM_START = rf"(?imx)(?:{BULLET}|{LINE_START}{NUMBERING})[ \t]*+(?=\S)"
"""The bullet or number of a list's item. It is sought before the names, which may be numbers."""

WORDS = {
    "IMPOSSIBLE": parsing.IMPOSSIBLE,
    "COST": r"\#[ ][0-9][-+.e0-9]{0,30}(?=\s*\Z)",
    "TUPLE": r"\([ ]?[0-9]{1,6}(?:,[ ]?[0-9]{1,6})*+(?:,[ ]?[^\W\d]\w*+)?[ ]?\)",
    "STOP": rf"[\r\n!] | ;(?!\w.{{0,200}}\n) | \.(?!\.) | then\b | {NUMBERING}",
    "OVER": r"(?:across|over)(?:[ ]the[ ](?:river|bridge))?\b | the[ ](?:river|bridge)\b",
    "SKIP": rf"""[^\S\r\n]++ | ["'] | {HEADING}
        | (?:the(?=[ ])|together|again|first|next|finally)\b""",
    "RIGHT": r"-{0,2}> | => | [\u2192\u21d2\u27f6]",
    "LEFT": r"<-{0,2}=? | [\u2190\u21d0\u27f5]",
    "MINUS": r"[-\u2212]",
    "PLUS": r"\+",
    "COMMA": ",",
    "AND": r"and\b | &",
    "BACK": r"back\b | \(back\)",
    "OPEN": r"[(\[{]",
    "CLOSE": r"[)\]}]",
    "COLON": ":",
    "TAKE": r"(?:(?:take|bring|row)s?|carr(?:y|ies))\b",
    "GO": r"(?:(?:go|cross)(?:es)?|(?:come|travel|sail|walk)s?)\b",
    "RETURN": r"returns?\b",
    "ALONE": r"(?:alone|empty|none|nothing|nobody)\b",
    "CRAFT": r"(?:boat|torch|lamp|lantern)\b",
    "WITH": r"(?:with|in)\b",
    "TO": r"to\b",
    "FROM": r"from\b",
}
"""All that a plan may hold besides names. "Not", "or" and "instead" are not among them."""


class Riders(NamedTuple):
    """So many travellers of one name."""

    name: str
    heads: int = 1


class Names:
    """Spellings and what they stand for. Letter case counts only where it tells two apart."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self._exact = {unicodedata.normalize("NFD", s): name for s, name in spellings.items()}
        self._exact |= spellings
        self._folded = _unambiguous((s.casefold(), name) for s, name in self._exact.items())
        longest_first = sorted(self._exact, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)

    def get(self, spelling: str) -> str | None:
        return self._exact.get(spelling) or self._folded.get(spelling.casefold())

    def match(self, text: str, at: int) -> tuple[str, int] | None:
        """The longest name that starts here, and its end."""
        match = self._pattern.match(text, at)
        return (name, match.end()) if match and (name := self.get(match[0])) else None


def _unambiguous(spellings: Iterable[tuple[str, str]]) -> dict[str, str]:
    names: dict[str, set[str]] = {}
    for spelling, name in spellings:
        names.setdefault(spelling, set()).add(name)
    return {spelling: found.pop() for spelling, found in names.items() if len(found) == 1}


def _initials(names: Iterable[str]) -> dict[str, str]:
    return _unambiguous((name[0].lower(), name) for name in names if name[0].isalpha())


class Vocabulary:
    """Cuts a text into the words that one puzzle allows. A name hides a listed word."""

    def __init__(self, puzzle: Puzzle, language: Language) -> None:
        self.puzzle, self._language = puzzle, language
        names = {name: name for name in puzzle.by_name}
        names = _unambiguous((name.replace("_", "") or name, name) for name in names) | names
        kinds = (t.name for t in puzzle.travellers if t.count > 1)
        several = _unambiguous((form, name) for name in kinds for form in plurals(name))
        pronouns = dict.fromkeys(["he", "she"], puzzle.sole_rower) if puzzle.sole_rower else {}
        self.travellers = Names(pronouns | names)
        self.short = Names(_initials(puzzle.by_name) | names)
        self._counted = Names(_initials(puzzle.by_name) | several | names)
        places = {place: place for place in puzzle.places}
        banks = {f"{place} {word}": place for place in places for word in ("bank", "side")}
        self.places = Names(_initials(places) | banks | places)
        self.boats = Names({boat: boat for boat in puzzle.boats})
        self.has_numbers = any(name[0].isdigit() for name in names)

    def words(self, text: str) -> Iterator[Word]:
        """The words, up to and including the first that is UNKNOWN."""
        text = parsing.plain(text, [*self.puzzle.by_name, *self.puzzle.places, *self.puzzle.boats])
        item_start, at, before = re.compile(ITEM_START), 0, ""
        while at < len(text) and before != "UNKNOWN":
            word = self._word_at(text, at, before)
            item = item_start.match(text, at)
            if item and not (word.kind == "RIDERS" and word.end >= at + len(item[0].rstrip())):
                word = Word("STOP", item[0], at)
            at = word.end
            if word.kind != "SKIP":
                before = word.kind
                yield word

    def _word_at(self, text: str, at: int, before: str) -> Word:
        listed = self._language.word_at(text, at)
        if text[at].isspace():
            return listed
        if listed.kind == "TUPLE":
            is_load = self.has_numbers and not listed.text[-2].isalpha()
            return Word("OPEN", "(", at) if is_load else listed
        riders, place = self._riders(text, at), self._name("PLACE", self.places, text, at)
        is_landing = before in ("TO", "FROM") or (before == "RIGHT" and len(self.puzzle.places) > 2)
        options = [place, riders] if is_landing else [riders, place]
        options += [self._name("BOAT", self.boats, text, at)]
        if not (self.has_numbers and listed.text[0].isdigit()):
            options += [listed]
        # The longest wins, and of equals the first.
        found = [word for word in options if word] or [Word("UNKNOWN", text[at], at)]
        return max(found, key=lambda word: word.end)

    def _name(self, kind: str, names: Names, text: str, at: int) -> Word | None:
        found = names.match(text, at)
        if found and not re.fullmatch(r"\w\w", text[found[1] - 1 : found[1] + 1]):
            return Word(kind, text[at : found[1]], at, found[0])
        return None

    def _riders(self, text: str, at: int) -> Word | None:
        """``hen``, ``2 hens``, or a run such as ``H1W1``, ``MMC`` or ``2M1C``."""
        if count := re.compile(COUNT).match(text, at):
            found = self._name("RIDERS", self._counted, text, count.end())
            heads = _heads(count[1].lower())
            may_be_name = bool(self.short.get(count[1]) or self._run(count[1], 0))
            if found and self._can_count(found.meaning, heads, may_be_name):
                return Word("RIDERS", text[at : found.end], at, [Riders(found.meaning, heads)])
        if found := self._name("RIDERS", self.travellers, text, at):
            return found._replace(meaning=[Riders(found.meaning)])
        return self._run(text, at)

    def _can_count(self, name: str, heads: int, may_be_name: bool) -> bool:
        """An individual can only be counted as one or none, so "2 hen" is never two of her."""
        is_kind = self.puzzle.by_name[name].count > 1
        return is_kind or (heads < 2 and not self.has_numbers and not may_be_name)

    def _run(self, text: str, start: int) -> Word | None:
        match = re.compile(r"\w++").match(text, start)
        run = match[0] if match else ""
        # Small letters with a vowel may be an English word, and digits alone are one number.
        may_be_word = len(run) > 1 and run.isalpha() and run != run.upper()
        if not run or run.isdigit() or (may_be_word and re.search("(?i)[aeiouy]", run)):
            return None
        riders, at, digits = [], 0, re.compile("[0-9]{1,6}")
        while at < len(run):
            count = None if self.short.match(run, at) else digits.match(run, at)
            found = self.short.match(run, count.end() if count else at)
            if not found or (count and not self._can_count(found[0], int(count[0]), False)):
                return None
            riders.append(Riders(found[0], int(count[0]) if count else 1))
            at = found[1]
        return Word("RIDERS", run, start, riders)


def _heads(count: str) -> int:
    return int(count) if count.isdigit() else NUMBERS.index(count) if count in NUMBERS else 1
