"""The river as a drawing: the places with those ashore, and the boats with those aboard.

Two banks face each other across the water. More places stand in a row, with the water below.
Every boat has a lane of its own.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from river_solver.model.patterns import Group
from river_solver.model.plans import Plan
from river_solver.model.positions import Trip, joined
from river_solver.model.words import landing
from solver_common.views.drawing import (
    ACCENT,
    Afterwards,
    Box,
    Drawing,
    Moving,
    Outline,
    Point,
    Shape,
    Text,
    arrowhead,
    placed,
    text_width,
)

from .cast import TOKEN_HEIGHT, Cast

WATER, RIPPLE, GRASS, WOOD = "#3d95e038", "#3d95e070", "#72b24c55", "#8a5a2f"
PAD, SPACE, HEADING, HULL = 10, 4, 32, 18
ROW = TOKEN_HEIGHT + SPACE
MOST_ROWS, WIDEST_DECK, OPEN_WATER = 8, 170, 96


class Mooring(NamedTuple):
    boat: str | None
    place: str


class Scene:
    """The measurements that all the drawings of one plan share, so that nothing jumps."""

    def __init__(self, plan: Plan) -> None:
        puzzle = plan.puzzle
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
        lane, load = boats.index(Mooring(trip.boat, trip.origin)), Counter(trip.load)
        banks = banks | {trip.origin: joined(banks[trip.origin], load, -1)}
        leaves, lands = self._berth(lane, trip.origin), self._berth(lane, trip.landing)
        # Half a place's width is never taken for a stop at a place that is only passed.
        way = min(abs(lands[0] - leaves[0]), self._width / len(self._places)) / 2
        afloat = leaves[0] + math.copysign(way, lands[0] - leaves[0]), leaves[1]
        hull = _moving(_hull(afloat, self._boat_width, trip.boat), afloat, leaves, lands)
        return self._drawing(
            *self._ashore(banks),
            *self._moored(boats, but=lane),
            *_course(leaves, lands, self._boat_width / 3),
            *self._riders(banks, trip, (afloat, leaves, lands)),
            hull,
        )

    def _drawing(self, *shapes: Shape) -> Drawing:
        return Drawing(self._width, self._height, (*self._water(), *self._land(), *shapes))

    def _water(self) -> Iterator[Shape]:
        left = self._land_width + SPACE if self._facing else 0
        top = 0.0 if self._facing else self._land_height + SPACE
        width, height = self._width - 2 * left, self._height - top
        yield Box(left, top, width, height, WATER, radius=10)
        for row, y in enumerate((14, self._height - 14) if self._facing else (top + 10,)):
            for x in range(int(left) + 16 + row * 36, int(left + width) - 34, 72):
                crests = ((x + 5, y - 5), (x + 10, y)), ((x + 15, y + 5), (x + 20, y))
                yield Outline((x, y), crests, stroke=RIPPLE, thickness=1.4)

    def _land(self) -> Iterator[Shape]:
        height = self._height if self._facing else self._land_height
        for place in self._places:
            x = self._middle(place)
            yield Box(x - self._land_width / 2, 0, self._land_width, height, GRASS, radius=10)
            yield Text(x, HEADING / 2 + 1, _heading(place), 12, bold=True)

    def _ashore(self, banks: dict[str, Group]) -> Iterator[Shape]:
        for place, group in banks.items():
            for spot, token in self._cast.tokens(group).items():
                yield from self._cast.shapes(token, self._spot(place, spot))

    def _riders(
        self, banks: dict[str, Group], trip: Trip, boat: tuple[Point, Point, Point]
    ) -> Iterator[Shape]:
        """Each goes from a spot ashore to a seat, across, and to a spot on the other side."""
        cast, load = self._cast, Counter(trip.load)
        tokens = list(cast.tokens(load).values())
        origins = cast.spots_of(load, banks[trip.origin])
        landings = cast.spots_of(load, banks[trip.landing])
        for seat, token in enumerate(tokens):
            afloat, leaves, lands = (self._seat(at, seat, len(tokens)) for at in boat)
            ashore = (
                self._spot(trip.origin, origins[seat]),
                self._spot(trip.landing, landings[seat]),
            )
            yield _moving(cast.shapes(token, afloat), afloat, leaves, lands, ashore)
        landed = cast.tokens(joined(banks[trip.landing], load))
        for token, spot in zip(tokens, landings, strict=True):
            if landed[spot] != token:  # a counted token has joined another
                yield Afterwards(cast.shapes(landed[spot], self._spot(trip.landing, spot)))

    def _moored(self, boats: Sequence[Mooring], but: int | None = None) -> Iterator[Shape]:
        for lane, (name, place) in enumerate(boats):
            if lane != but:
                yield from _hull(self._berth(lane, place), self._boat_width, name)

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


def _hull(deck: Point, width: float, name: str | None) -> tuple[Shape, ...]:
    half = width / 2
    stern, keel = ((half - 6, HULL), (half - 22, HULL)), ((22 - half, HULL),)
    bow = (6 - half, HULL), (-half, 0)
    hull = Outline((-half, 0), (((half, 0),), stern, keel, bow), WOOD)
    lettering = (Text(0, HULL / 2, name, 11, "#ffffff"),) if name else ()
    return placed(*deck, (hull, *lettering))


def _course(leaves: Point, lands: Point, overhang: float) -> Iterator[Shape]:
    """An arrow below the boat."""
    y, forward = leaves[1] + HULL + 9, math.copysign(1, lands[0] - leaves[0])
    tail, tip = (leaves[0] - forward * overhang, y), (lands[0] + forward * overhang, y)
    yield Outline(tail, (((tip[0] - forward * 6, y),),), stroke=ACCENT, thickness=2)
    yield arrowhead(tail, tip, ACCENT, 11)


def _moving(
    shapes: tuple[Shape, ...],
    drawn: Point,
    leaves: Point,
    lands: Point,
    ashore: tuple[Point, Point] | None = None,
) -> Moving:
    def shift(to: Point) -> Point:
        return to[0] - drawn[0], to[1] - drawn[1]

    first, last = ashore or (leaves, lands)
    return Moving(shapes, (shift(first), shift(leaves), shift(lands), shift(last)))
