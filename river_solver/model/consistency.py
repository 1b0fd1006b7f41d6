"""Checks that the parts of a puzzle fit together, and warnings of rules that do nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from river_solver.errors import PuzzleError, located
from solver_common.words import brief

from .parts import MOST_BOATS
from .rule_types import Apart, NotOutnumbered
from .rules import Cost, Line, Rule
from .values import ANYONE, ANYWHERE, PARTNER, check_choice, check_names, plain

if TYPE_CHECKING:
    from .puzzle import Puzzle

MOST_NAMES, MOST_PLACES, MOST_RULES = 4000, 8, 1000
MOST_TO_VET = 50_000
"""Names, times mentions of them in rules. Past this, looking for warnings would slow reading."""
MOST_GROUPS_TRIED = 4096  # for warnings, by all the rules together


def check_size(key: str, items: Collection[object], least: int, most: int) -> None:
    if not least <= len(items) <= most:
        raise PuzzleError(f"{key} needs {least} to {most:,} entries, not {len(items):,}")


def check_distinct(key: str, names: Iterable[str], advice: str = "") -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise PuzzleError(f"{key}: {brief(name)} is named {times} times{advice}")


def check_places(value: object) -> tuple[str, ...]:
    places = check_names("places", value)
    check_size("places", places, 2, MOST_PLACES)
    check_distinct("places", places)
    if ANYWHERE in places:
        raise PuzzleError(f"places: {ANYWHERE!r} has a meaning as a goal; choose another name")
    return places


def check_consistent(puzzle: Puzzle) -> None:
    known = dict.fromkeys([*puzzle.kinds, *puzzle.by_name, ANYONE])
    _check_travellers(puzzle)
    _check_routes(puzzle)
    _check_boats(puzzle, known)
    _check_lines(puzzle, known)
    _check_objective(puzzle)


def _check_known(key: str, what: str, words: Iterable[str] | None, known: Collection[str]) -> None:
    with located(key):
        for word in words or ():
            check_choice(what, word, known)


def _check_travellers(puzzle: Puzzle) -> None:
    check_size("travellers", puzzle.travellers, 1, MOST_NAMES)
    check_distinct("travellers", (t.name for t in puzzle.travellers), "; give it a count")
    for t in puzzle.travellers:
        with located(f"travellers.{t.name}"):
            check_choice("start", puzzle.start_of(t), puzzle.places)
            check_choice("goal", puzzle.goal_of(t), (*puzzle.places, ANYWHERE))
            if t.partner:
                check_choice("partner", t.partner, puzzle.by_name)
                if t.partner == t.name or t.count > 1 or puzzle.by_name[t.partner].count > 1:
                    raise PuzzleError("partner must join two different individuals, with no count")


def _check_routes(puzzle: Puzzle) -> None:
    for key in ("routes", "one_way"):
        for route in getattr(puzzle, key):
            _check_known(key, "place", route, puzzle.places)
            if not 2 <= len(route) == len(set(route)):
                raise PuzzleError(
                    f"{key}: {brief([*route])} must list two or more different places"
                )
    if len({frozenset((way[0], way[-1])) for way in puzzle.routes}) < len(puzzle.routes):
        raise PuzzleError("routes: two routes join the same places; each runs both ways")
    if len(puzzle.passed) < 2 * len(puzzle.routes) + len(puzzle.one_way):
        raise PuzzleError("one_way: at most one route may lead from one place to another")


def _check_boats(puzzle: Puzzle, known: Collection[str]) -> None:
    check_size("boats", puzzle.fleet, 1, MOST_BOATS)
    for name, boat in puzzle.fleet.items():
        with located(f"boats.{name}" if name else "boat"):
            _check_known("rowers", "name", boat.rowers, known)
            check_choice("start", puzzle.berth_of(boat), puzzle.places)
            check_choice("goal", boat.goal, (*puzzle.places, ANYWHERE))
            if boat.count > 1 and not name:
                raise PuzzleError("count needs boats, in which each kind of boat has a name")
            for key in ("weight_limit", "weight_step"):
                if getattr(boat, key) is not None and not any(t.weight for t in puzzle.travellers):
                    raise PuzzleError(f"{key} is set, but no traveller has a weight")
    for name in puzzle.limited_rowers:
        if name not in puzzle.rowers:
            raise PuzzleError(f"travellers.{name}: rows is set, but they are not among rowers")


def _check_lines(puzzle: Puzzle, known: Collection[str]) -> None:
    """Check that all which a rule or a cost speaks of is in the puzzle."""
    numbers = sorted({key for t in puzzle.travellers for key in t.numbers} | {"weight", "time"})
    for noun, kind, lines in (("rule", Rule, puzzle.rules), ("cost", Cost, puzzle.costs)):
        check_size(f"{noun}s", lines, 0, MOST_RULES)
        for number, line in enumerate(lines, 1):
            with located(f"{noun} {number}"):
                if not isinstance(line, kind):
                    raise PuzzleError(f"expected a {noun}, not {brief(line)}")
                for key, words in _mentions(line).items():
                    if PARTNER in words and key != "unless":
                        raise PuzzleError(f'{key} cannot be "partner", which fits only in unless')
                    _check_known(key, "name", (word for word in words if word != PARTNER), known)
                for key, name in zip(("total", "limit"), line.numbers, strict=False):
                    _check_known(key, "number", [name], numbers)
                for key in ("at", "from_", "to"):
                    _check_known(key.rstrip("_"), "place", vars(line).get(key), puzzle.places)
                if (
                    isinstance(line, Rule)
                    and line.uses_partners
                    and not any(puzzle.partners.values())
                ):
                    raise PuzzleError("it speaks of partners, but no traveller has a partner")


def _mentions(line: Line) -> dict[str, Collection[str]]:
    """The names and kinds that a line speaks of, by key."""
    return {key: vars(line).get(key) or () for key in (*line.SELECTORS, "group")}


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
    mentions = sum(len(words) for rule in puzzle.rules for words in _mentions(rule).values())
    if mentions * len(puzzle.travellers) > MOST_TO_VET:
        return ()
    reasons = enumerate((_why_idle(puzzle, rule) for rule in puzzle.rules), 1)
    return tuple(f"rule {n} can never be broken: {why}" for n, why in reasons if why)


def _why_idle(puzzle: Puzzle, rule: Rule) -> str | None:
    """Why no group at all can break a rule, if that is so."""
    if isinstance(rule, Apart):
        return _why_never_apart(puzzle, rule)
    if isinstance(rule, NotOutnumbered):
        victims, threats = rule.selections(puzzle)
        if threats <= victims and rule.margin <= 0:
            return 'all of by count for who as well; type = "forbid" can describe any group'
        return None
    everyone = {t.name: t.count for t in puzzle.travellers}
    sums = map(plain, rule.pattern.sums(puzzle, everyone))
    for (word, amount), most in zip(rule.pattern.amounts.items(), sums, strict=True):
        if all(low and low > most for low, _ in amount.spans):
            return f"its group asks for more of {word} than the {most} in the puzzle"
    if prod(n + 1 for n in everyone.values()) * len(puzzle.rules) > MOST_GROUPS_TRIED:
        return None
    for counts in product(*(range(n + 1) for n in everyone.values())):
        if rule.forbids(puzzle, {name: n for name, n in zip(everyone, counts, strict=True) if n}):
            return None
    return "no group of these travellers fits it"


def _why_never_apart(puzzle: Puzzle, rule: Apart) -> str | None:
    # If any group breaks the rule, then so do the two whom it keeps apart, by themselves.
    who, others, guardians = rule.selections(puzzle)
    others -= guardians
    for one in who - guardians:
        for other in others & puzzle.partners[one] if rule.couples == "within" else others:
            pair = {one: 1, other: 1} if one != other else {one: puzzle.by_name[one].count}
            if rule.forbids(puzzle, pair):
                return None
    if guardians and (who <= guardians or not others):
        return (
            "those whom it keeps apart count for unless themselves; to forbid two alone "
            'together, use type = "forbid" with anyone = 2 in its group'
        )
    return 'no two travellers fit it; type = "forbid" can describe any group'
