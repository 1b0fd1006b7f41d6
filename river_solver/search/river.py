"""What the two state spaces of a puzzle share: whole weights, replay, and words for a state."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm

from river_solver.errors import exact
from river_solver.model.memory import Memory, memory_words
from river_solver.model.patterns import Group
from river_solver.model.plans import Plan, replayed
from river_solver.model.positions import Moorings, Position, Trip, afloat
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start
from river_solver.model.words import landing
from solver_common.words import counted

from .limits import Meter
from .space import Space, State, Weight

MORE_THAN_ANY_PLAN = 1 << 40  # crossings


class RiverSpace(Space):
    def __init__(self, puzzle: Puzzle, meter: Meter) -> None:
        self.puzzle, self.meter, self.deadline = puzzle, meter, puzzle.deadline
        self.reversible = _is_reversible(puzzle)
        self.is_doomed = check_start(puzzle) is not None
        self._parts = lcm(
            puzzle.scale if puzzle.objective == "time" else 1,
            *(exact(line.cost).denominator for line in puzzle.costs),
        )
        # With the objective "cost", a weight holds the cost above and counts crossings below, so
        # the lightest plan is the cheapest and then the shortest, and no trip weighs nothing.
        self._tick = MORE_THAN_ANY_PLAN if puzzle.objective == "cost" else 1
        self._boats_at = lru_cache(1024)(self._boat_words)

    def weight(self, cost: int | Fraction) -> int:
        """What a trip of this cost weighs."""
        weight = int(cost * self._parts) * self._tick
        return weight + 1 if self.puzzle.objective == "cost" else weight

    def cost(self, weight: Weight) -> int | Fraction:
        parts = weight // self._tick
        return parts if self._parts == 1 else Fraction(parts, self._parts)

    def heaviest(self, cost: int | Fraction) -> int:
        return (floor(cost * self._parts) + 1) * self._tick - 1

    def plan(self, actions: Sequence[Trip]) -> Plan:
        return replayed(self.puzzle, actions)

    @abstractmethod
    def state_of(self, position: Position) -> State: ...

    @abstractmethod
    def trip_to(self, position: Position, target: State) -> Trip:
        """A trip from a position to a state next to it: a legal one, if there is any."""

    @abstractmethod
    def remaining(self, state: State) -> int:
        """How many travellers are not at their goal."""

    @abstractmethod
    def refusals(self, state: State) -> Iterator[State]:
        """Where the trips would lead that the boat could make and that a rule forbids."""

    @abstractmethod
    def danger(self, source: State, target: State) -> str | None:
        """What is wrong with the state that a trip leads to, if anything."""

    def _danger(self, banks: dict[str, Group], arrival: str, crossing: int) -> str | None:
        for place, group in banks.items():
            for rule in self.puzzle.rules:
                holds = rule.holds(["arrival" if place == arrival else "banks"], place, crossing)
                if holds and (offence := rule.offence(self.puzzle, group)):
                    return f"{offence} on {landing(place)}"
        return None

    def _boat_words(self, moorings: Moorings) -> list[str]:
        """The boats that lie at each place."""
        lying: dict[str, list[str]] = {place: [] for place in self.puzzle.places}
        for (name, place), number in Counter(afloat(self.puzzle, moorings)).items():
            lying[place].append(counted(number, name) if name and number > 1 else name or "boat")
        return [", ".join(names) for names in lying.values()]

    def _facts(self, banks: list[str], moorings: Moorings, memory: Memory) -> dict[str, str]:
        """The label reads ``wolf, corn | farmer, hen (boat)``, with any memory in brackets."""
        boats = self._boats_at(moorings)
        label = " | ".join(
            f"{bank} ({names})".lstrip() if names else bank or "-"
            for bank, names in zip(banks, boats, strict=True)
        )
        remembered = "; ".join(memory_words(self.puzzle, memory))
        return {
            "label": f"{label} [{remembered}]" if remembered else label,
            "banks": " | ".join(bank or "-" for bank in banks),
            "boats": " | ".join(names or "-" for names in boats),
            "memory": remembered,
            "boat": moorings[0][0],
        }


def _is_reversible(puzzle: Puzzle) -> bool:
    """With one boat and no memory, a trip is legal if its load, the places that it passes and the
    states at its two ends are safe. None of that depends on its direction, but for these keys."""
    return not (
        puzzle.has_memory
        or puzzle.one_way
        or puzzle.boat_count > 1
        or any(rule.at and "boat" in rule.scope for rule in puzzle.rules)
        or any(line.from_ or line.to for line in puzzle.costs)
    )
