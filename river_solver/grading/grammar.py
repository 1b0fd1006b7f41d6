"""The grammar of plans. `_divided` first marks where each trip ends, by punctuation alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any

from river_solver.model.positions import start
from river_solver.model.puzzle import Puzzle
from solver_common.replies import UnreadableError
from solver_common.replies.parsing import Language, Word, within_limit

from .vocabulary import WORDS, Riders, Vocabulary

PLANS = Language(
    WORDS,
    grammar="""
        start: trip (STOP trip)* COST? | IMPOSSIBLE

        trip: (lead COLON)? (sign load? | load (sign | RIGHT landing | route) | sentence)
            | TUPLE (RIGHT TUPLE)+
        lead: boat (FROM origin)? | route
        route: origin (RIGHT | TO) landing
        sign: RIGHT | LEFT | PLUS | MINUS

        sentence: load? verb (load | CRAFT)? phrase* | load phrase* | phrase+
        verb: TAKE | GO | RETURN
        phrase: BACK | OVER | ALONE | TO landing | FROM origin
              | WITH (load | boat | CRAFT)

        load: riders | OPEN riders? CLOSE | TUPLE
        riders: RIDERS (JOIN? RIDERS)*
        boat: BOAT
        origin: PLACE
        landing: PLACE
    """,
    called={
        **dict.fromkeys(["RIDERS", "PLACE", "BOAT"], "a name from the puzzle"),
        "LEFT": "an arrow",
        "COLON": "a colon",
        "CLOSE": "a closing bracket",
        "GO": "a verb such as 'crosses'",
        "STOP": "the end of the trip",
        "$END": "the end of the trip",
    },
)

JOINERS = ("COMMA", "AND", "PLUS")
SIGNS = ("RIGHT", "LEFT", "PLUS", "MINUS")


@dataclass
class Step:
    """What a writer said of one trip. What was not said is None."""

    load: list[Riders] = field(default_factory=list)
    origin: str | None = None
    landing: str | None = None
    boat: str | None = None
    rower: str | None = None
    is_complete: bool = False
    """Whether nobody else is aboard, not even the only one who can row."""
    at: int | None = None
    """Where it stands in the answer."""

    def say(self, what: str, name: str) -> None:
        if getattr(self, what) not in (None, name):
            raise UnreadableError(f"one {what} for the trip", self.at)
        setattr(self, what, name)


@lru_cache(maxsize=64)
def vocabulary(puzzle: Puzzle) -> Vocabulary:
    return Vocabulary(puzzle, PLANS)


def parse_plan(puzzle: Puzzle, text: str, *, is_one_trip: bool = False) -> list[Step] | None:
    """The steps, or None for "impossible". Raises UnreadableError."""
    words = list(within_limit(vocabulary(puzzle).words(text)))
    tree = PLANS.parse(_divided(puzzle, words, is_one_trip))
    trips = [trip for trip in tree.children if not isinstance(trip, str)]
    if not trips:
        return None
    leaves = [[token.value for token in trip.scan_values(bool)] for trip in trips]
    if leaves[0][0].kind == "TUPLE" and leaves[0][0].text.strip("() ")[-1].isalpha():
        return _between_positions(puzzle, [word for trip in leaves for word in trip])
    return [_step(puzzle, trip, found) for trip, found in zip(trips, leaves, strict=True)]


def _divided(puzzle: Puzzle, words: list[Word], is_one_trip: bool) -> Iterator[Word]:
    """The words with a STOP between trips, and a JOIN for each comma that is within one."""
    lines = [list(line) for stop, line in groupby(words, lambda w: w.kind == "STOP") if not stop]
    trips = [trip for line in lines for trip in _clauses(line)]
    if not is_one_trip:
        trips = [part for trip in trips for part in _at_signs(trip)]
        if len(lines) == 1:
            trips = [part for trip in trips for part in _at_gaps(puzzle, trip, len(trips) == 1)]
    if not trips and words:
        yield words[-1]._replace(kind="UNKNOWN")
    for before, trip in pairwise([[], *trips]):
        if before:
            yield Word("STOP", "", before[-1].end)
        yield from trip


def _clauses(line: list[Word]) -> Iterator[list[Word]]:
    """A comma or an "and" between names joins them. Anywhere else it ends the trip, as does the
    gap between two brackets."""
    clause: list[Word] = []
    for at, word in enumerate(line):
        after = [other.kind for other in line[at + 1 : at + 3]]
        before = clause[-1].kind if clause else None
        if word.kind == "COMMA" and after[:1] == ["AND"]:
            continue
        if word.kind in JOINERS and before == "RIDERS" and after[:1] == ["CRAFT"]:
            word = word._replace(kind="WITH")  # "Ann, Bob and the lamp"
        if word.kind in JOINERS and before == "RIDERS" and after[:1] == ["RIDERS"]:
            is_sign = word.kind == "PLUS" and clause[-1].end < word.start == line[at + 1].start - 1
            clause.append(word if is_sign else word._replace(kind="JOIN"))
            continue
        is_gap = word.kind in ("COMMA", "AND")
        is_signed = word.kind in ("PLUS", "MINUS") and after[:1] == ["OPEN"]
        opens = is_signed or word.kind in ("OPEN", "TUPLE")
        if clause and (is_gap or (opens and before in ("CLOSE", "TUPLE"))):
            yield clause
            clause = []
        if not is_gap:
            clause.append(word)
    if clause:
        yield clause


def _split(words: list[Word], starts: Iterable[int]) -> list[list[Word]]:
    """Cut before each of these indices, and drop a JOIN that is left at the end of a part."""
    parts = [words[first:last] for first, last in pairwise([0, *starts, len(words)])]
    return [part[:-1] if part[-1].kind == "JOIN" else part for part in parts]


def _spaces(words: list[Word]) -> list[int]:
    """The indices of the words that follow a space with no comma."""
    pairs = enumerate(pairwise(words), 1)
    return [at for at, (a, b) in pairs if a.end < b.start and "JOIN" not in (a.kind, b.kind)]


def _at_signs(words: list[Word]) -> list[list[Word]]:
    """``CC> <C MM>``: spaces divide trips if each part has an arrow or a sign, and a load."""
    parts = _split(words, _spaces(words))
    are_trips = all(len(p) > 1 and sum(word.kind in SIGNS for word in p) == 1 for p in parts)
    return parts if are_trips else [words]


def _at_gaps(puzzle: Puzzle, words: list[Word], is_all: bool) -> list[list[Word]]:
    """In a plan on one line, names with no arrow may be several trips.

    Of double spaces, commas with a space, spaces, and commas without, the widest gap divides the
    trips, if there is a narrower one to join a load. With a sole rower, passengers ride one at a
    time, unless the rower is named with them.
    """
    if any(word.kind in (*SIGNS, "OPEN", "COLON") for word in words):
        return [words]
    commas = [at for at, word in enumerate(words, 1) if word.kind == "JOIN" and word.text == ","]
    wide = [at for at in commas if words[at - 1].end < words[at].start]
    if any(word.kind not in ("RIDERS", "JOIN") for word in words):
        is_list = puzzle.sole_rower and not _is_led_by_rower(puzzle, words, False)
        return _split(words, commas if is_list else [])
    spaces = _spaces(words)
    are_double = spaces and all(words[at].start - words[at - 1].end > 1 for at in spaces)
    widest = spaces if are_double else wide or spaces or commas
    parts = _split(words, widest)
    loads = [part for part in parts if len(part) > 1 or len(part[0].meaning) > 1]
    is_english_list = loads == parts[-1:] and len(words) > 1 and words[-2].text.lower() == "and"
    if widest and loads and not is_english_list:  # not "Ann, Bob and Cy"
        return parts
    if not puzzle.sole_rower or _is_led_by_rower(puzzle, words, is_all):
        return [words]
    if len(words) == 1:  # the keys of the 1984 game
        return [[words[0]._replace(meaning=[riders])] for riders in words[0].meaning]
    return parts


def _is_led_by_rower(puzzle: Puzzle, words: list[Word], or_last: bool) -> bool:
    """Whether names are one load: in full, no individual twice, and the sole rower first."""
    named = [word for word in words if word.kind == "RIDERS"]
    names = [riders.name for word in named for riders in word.meaning]
    are_keys = any(len(w.meaning) > 1 or len(w.text) == 1 < len(w.meaning[0].name) for w in named)
    is_twice = any(puzzle.by_name[name].count == 1 < n for name, n in Counter(names).items())
    ends = names[:1] + names[-1:] if or_last else names[:1]
    return puzzle.sole_rower in ends and not are_keys and not is_twice


def _step(puzzle: Puzzle, trip: Any, words: list[Word]) -> Step:
    step = Step(at=words[0].start)
    for what in ("boat", "origin", "landing"):
        for node in trip.find_data(what):
            step.say(what, node.children[0].value.meaning)
    kinds = [word.kind for word in words]
    for word in words:
        if word.kind == "TUPLE":
            step.load += counted_load(puzzle, word.text.strip("()").split(","), word.start)
        elif word.kind == "RIDERS":
            step.load += word.meaning
    if not (step.load or puzzle.sole_rower or "OPEN" in kinds):
        raise UnreadableError("a trip that names who is aboard", step.at)
    if kinds.count("TUPLE") > 1 or ("ALONE" in kinds and "RIDERS" in kinds[kinds.index("ALONE") :]):
        raise UnreadableError("one load for the trip", step.at)
    if len(puzzle.places) == 2:
        # Arrows point as the banks are drawn. "Back" is towards where the boat began.
        if not step.landing and ("BACK" in kinds or "RETURN" in kinds):
            step.landing = puzzle.berth_of(puzzle.fleet.get(step.boat, puzzle.boat))
        for sign in trip.find_data("sign"):
            step.say("landing", puzzle.places[sign.children[0].type in ("RIGHT", "PLUS")])
    step.is_complete = "ALONE" in kinds and kinds[0] == "RIDERS"
    if kinds[:2] == ["RIDERS", "TAKE"] and words[0].meaning == [(step.load[0].name, 1)]:
        step.rower = step.load[0].name
    return step


def counted_load(puzzle: Puzzle, counts: Sequence[str], at: int | None) -> list[Riders]:
    """``(0, 2)``: how many there are of each traveller, in the puzzle's order."""
    if len(counts) != len(puzzle.travellers) or not all(n.strip().isdecimal() for n in counts):
        raise UnreadableError(f"{len(puzzle.travellers)} counts, one for each name", at)
    return [Riders(name, int(n)) for name, n in zip(puzzle.by_name, counts, strict=True)]


def _between_positions(puzzle: Puzzle, words: list[Word]) -> list[Step]:
    """``(3,3,L) -> (3,1,R)``: the counts on the first bank, and the boat's place."""
    if len(puzzle.places) > 2 or puzzle.boats:
        raise UnreadableError("trips, as positions need two banks and one boat", words[0].start)
    first, second = puzzle.places
    here, boat, steps = Counter(start(puzzle).banks[first]), puzzle.berth_of(puzzle.boat), []
    for word in (word for word in words if word.kind != "RIGHT"):
        *counts, place = word.text.strip("() ").split(",")
        landing = vocabulary(puzzle).places.get(place.strip())
        if word.kind != "TUPLE" or not landing:
            raise UnreadableError("a position that ends with the boat's place", word.start)
        then = Counter(dict(counted_load(puzzle, counts, word.start)))
        if word is words[0]:
            if (then, landing) != (here, boat):
                raise UnreadableError("the starting position", word.start)
            continue
        more, fewer = (here, then) if landing == second else (then, here)
        if fewer - more:
            raise UnreadableError("a position that one trip can lead to", word.start)
        load = [Riders(*pair) for pair in (more - fewer).items()]
        steps.append(Step(load, landing=landing, is_complete=True, at=word.start))
        here = then
    return steps
