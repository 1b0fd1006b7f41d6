"""Checks that the parts of a puzzle fit together, and warnings of those that do nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from river_solver.errors import PuzzleError, brief, check_choice, located, unknown

from .costs import Cost
from .parts import ANYWHERE, Boat
from .patterns import ANYONE, PARTNER
from .rules import Rule, Who

if TYPE_CHECKING:
    from .puzzle import Puzzle

MOST_NAMES, MOST_RULES = 4000, 1000
MOST_TO_VET = 50_000
"""Names, times mentions of them in rules. Past this, looking for warnings would slow reading."""


def check_consistent(puzzle: Puzzle) -> None:
    _check_travellers(puzzle)
    _check_routes(puzzle)
    for boat_name, each in puzzle.fleet.items():
        with located(f"boats.{boat_name}" if boat_name else "boat"):
            _check_boat(puzzle, each)
    _check_rows(puzzle)
    _check_rules(puzzle)
    _check_objective(puzzle)


def _check_travellers(puzzle: Puzzle) -> None:
    if not 1 <= len(puzzle.travellers) <= MOST_NAMES:
        raise PuzzleError(
            f"travellers needs 1 to {MOST_NAMES:,} names, not {len(puzzle.travellers):,}"
        )
    name, times = Counter(t.name for t in puzzle.travellers).most_common(1)[0]
    if times > 1:
        raise PuzzleError(f"travellers: {name!r} is named {times} times; give it a count")
    for t in puzzle.travellers:
        with located(f"travellers.{t.name}"):
            check_choice("start", puzzle.start_of(t), puzzle.places)
            check_choice("goal", puzzle.goal_of(t), (*puzzle.places, ANYWHERE))
            if t.partner is None:
                continue
            if t.partner not in puzzle.by_name:
                raise PuzzleError(unknown("partner", t.partner, puzzle.by_name))
            if t.partner == t.name or t.count > 1 or puzzle.by_name[t.partner].count > 1:
                raise PuzzleError("partner must join two different individuals, with no count")


def _check_routes(puzzle: Puzzle) -> None:
    for key in ("routes", "one_way"):
        with located(key):
            for route in getattr(puzzle, key):
                _check_places(puzzle, route)
                if not 2 <= len(route) == len(set(route)):
                    raise PuzzleError(f"{brief([*route])} must list two or more different places")
    if len({frozenset((way[0], way[-1])) for way in puzzle.routes}) < len(puzzle.routes):
        raise PuzzleError("routes: two routes join the same places; each runs both ways")
    if len(puzzle.passed) < 2 * len(puzzle.routes) + len(puzzle.one_way):
        raise PuzzleError("one_way: at most one route may lead from one place to another")


def _check_places(puzzle: Puzzle, places: Iterable[str] | None) -> None:
    for place in places or ():
        check_choice("place", place, puzzle.places)


def _check_boat(puzzle: Puzzle, boat: Boat) -> None:
    with located("rowers"):
        check_words(puzzle, boat.rowers, [ANYONE])
    check_choice("start", puzzle.berth_of(boat), puzzle.places)
    check_choice("goal", boat.goal, (*puzzle.places, ANYWHERE))
    for key in ("weight_limit", "weight_step"):
        if getattr(boat, key) is not None and not any(t.weight for t in puzzle.travellers):
            raise PuzzleError(f"{key} is set, but no traveller has a weight")


def _check_rows(puzzle: Puzzle) -> None:
    for name in puzzle.limited_rowers:
        if name not in puzzle.rowers:
            raise PuzzleError(f"travellers.{name}: rows is set, but they are not among rowers")


def _check_rules(puzzle: Puzzle) -> None:
    numbers = {key for t in puzzle.travellers for key in t.numbers} | {"weight", "time"}
    for noun, kind, lines in (("rule", Rule, puzzle.rules), ("cost", Cost, puzzle.costs)):
        if len(lines) > MOST_RULES:
            raise PuzzleError(f"there are {len(lines):,} {noun}s; the most is {MOST_RULES:,}")
        for number, line in enumerate(lines, 1):
            with located(f"{noun} {number}"):
                if not isinstance(line, kind):
                    raise PuzzleError(f"expected a {noun}, not {brief(line)}")
                _check_line(puzzle, line, numbers)


def _check_line(puzzle: Puzzle, line: Rule | Cost, numbers: set[str]) -> None:
    """Check that all which a rule or a cost speaks of is in the puzzle."""
    for key, words in line.mentions.items():
        with located(key):
            check_words(puzzle, words, [ANYONE, PARTNER] if key == "unless" else [ANYONE])
    for key, number in zip(("total", "limit"), line.numbers, strict=False):
        if number not in numbers:
            raise PuzzleError(f"{key}: {unknown('number', number, sorted(numbers))}")
    places = {"at": line.at} if isinstance(line, Rule) else {"from": line.from_, "to": line.to}
    for key, names in places.items():
        with located(key):
            _check_places(puzzle, names)
    if isinstance(line, Rule) and line.uses_partners and not any(puzzle.partners.values()):
        raise PuzzleError("it speaks of partners, but no traveller has a partner")


def check_words(puzzle: Puzzle, words: Who, also: list[str]) -> None:
    """Check that each word is a name, a kind, or one of ``also``."""
    for word in words:
        if word not in puzzle.kinds and word not in puzzle.by_name and word not in also:
            raise PuzzleError(unknown("name", word, [*puzzle.kinds, *puzzle.by_name, *also]))


def _check_objective(puzzle: Puzzle) -> None:
    if puzzle.objective == "time":
        # A free trip could be repeated for ever, so best plans could not be counted.
        for t in puzzle.travellers:
            if t.name in puzzle.rowers and not t.time:
                raise PuzzleError(f"travellers.{t.name}: a rower needs a time above 0")
    elif puzzle.objective == "crossings":
        if puzzle.costs:
            raise PuzzleError('costs needs objective = "cost" or "time"')
        if puzzle.deadline is not None and any(t.time for t in puzzle.travellers):
            raise PuzzleError('a deadline on time needs objective = "time"')


def warnings_of(puzzle: Puzzle) -> tuple[str, ...]:
    mentions = sum(len(words) for rule in puzzle.rules for words in rule.mentions.values())
    if mentions * len(puzzle.travellers) > MOST_TO_VET:
        return ()
    reasons = enumerate((rule.why_idle(puzzle) for rule in puzzle.rules), 1)
    return tuple(f"rule {n} can never be broken: {why}" for n, why in reasons if why)
