"""The result that both searches give, A* and the one by layers."""

from __future__ import annotations

from typing import NamedTuple

from .space import State


class Reach(NamedTuple):
    """What a search found. Costs are in the space's whole units."""

    distance: dict[State, int]
    """The least cost to each state that could lie on a plan good enough to be wanted.
    If there is no goal, these are all the states that can be reached."""
    goals: list[State]
    """Nearest first."""
    plans: int
    """The number of best plans of named travellers."""

    @property
    def cost(self) -> int | None:
        return self.distance[self.goals[0]] if self.goals else None
