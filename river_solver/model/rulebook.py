"""The plain rule book: whether a trip of named travellers is allowed, and what it costs.

Nothing here is merged or packed. Every plan that the solver returns, and every plan that
``verify`` grades, goes through ``cross`` one trip at a time.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from solver_common.words import counted, listed

from .clauses import offence
from .patterns import Group
from .positions import Position, Trip, afloat, joined, moved, start
from .puzzle import Puzzle
from .rules import ASHORE, IllegalTripError
from .values import Number, exact, plain
from .words import bare, craft, does, landing, one, roll


def check_start(puzzle: Puzzle) -> IllegalTripError | None:
    """The rule that is broken before anyone moves, if any is."""
    position = start(puzzle)
    for place, group in position.banks.items():
        # Where a boat lies, those who are about to board are still ashore, as after an arrival.
        has_boat = any(place in places for places in position.moorings)
        for rule in puzzle.rules:
            holds = rule.holds(["arrival"] if has_boat else ASHORE, place, None)
            if holds and (wrong := offence(puzzle, rule, group)):
                where = f"{wrong} on {landing(place)}"
                return IllegalTripError(f"the start already breaks a rule: {where}", rule)
    return None


def cross(puzzle: Puzzle, position: Position, trip: Trip) -> Position:
    """The position after a trip. Raises IllegalTripError if the trip is not allowed."""
    load = Counter(trip.load)
    reason = (
        _no_such_boat(puzzle, position, trip)
        or cannot_board(puzzle, position, trip, load)
        or _cannot_sail(puzzle, trip.boat, load)
    )
    if reason:
        raise IllegalTripError(reason)
    after = moved(puzzle, position, trip)

    def check(group: Group, place: str, where: str, *scopes: str) -> None:
        for rule in puzzle.rules:
            holds = rule.holds(scopes, place, position.memory.crossing)
            if holds and (wrong := offence(puzzle, rule, group)):
                reason = f"{wrong} {where.format(landing(place))}"
                ashore = None if group is load else place
                raise IllegalTripError(reason, rule, scopes[0], ashore, group)

    check(load, trip.origin, craft(puzzle).inside, "boat")
    for place, group in {**position.banks, trip.origin: after.banks[trip.origin]}.items():
        check(group, place, "on {}", "banks")
    for place in puzzle.passed[trip.origin, trip.landing]:
        check(joined(position.banks[place], load), place, "as the boat passes {}", *ASHORE)
    check(after.banks[trip.landing], trip.landing, "on arrival at {}", "arrival")
    return after


def _no_such_boat(puzzle: Puzzle, position: Position, trip: Trip) -> str | None:
    if trip.boat not in puzzle.fleet:
        if not puzzle.boats:
            return "the puzzle has one boat, which has no name"
        return f"the trip must name its boat: {listed(puzzle.boats, 'or')}"
    places = [place for name, place in afloat(puzzle, position.moorings) if name == trip.boat]
    if trip.origin in places:
        return None
    if len(places) > 1:
        return f"no {bare(trip.boat or '')} is at {landing(trip.origin)}"
    return (
        f"{craft(puzzle, trip.boat).called} is at {landing(places[0])}, not {landing(trip.origin)}"
    )


def cannot_board(puzzle: Puzzle, position: Position, trip: Trip, load: Group) -> str | None:
    here, boat = landing(trip.origin), craft(puzzle, trip.boat).called
    if trip.landing == trip.origin:
        return f"{boat} is already at {here}"
    if (trip.origin, trip.landing) not in puzzle.passed:
        return f"{boat} cannot go straight from {here} to {landing(trip.landing)}"
    for name, wanted in load.items():
        present, several = position.banks[trip.origin].get(name, 0), puzzle.by_name[name].count > 1
        if wanted > 1 and not several:
            return f"{does(one(puzzle, name), 'is')} named more than once"
        if wanted > present and several:
            return f"{here} has {counted(present, name)}, not {wanted}"
        if wanted > present:
            return f"{does(one(puzzle, name), 'is')} not on {here}, where {boat} is"
    return None


def _cannot_sail(puzzle: Puzzle, name: str | None, load: Group) -> str | None:
    boat, words, aboard = puzzle.fleet[name], craft(puzzle, name), sum(load.values())
    if not aboard:
        return f"{words.called} cannot cross {'by itself' if puzzle.light else 'empty'}"
    if boat.capacity is not None and aboard > boat.capacity:
        return f"{words.holder} holds {boat.capacity}, not {aboard}"
    if aboard < boat.min_crew:
        return f"{words.holder} needs at least {boat.min_crew} {words.aboard}"
    if boat.weight_limit is not None:
        weight = puzzle.total(load, "weight")
        if weight > exact(boat.weight_limit):
            return f"the load weighs {plain(weight)}, and {words.holder} bears {boat.weight_limit}"
    if puzzle.rowers_of(name).isdisjoint(load):
        return f"nobody {words.aboard} can {words.row} ({listed(roll(puzzle, load))})"
    return None


def trip_cost(puzzle: Puzzle, trip: Trip, crossing: int) -> int | Fraction:
    """What a trip costs as the crossing with this number, counted from 1."""
    return load_cost(puzzle, trip.origin, trip.landing, Counter(trip.load), crossing)


def load_cost(puzzle: Puzzle, origin: str, to: str, load: Group, crossing: int) -> int | Fraction:
    if puzzle.objective == "crossings":
        return 1
    cost = sum(line.charge(puzzle, origin, to, load, crossing) for line in puzzle.costs)
    if puzzle.objective == "time":
        cost += max(puzzle.by_name[name].number("time") for name in load)
    return cost


def trip_costs(puzzle: Puzzle, trips: Iterable[Trip]) -> list[int | Fraction]:
    """What each trip of a plan costs."""
    return [trip_cost(puzzle, trip, crossing) for crossing, trip in enumerate(trips, 1)]


def check_deadline(puzzle: Puzzle, cost: int | Fraction) -> None:
    if puzzle.deadline is not None and cost > exact(puzzle.deadline):
        spent = cost_words(puzzle, plain(cost))
        reason = f"the deadline of {puzzle.deadline} has passed, at {spent}"
        raise IllegalTripError(reason, scope="arrival")


def cost_words(puzzle: Puzzle, cost: Number) -> str:
    """``7 crossings``, ``time 17`` or ``cost 4``."""
    if puzzle.objective == "crossings":
        return counted(int(cost), "crossing")
    return f"{puzzle.objective} {cost}"
