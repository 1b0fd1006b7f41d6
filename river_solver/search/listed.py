"""A space whose moves are simply listed, one by one, with nothing merged."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from .space import Space, State, Step, Weight

T = TypeVar("T")

LISTING_EFFORT = 10  # keeping a move costs as much as trying this many merged trips


class Choice(NamedTuple):
    action: Any
    weight: Weight


class ListedSpace(Space, Generic[T]):
    def __init__(self) -> None:
        self.originals: list[T] = []
        """What each state's number stands for."""
        self._numbers: dict[Hashable, State] = {}
        self._choices: dict[State, dict[State, list[Choice]]] = {}

    def number(self, original: T, key: Hashable) -> State:
        if key not in self._numbers:
            self._numbers[key] = len(self.originals)
            self.originals.append(original)
        return self._numbers[key]

    @abstractmethod
    def successors(self, original: T) -> Iterator[tuple[State, Choice]]: ...

    def choices(self, state: State) -> dict[State, list[Choice]]:
        """The moves to each next state."""
        if state not in self._choices:
            choices: dict[State, list[Choice]] = {}
            for target, choice in self.successors(self.originals[state]):
                self.meter.charge(LISTING_EFFORT)
                self.meter.check_states(len(choices))
                choices.setdefault(target, []).append(choice)
            self._choices[state] = choices
        return self._choices[state]

    def moves(self, state: State) -> dict[State, Weight]:
        return {to: min(c.weight for c in choices) for to, choices in self.choices(state).items()}

    def ways(self, source: State, target: State) -> int:
        weights = [choice.weight for choice in self.choices(source)[target]]
        return weights.count(min(weights))

    def steps(self, source: State, target: State, lineup: None) -> Iterator[Step]:
        return (Step(action, weight, None) for action, weight in self.choices(source)[target])
