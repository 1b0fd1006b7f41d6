"""How travellers appear in a scene: as coloured tokens, each with a spot of its own on a bank."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from river_solver.model.parts import Traveller
from river_solver.model.patterns import Group
from river_solver.model.puzzle import Puzzle
from solver_common.views.drawing import Box, Point, Shape, Text, text_width
from solver_common.words import counted

MOST_SPOTS, MOST_OF_A_KIND = 24, 6
"""Beyond these, one token stands for a whole kind and shows its number."""
TOKEN_HEIGHT, LETTERS = 24, 14
LETTERING = "#18212b"  # not the page's ink, as tokens are light on a dark page too
COLOURS = ("#ffd27f", "#c9d2dc", "#ffb9b0", "#d7c4f5", "#9fe0d0", "#f7ec8b", "#f7bfe0", "#b3d6fb")


class Token(NamedTuple):
    label: str
    colour: str


class Cast:
    def __init__(self, puzzle: Puzzle) -> None:
        by_kind = len(puzzle.travellers) > MOST_SPOTS
        self._party = {
            t.name: (t.kind or "traveller") if by_kind else t.name for t in puzzle.travellers
        }
        self._sizes = self._counts({t.name: t.count for t in puzzle.travellers})
        most = MOST_OF_A_KIND if puzzle.size <= MOST_SPOTS else 2
        self._counted = {party for party, size in self._sizes.items() if by_kind or size > most}
        self.spots = [
            (party, member)
            for party, size in self._sizes.items()
            for member in range(1 if party in self._counted else size)
        ]
        teams: dict[str, str] = {}
        self._colour = {}
        for t in puzzle.travellers:
            team = self._party[t.name] if by_kind else _team(puzzle, t)
            colour = teams.setdefault(team, COLOURS[len(teams) % len(COLOURS)])
            self._colour[self._party[t.name]] = colour
        labels = (self._token(party, size).label for party, size in self._sizes.items())
        self.token_width = max(24, *(text_width(label, LETTERS) for label in labels)) + 12

    def tokens(self, group: Group) -> dict[int, Token]:
        """Those who stand for a group, by the number of their spot."""
        counts = self._counts(group)
        return {
            spot: self._token(party, counts[party])
            for spot, (party, member) in enumerate(self.spots)
            if member < counts[party]
        }

    def spots_of(self, load: Group, bank: Group) -> list[int]:
        """For each of a load's tokens, its spot while the load stands beside others on a bank."""
        aboard, ashore = self._counts(load), self._counts(bank)
        return [
            spot if party in self._counted else spot + ashore[party]
            for spot, (party, member) in enumerate(self.spots)
            if member < aboard[party]
        ]

    def shapes(self, token: Token, middle: Point) -> tuple[Shape, ...]:
        x, y = middle[0] - self.token_width / 2, middle[1] - TOKEN_HEIGHT / 2
        box = Box(x, y, self.token_width, TOKEN_HEIGHT, token.colour, "#00000040", radius=12)
        return box, Text(*middle, token.label, LETTERS, LETTERING)

    def _counts(self, group: Group) -> Counter[str]:
        counts: Counter[str] = Counter()
        for name, number in group.items():
            counts[self._party[name]] += number
        return counts

    def _token(self, party: str, number: int) -> Token:
        label = counted(number, party) if party in self._counted else party
        return Token(label, self._colour[party])


def _team(puzzle: Puzzle, traveller: Traveller) -> str:
    """Partners share a colour, and so do others of one kind."""
    if partners := puzzle.partners[traveller.name]:
        return min(traveller.name, *partners)
    return traveller.kind or traveller.name
