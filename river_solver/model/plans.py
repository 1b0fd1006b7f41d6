"""A plan: a sequence of trips that the plain rule book has agreed to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from solver_common.words import counted

from .describe import trip_words
from .positions import Position, Trip, is_goal, moved, start
from .puzzle import Puzzle
from .rulebook import cross, trip_costs
from .values import Number, plain


@dataclass(frozen=True, repr=False)
class Plan(Sequence[Trip]):
    """A sequence of legal trips from the start. ``print(plan)`` draws it bank by bank."""

    puzzle: Puzzle = field(hash=False)
    trips: tuple[Trip, ...]
    cost: Number

    @property
    def crossings(self) -> int:
        return len(self.trips)

    def __len__(self) -> int:
        return len(self.trips)

    def __getitem__(self, index: Any) -> Any:
        return self.trips[index]

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each trip."""
        yield (position := start(self.puzzle))
        for trip in self.trips:
            yield (position := moved(self.puzzle, position, trip))

    def to_text(self) -> str:
        """One line that ``verify`` reads."""
        return "; ".join(trip_words(self.puzzle, trip) for trip in self.trips) or "[]"

    def to_list(self) -> list[dict[str, Any]]:
        return [trip.to_dict() for trip in self.trips]

    def __repr__(self) -> str:
        return f"<Plan {self.to_text() if len(self) <= 40 else counted(len(self), 'crossing')}>"

    def __str__(self) -> str:
        from river_solver.views.display import plan_text

        return plan_text(self)

    def _repr_html_(self) -> str:
        from river_solver.views.solutions import notebook_output

        return notebook_output(self)


def replayed(puzzle: Puzzle, trips: Iterable[Trip], *, finished: bool = True) -> Plan:
    """The solver's trips as a Plan, once the plain rules have agreed to every one."""
    trips, position = tuple(trips), start(puzzle)
    for trip in trips:
        position = cross(puzzle, position, trip)
    if finished and not is_goal(puzzle, position):
        raise AssertionError("the solver's plan does not reach the goal")
    return Plan(puzzle, trips, plain(sum(trip_costs(puzzle, trips))))
