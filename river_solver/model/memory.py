"""What a puzzle remembers of earlier trips. A position and its memory make a state."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from river_solver.errors import TooLargeError
from solver_common.words import listed

from .patterns import Group
from .puzzle import Puzzle
from .rules import IllegalTripError
from .values import exact, plain
from .words import does, the

MOST_SHARINGS = 100_000
Weights = tuple[int | Fraction | None, ...]


class Memory(NamedTuple):
    """Only what the puzzle's rules read is kept, so that states which play alike are equal."""

    rides: tuple[int, ...]
    """The rides left to each of ``puzzle.limited_riders``."""
    rows: frozenset[tuple[int, ...]]
    """The rows left to each of ``puzzle.limited_rowers``. A plan does not say who rows, so there
    is a tuple for every way in which the rowing so far can have been shared out."""
    weights: Weights
    """The last load of each boat in ``puzzle.fleet``, where it has a ``weight_step``."""
    crossing: int
    """The number of the next crossing, or the least number that all timetables treat alike."""


def fresh_memory(puzzle: Puzzle) -> Memory:
    return Memory(
        rides=tuple(puzzle.limited_riders.values()),
        rows=frozenset([tuple(puzzle.limited_rowers.values())]),
        weights=(None,) * len(puzzle.fleet),
        crossing=1,
    )


def remember(puzzle: Puzzle, memory: Memory, boat: str | None, aboard: Group) -> Memory:
    """The memory after a trip. Raises IllegalTripError if what went before forbids the trip."""
    if not puzzle.has_memory:
        return memory
    return Memory(
        rides=_rides_left(puzzle, memory.rides, aboard),
        rows=rows_left(puzzle, memory.rows, puzzle.rowers_of(boat).intersection(aboard)),
        weights=_last_weights(puzzle, memory.weights, boat, aboard),
        crossing=puzzle.next_crossing(memory.crossing),
    )


def _rides_left(puzzle: Puzzle, rides: tuple[int, ...], aboard: Collection[str]) -> tuple[int, ...]:
    left = []
    for name, number in zip(puzzle.limited_riders, rides, strict=True):
        if name in aboard and not number:
            raise IllegalTripError(f"{does(the(name), 'has')} no rides left")
        left.append(number - 1 if name in aboard else number)
    return tuple(left)


def rows_left(
    puzzle: Puzzle, sharings: frozenset[tuple[int, ...]], rowers: frozenset[str]
) -> frozenset[tuple[int, ...]]:
    """The ways to share out the rowing, once one of these rowers has rowed a further trip."""
    if not rowers <= puzzle.limited_rowers.keys():
        return sharings  # someone aboard can row without limit
    seats = [at for at, name in enumerate(puzzle.limited_rowers) if name in rowers]
    after = frozenset(
        (*left[:at], left[at] - 1, *left[at + 1 :]) for left in sharings for at in seats if left[at]
    )
    if not after:
        tired = listed(map(the, puzzle.in_order(rowers)))
        raise IllegalTripError(f"{tired} cannot row any more trips")
    if len(after) > MOST_SHARINGS:
        raise TooLargeError(
            f"the rowing can be shared out in more than {MOST_SHARINGS:,} ways; "
            "give rows to fewer travellers"
        )
    return after


def _last_weights(puzzle: Puzzle, weights: Weights, boat: str | None, aboard: Group) -> Weights:
    step = puzzle.fleet[boat].weight_step
    if step is None:
        return weights
    at = list(puzzle.fleet).index(boat)
    last, weight = weights[at], puzzle.total(aboard, "weight")
    if last is not None and not last - exact(step) <= weight <= last + exact(step):
        raise IllegalTripError(
            f"the load weighs {plain(weight)}, which is not within {step} of the last, "
            f"{plain(last)}"
        )
    return (*weights[:at], weight, *weights[at + 1 :])


def memory_words(puzzle: Puzzle, memory: Memory) -> Iterator[str]:
    """``rides left: Ada 2, Ben 0`` and the like. Different memories have different words."""

    def shares(names: Collection[str], numbers: tuple[int, ...]) -> str:
        return ", ".join(f"{name} {n}" for name, n in zip(names, numbers, strict=True))

    if puzzle.limited_riders:
        yield f"rides left: {shares(puzzle.limited_riders, memory.rides)}"
    if puzzle.limited_rowers:
        ways = (shares(puzzle.limited_rowers, left) for left in sorted(memory.rows, reverse=True))
        yield f"rows left: {' or '.join(ways)}"
    for boat, weight in zip(puzzle.fleet, memory.weights, strict=True):
        if weight is not None:
            yield f"last load{f' of {the(boat)}' if boat else ''}: {plain(weight)}"
    settled, period = puzzle.calendar
    if memory.crossing <= settled:
        yield f"next crossing: {memory.crossing}"
    elif period > 1:
        yield f"next crossing: number {(memory.crossing - 1) % period + 1} in a cycle of {period}"
    elif puzzle.timetables:
        yield f"next crossing: {memory.crossing} or later"
