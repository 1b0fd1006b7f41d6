"""A puzzle without names, in a form that is quick to solve, to alter and to compare.

Travellers are numbered, and a *group* of them is a bit mask. A *set of groups* is one long integer
with a bit for each group, so one shift makes the same trip from every position at once. A position
is the group on the first bank.
"""

import math
from functools import cache, lru_cache, reduce
from hashlib import sha256
from heapq import heappop, heappush
from itertools import combinations
from operator import or_
from typing import NamedTuple

NOBODY = -1


class Clash(NamedTuple):
    """Two who may not be together without a guard. With NOBODY for one, they only never ride
    together."""

    one: int
    other: int
    guard: int


class Sketch(NamedTuple):
    """All cross from one bank to the other. Whatever is 0 or empty is no part of the puzzle."""

    size: int
    seats: int
    rowers: int
    clashes: tuple[Clash, ...] = ()
    sailors: int = 0
    """So many come first, and must not be outnumbered by the pirates, who come next."""
    pirates: int = 0
    couples: int = 0
    """So many knights come first, then their squires, who need their own to be with another."""
    weights: tuple[int, ...] = ()
    limit: int = 0
    times: tuple[int, ...] = ()
    deadline: int = 0
    """It is set last of all. The search and the form take no notice of it."""

    @property
    def everyone(self) -> int:
        return (1 << self.size) - 1


class Outcome(NamedTuple):
    """What a search of a sketch found. The cost is 0 if there is no plan."""

    cost: int
    crossings: int
    """Of a best plan or, with none, the most that can be made without turning back."""
    breadth: int
    """The positions that lie on some best plan. The fewer they are, the fewer the plans."""
    opening: tuple[int, ...]
    """How many new positions each of the first two trips can lead to."""
    work: int
    """The steps that the search took, which stand in for a clock."""


def search(sketch: Sketch) -> Outcome:
    """Dijkstra's search, a set of positions at a time. It then walks back along the best plans."""
    safe, trips = _allowed(sketch, ashore=True), _trips(sketch)
    unseen, layers, steps = [safe, safe], {}, 0
    due, queue = {(0, 0): 1 << sketch.everyone}, [(0, 0)]  # by cost, and the bank of the boat
    while queue and unseen[1] & 1:
        cost, bank = key = heappop(queue)
        if layer := due.pop(key) & unseen[bank]:
            layers[key] = layer
            unseen[bank] ^= layer
            for price, loads in trips.items():
                steps += len(loads) + 4 + 4 * bool(sketch.times)
                if (later := (cost + price, 1 - bank)) not in due:
                    heappush(queue, later)
                due[later] = due.get(later, 0) | _after(layer, bank, loads)
    everything = [load for loads in trips.values() for load in loads]
    first = _after(1 << sketch.everyone, 0, everything) & safe
    opening = first.bit_count(), (_after(first, 1, everything) & safe).bit_count() - 1
    work = (steps + 30 * sketch.size) * (1 + sketch.size // 11)
    if unseen[1] & 1 or not safe & 1:
        return Outcome(0, len(layers) - 1, 0, opening, work)
    best, to_go = {key: 1}, {key: 0}
    for cost, bank in reversed(layers):
        for price, loads in trips.items() if (cost, bank) in best else ():
            earlier = cost - price, 1 - bank
            if earlier in layers and (
                found := _after(best[cost, bank], bank, loads) & layers[earlier]
            ):
                best[earlier] = best.get(earlier, 0) | found
                to_go[earlier] = to_go[cost, bank] + 1
    return Outcome(key[0], to_go[0, 0], sum(map(int.bit_count, best.values())), opening, work)


def _after(positions: int, bank: int, loads: list[tuple[int, int]]) -> int:
    """Where one trip from a bank can lead, whether that is safe or not."""
    reached = 0
    if bank:
        for load, holding in loads:
            reached |= positions << load & holding
    else:
        for load, holding in loads:
            reached |= (positions & holding) >> load
    return reached


@cache
def _holding(size: int, group: int) -> int:
    """The set of the groups that hold all of this one."""
    found = 1 << group
    for traveller in range(size):
        found |= 0 if group >> traveller & 1 else found << (1 << traveller)
    return found


@cache
def _unsafe(size: int, clash: Clash) -> tuple[int, int]:
    """The groups that break a rule, and the positions where either bank does."""
    groups = _holding(size, 1 << clash.one | 1 << clash.other)
    if clash.guard == NOBODY:
        return groups, 0
    return _on_either_bank(size, groups & ~_holding(size, 1 << clash.guard))


@cache
def _unsafe_by_kind(size: int, sailors: int, pirates: int, couples: int) -> tuple[int, int]:
    def is_unsafe(group: int) -> bool:
        few, many = group % 2**sailors, (group >> sailors) % 2**pirates
        knights, squires = group % 2**couples, (group >> couples) % 2**couples
        return 0 < few.bit_count() < many.bit_count() or bool(knights and squires & ~knights)

    return _on_either_bank(size, sum(1 << group for group in range(2**size) if is_unsafe(group)))


def _on_either_bank(size: int, groups: int) -> tuple[int, int]:
    return groups, groups | int(f"{groups:0{2**size}b}"[::-1], 2)


def _allowed(sketch: Sketch, ashore: bool) -> int:
    """The safe positions, or else the groups that are safe in the boat."""
    unsafe = _unsafe_by_kind(sketch.size, sketch.sailors, sketch.pirates, sketch.couples)[ashore]
    for clash in sketch.clashes:
        unsafe |= _unsafe(sketch.size, clash)[ashore]
    return _holding(sketch.size, 0) & ~unsafe


def _trips(sketch: Sketch) -> dict[int, list[tuple[int, int]]]:
    """By their cost, the loads that may cross, each with the groups that hold it."""
    safe, trips = _allowed(sketch, ashore=False), dict[int, list[tuple[int, int]]]()
    for load, price in _loads(
        sketch.size, sketch.seats, sketch.weights, sketch.limit, sketch.times
    ):
        if load & sketch.rowers and safe >> load & 1:
            trips.setdefault(price, []).append((load, _holding(sketch.size, load)))
    return trips


@lru_cache(maxsize=256)
def _loads(
    size: int, seats: int, weights: tuple[int, ...], limit: int, times: tuple[int, ...]
) -> list[tuple[int, int]]:
    """Each group that fits in the boat, with the cost of its trip."""
    loads = [(0, 0, 0)]
    for traveller in range(size):
        weight, time = weights[traveller] if limit else 0, times[traveller] if times else 1
        loads += [
            (load | 1 << traveller, total + weight, max(slowest, time))
            for load, total, slowest in loads
            if total + weight <= limit and load.bit_count() < (seats or size)
        ]
    return [(load, price) for load, _, price in loads[1:]]


def _prices(sketch: Sketch) -> dict[int, int]:
    return {load: price for price, loads in _trips(sketch).items() for load, _ in loads}


def can_all_board(sketch: Sketch) -> bool:
    return reduce(or_, _prices(sketch), 0) == sketch.everyone


def form(sketch: Sketch) -> str:
    """A text that is the same for puzzles that differ only in names or in order, in any release.

    It is taken from what the rules allow, not from how they are put, so puzzles are also the same
    if one has every weight doubled. Each pair of travellers is coloured by the numbers of safe
    positions and loads that hold it, and each traveller by their pairs, as in Weisfeiler and
    Leman's test. Different puzzles may share a form, but seldom do.
    """
    size = sketch.size
    safe, loads = _allowed(sketch, ashore=True), sum(1 << load for load in _prices(sketch))
    sets = [groups & layer for groups in (safe, loads) for layer in _by_heads(size)]

    def counts(pair: int) -> list[int]:
        return [(groups & _holding(size, pair)).bit_count() for groups in sets]

    pairs = [[counts(1 << one | 1 << other) for other in range(size)] for one in range(size)]
    times = sketch.times or (1,) * size
    colours = [_digest([time // math.gcd(*times), pairs[at][at]]) for at, time in enumerate(times)]
    for _ in range(3):
        colours = [
            _digest([own, sorted(zip(colours, row, strict=True))])
            for own, row in zip(colours, pairs, strict=True)
        ]
    return _digest(sorted(colours))


@cache
def _by_heads(size: int) -> list[int]:
    """The set of the groups of one, that of the groups of two, and so on."""
    groups = range(2**size)
    return [sum(1 << g for g in groups if g.bit_count() == n) for n in range(1, size + 1)]


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def likenesses(sketch: Sketch) -> list[int]:
    """For each traveller, the first one with whom they can swap places and change nothing."""
    loads, safe, firsts = _prices(sketch), _allowed(sketch, ashore=True), list(range(sketch.size))
    for one, other in combinations(range(sketch.size), 2):
        pair = 1 << one | 1 << other
        both = _holding(sketch.size, pair)
        without = [(safe & _holding(sketch.size, 1 << t) & ~both) >> (1 << t) for t in (one, other)]
        halves = (load for load in loads if 0 < load & pair < pair)
        if without[0] == without[1] and all(
            loads.get(load ^ pair) == loads[load] for load in halves
        ):
            firsts[other] = firsts[one]
    return firsts
