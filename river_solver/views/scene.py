"""The river as a drawing: the places with those ashore, and the boats with those aboard.

Two banks face each other across the water. More places stand in a row, with the water below.
Every boat has a lane of its own.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from river_solver.model.patterns import Group
from river_solver.model.positions import Trip, joined
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import landing
from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, Box, Drawing, Point, outline, text, text_width
from solver_common.words import counted

MOST_SPOTS, MOST_OF_A_KIND = 24, 6
"""Beyond these, one token stands for a whole kind and shows its number."""
TOKEN_HEIGHT, LETTERS = 24, 14
LETTERING = "#18212b"  # not the page's ink, as tokens are light on a dark page too
COLOURS = ("#ffd27f", "#c9d2dc", "#ffb9b0", "#d7c4f5", "#9fe0d0", "#f7ec8b", "#f7bfe0", "#b3d6fb")
WATER, RIPPLE, GRASS, WOOD = "#3d95e038", "#3d95e070", "#72b24c55", "#8a5a2f"
PAD, SPACE, HEADING, HULL = 10, 4, 32, 18
ROW = TOKEN_HEIGHT + SPACE
MOST_ROWS, WIDEST_DECK, OPEN_WATER = 8, 170, 96

Mooring = tuple[str | None, str]
"""A boat's name and its place."""


class Token(NamedTuple):
    label: str
    colour: str


class Cast:
    """The travellers as coloured tokens, each with a spot of its own on a bank."""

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
            team = t.kind or self._party[t.name]
            if puzzle.partners[t.name] and not by_kind:  # partners share a colour, as a kind does
                team = min(t.name, *puzzle.partners[t.name])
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

    def shapes(self, token: Token, middle: Point) -> str:
        x, y = middle[0] - self.token_width / 2, middle[1] - TOKEN_HEIGHT / 2
        box = Box(x, y, self.token_width, TOKEN_HEIGHT).drawn(token.colour, "#00000040", radius=12)
        return box + text(middle, token.label, LETTERS, LETTERING)

    def _counts(self, group: Group) -> Counter[str]:
        counts: Counter[str] = Counter()
        for name, number in group.items():
            counts[self._party[name]] += number
        return counts

    def _token(self, party: str, number: int) -> Token:
        label = counted(number, party) if party in self._counted else party
        return Token(label, self._colour[party])


class Scene:
    """The measurements that all the drawings of one plan share, so that nothing jumps."""

    def __init__(self, puzzle: Puzzle, plan: Sequence[Trip]) -> None:
        self._places, self._cast = puzzle.places, Cast(puzzle)
        self._facing = len(self._places) == 2
        self._pitch = self._cast.token_width + SPACE

        seats = max((len(self._cast.tokens(Counter(trip.load))) for trip in plan), default=1)
        self._abreast = max(1, min(seats, int(WIDEST_DECK // self._pitch)))
        names = (text_width(name or "", 11) for name in puzzle.fleet)
        self._boat_width = max(self._abreast * self._pitch, *names, 44) + 24
        self._lane_height = math.ceil(seats / self._abreast) * ROW + HULL + 22
        self._lanes_height = self._lane_height * sum(b.count for b in puzzle.fleet.values())

        columns = math.ceil(len(self._cast.spots) / MOST_ROWS)
        self._rows = math.ceil(len(self._cast.spots) / columns)
        self._crowd_width = columns * self._pitch
        headings = (text_width(_heading(place), 13) for place in self._places)
        self._land_width = max(self._crowd_width, *headings) + 2 * PAD
        self._land_height: float = HEADING + self._rows * ROW + PAD
        if self._facing:
            self._width = 2 * self._land_width + self._boat_width + OPEN_WATER
            self._height = max(self._land_height, self._lanes_height + 44, 170)
        else:
            self._land_width = max(self._land_width, self._boat_width)
            self._width = len(self._places) * (self._land_width + 2 * PAD)
            self._height = self._land_height + self._lanes_height + 2 * PAD

    def at_rest(self, banks: dict[str, Group], boats: Sequence[Mooring]) -> Drawing:
        return self._drawing(*self._ashore(banks), *self._moored(boats))

    def under_way(self, banks: dict[str, Group], boats: Sequence[Mooring], trip: Trip) -> Drawing:
        """A trip half made. ``banks`` and ``boats`` are as they were before it."""
        lane, load = boats.index((trip.boat, trip.origin)), Counter(trip.load)
        banks = banks | {trip.origin: joined(banks[trip.origin], load, -1)}
        leaves, lands = self._berth(lane, trip.origin), self._berth(lane, trip.landing)
        # Half a place's width is never taken for a stop at a place that is only passed.
        way = min(abs(lands[0] - leaves[0]), self._width / len(self._places)) / 2
        afloat = leaves[0] + math.copysign(way, lands[0] - leaves[0]), leaves[1]
        hull = self._hull(afloat, trip.boat)
        return self._drawing(
            *self._ashore(banks),
            *self._moored(boats, but=lane),
            *_course(leaves, lands, self._boat_width / 3),
            *self._riders(banks, trip, (afloat, leaves, lands)),
            drawing.moving(hull, afloat, (leaves, leaves, lands, lands)),
        )

    def _drawing(self, *shapes: str) -> Drawing:
        return Drawing(self._width, self._height, "".join([*self._water(), *self._land(), *shapes]))

    def _water(self) -> Iterator[str]:
        left = self._land_width + SPACE if self._facing else 0
        top = 0.0 if self._facing else self._land_height + SPACE
        width, height = self._width - 2 * left, self._height - top
        yield Box(left, top, width, height).drawn(WATER, radius=10)
        for row, y in enumerate((14, self._height - 14) if self._facing else (top + 10,)):
            for x in range(int(left) + 16 + row * 36, int(left + width) - 34, 72):
                crests = ((x + 5, y - 5), (x + 10, y)), ((x + 15, y + 5), (x + 20, y))
                yield outline((x, y), crests, stroke=RIPPLE, thickness=1.4)

    def _land(self) -> Iterator[str]:
        height = self._height if self._facing else self._land_height
        for place in self._places:
            x = self._middle(place)
            yield Box(x - self._land_width / 2, 0, self._land_width, height).drawn(GRASS, radius=10)
            yield text((x, HEADING / 2 + 1), _heading(place), 12, bold=True)

    def _ashore(self, banks: dict[str, Group]) -> Iterator[str]:
        for place, group in banks.items():
            for spot, token in self._cast.tokens(group).items():
                yield self._cast.shapes(token, self._spot(place, spot))

    def _riders(
        self, banks: dict[str, Group], trip: Trip, boat: tuple[Point, Point, Point]
    ) -> Iterator[str]:
        """Each goes from a spot ashore to a seat, across, and to a spot on the other side."""
        cast, load = self._cast, Counter(trip.load)
        tokens = list(cast.tokens(load).values())
        origins = cast.spots_of(load, banks[trip.origin])
        landings = cast.spots_of(load, banks[trip.landing])
        for seat, token in enumerate(tokens):
            afloat, leaves, lands = (self._seat(at, seat, len(tokens)) for at in boat)
            first = self._spot(trip.origin, origins[seat])
            last = self._spot(trip.landing, landings[seat])
            yield drawing.moving(cast.shapes(token, afloat), afloat, (first, leaves, lands, last))
        landed = cast.tokens(joined(banks[trip.landing], load))
        for token, spot in zip(tokens, landings, strict=True):
            if landed[spot] != token:  # a counted token has joined another
                yield drawing.afterwards(cast.shapes(landed[spot], self._spot(trip.landing, spot)))

    def _moored(self, boats: Sequence[Mooring], but: int | None = None) -> Iterator[str]:
        for lane, (name, place) in enumerate(boats):
            if lane != but:
                yield self._hull(self._berth(lane, place), name)

    def _hull(self, deck: Point, name: str | None) -> str:
        half = self._boat_width / 2
        stern, keel = ((half - 6, HULL), (half - 22, HULL)), ((22 - half, HULL),)
        bow = (6 - half, HULL), (-half, 0)
        hull = outline((-half, 0), (((half, 0),), stern, keel, bow), WOOD)
        lettering = text((0, HULL / 2), name, 11, "#ffffff") if name else ""
        return drawing.placed(*deck, hull + lettering)

    def _middle(self, place: str) -> float:
        at = self._places.index(place)
        if self._facing:
            return self._width - self._land_width / 2 if at else self._land_width / 2
        return (at + 0.5) * self._width / len(self._places)

    def _spot(self, place: str, spot: int) -> Point:
        column, row = divmod(spot, self._rows)
        left = self._middle(place) - self._crowd_width / 2
        return left + (column + 0.5) * self._pitch, HEADING + (row + 0.5) * ROW

    def _berth(self, lane: int, place: str) -> Point:
        """The middle of a moored boat's deck."""
        x, top = self._middle(place), self._land_height + 2 * PAD
        if self._facing:
            reach = (self._land_width + self._boat_width) / 2 + 2 * SPACE
            x += reach if place == self._places[0] else -reach
            top = (self._height - self._lanes_height) / 2
        return x, top + (lane + 1) * self._lane_height - HULL - 18

    def _seat(self, deck: Point, seat: int, riders: int) -> Point:
        row, column = divmod(seat, self._abreast)
        in_row = min(self._abreast, riders - row * self._abreast)
        x = deck[0] + (column - (in_row - 1) / 2) * self._pitch
        return x, deck[1] - TOKEN_HEIGHT / 2 - row * ROW


def _heading(place: str) -> str:
    return landing(place).removeprefix("the ")


def _course(leaves: Point, lands: Point, overhang: float) -> Iterator[str]:
    """An arrow below the boat."""
    y, forward = leaves[1] + HULL + 9, math.copysign(1, lands[0] - leaves[0])
    tail, tip = (leaves[0] - forward * overhang, y), (lands[0] + forward * overhang, y)
    yield outline(tail, (((tip[0] - forward * 6, y),),), stroke=ACCENT, thickness=2)
    yield drawing.arrowhead(tail, tip, ACCENT, 11)
