"""What the engine needs to know of a state space.

There are two: the merged space of a puzzle, and a user's own moves. Each numbers its states. A
state of the merged space stands for many *lineups* of named travellers, and a user's has just one.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from river_solver.model.values import Number

from .limits import Meter

State = int
Weight = int | Fraction
"""What the engine adds up along a plan. The lightest plans are the best."""


class Move(NamedTuple):
    """An edge, in words. A user's own move has only the first two."""

    label: str
    weight: Weight
    origin: str = ""
    landing: str = ""
    boat: str | None = None


class Step(NamedTuple):
    """One way to arrive at a lineup."""

    action: Any
    """What a plan records: a trip of named travellers, or a user's move."""
    weight: Weight
    earlier: Hashable
    """The lineup that it starts from."""


class Space(ABC):
    start: State
    meter: Meter
    deadline: Number | None = None
    reversible = False
    """Whether every move can be undone at the same cost."""
    is_merged = False
    is_doomed = False
    """Whether the start already breaks a rule, so that it has no moves and is no goal."""

    @abstractmethod
    def moves(self, state: State) -> dict[State, Weight]:
        """The next states, each with the weight of the lightest move to it."""

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    def bound(self, state: State) -> Weight:
        """A lower bound on the weight of finishing, which no move lowers by more than its own."""
        return 0

    @abstractmethod
    def ways(self, source: State, target: State) -> int:
        """How many lightest moves lead from any one lineup of ``source`` to ``target``."""

    def cost(self, weight: Weight) -> int | Fraction:
        """A weight in the puzzle's own unit."""
        return weight

    def heaviest(self, cost: int | Fraction) -> Weight:
        """The most that a plan may weigh if it is to cost no more than this."""
        return cost

    # Putting names to what the engine finds.

    def lineups(self, state: State) -> Iterator[Hashable]:
        yield None

    @abstractmethod
    def steps(self, source: State, target: State, lineup: Any) -> Iterator[Step]:
        """Every way from a lineup of ``source`` to this lineup of ``target``."""

    def rank(self, source: State, target: State) -> Any:
        """A sort key for the moves into a state. It decides which best plan is shown first."""
        return 0

    @abstractmethod
    def plan(self, actions: Sequence[Any]) -> Any:
        """The finished plan that these actions make."""

    @abstractmethod
    def between(self, source: State, target: State) -> list[Move]:
        """The moves from one state to another."""

    @abstractmethod
    def node(self, state: State) -> tuple[Any, dict[str, str]]:
        """A state as users see it, with its ``label`` and whatever else a picture can show."""
