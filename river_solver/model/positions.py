"""Trips and positions of named travellers, and how a trip changes a position."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from .memory import Memory, fresh_memory, remember
from .patterns import Group
from .puzzle import Puzzle
from .values import ANYWHERE


@dataclass(frozen=True)
class Trip:
    """One crossing, which unpacks into its origin, landing and load."""

    origin: str
    landing: str
    load: tuple[str, ...]
    """Everyone aboard. A counted kind is named once a head."""
    boat: str | None = None
    """The boat's name, in a puzzle that has ``boats``."""

    def __iter__(self) -> Iterator[Any]:
        return iter((self.origin, self.landing, self.load))

    def to_dict(self) -> dict[str, Any]:
        named = {} if self.boat is None else {"boat": self.boat}
        return named | {"from": self.origin, "to": self.landing, "load": list(self.load)}


Moorings = tuple[tuple[str, ...], ...]
"""For each entry of ``puzzle.fleet``, the places where its boats lie, sorted."""


class Position(NamedTuple):
    """Where the boats are, who is at each place, and what is remembered of earlier trips."""

    banks: dict[str, Group]
    moorings: Moorings
    memory: Memory


def start(puzzle: Puzzle) -> Position:
    banks: dict[str, Group] = {
        place: {t.name: t.count for t in puzzle.travellers if puzzle.start_of(t) == place}
        for place in puzzle.places
    }
    moorings = tuple((puzzle.berth_of(boat),) * boat.count for boat in puzzle.fleet.values())
    return Position(banks, moorings, fresh_memory(puzzle))


def afloat(puzzle: Puzzle, moorings: Moorings) -> list[tuple[str | None, str]]:
    """The name and the place of every boat. Boats of one kind are listed once each."""
    pairs = zip(puzzle.fleet, moorings, strict=True)
    return [(name, place) for name, places in pairs for place in places]


def courses(puzzle: Puzzle, position: Position) -> list[Trip]:
    """Every way that a boat could go from a place where somebody is, as a trip with no load."""
    return [
        Trip(origin, place, (), boat)
        for boat, origin in dict.fromkeys(afloat(puzzle, position.moorings))
        for place in puzzle.places
        if (origin, place) in puzzle.passed and position.banks[origin]
    ]


def astray(puzzle: Puzzle, position: Position) -> Group:
    """Those who are not yet at their goal."""
    group: Counter[str] = Counter()
    for place, bank in position.banks.items():
        for name, number in bank.items():
            if puzzle.goal_of(puzzle.by_name[name]) not in (place, ANYWHERE):
                group[name] += number
    return group


def stray_boats(puzzle: Puzzle, moorings: Moorings) -> list[str | None]:
    """The boats that are not yet at their goal."""
    boats = afloat(puzzle, moorings)
    return [name for name, place in boats if puzzle.fleet[name].goal not in (place, ANYWHERE)]


def is_goal(puzzle: Puzzle, position: Position) -> bool:
    return not stray_boats(puzzle, position.moorings) and not astray(puzzle, position)


def joined(group: Group, load: Group, sign: int = 1) -> Group:
    result = dict(group)
    for name, number in load.items():
        result[name] = result.get(name, 0) + sign * number
        if not result[name]:
            del result[name]
    return result


def sailed(puzzle: Puzzle, moorings: Moorings, boat: str | None, origin: str, to: str) -> Moorings:
    """The moorings after one boat has moved."""
    at = list(puzzle.fleet).index(boat)
    places = [*moorings[at], to]
    places.remove(origin)
    return (*moorings[:at], tuple(sorted(places)), *moorings[at + 1 :])


def moved(puzzle: Puzzle, position: Position, trip: Trip) -> Position:
    """The position after a trip that the boat can make, even if it breaks a rule."""
    load, banks = Counter(trip.load), dict(position.banks)
    banks[trip.origin] = joined(banks[trip.origin], load, -1)
    banks[trip.landing] = joined(banks[trip.landing], load)
    moorings = sailed(puzzle, position.moorings, trip.boat, trip.origin, trip.landing)
    memory = remember(puzzle, position.memory, trip.boat, load)
    return Position(banks, moorings, memory)
