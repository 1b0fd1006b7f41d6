"""The river as a drawing: the places with those ashore, and the boats with those aboard.

Two banks face each other across the water. Any other places are islands between them, one below
another, so that a scene is about as wide as a phone. Every boat has a lane of its own.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from river_solver.model.parts import Traveller
from river_solver.model.patterns import Group
from river_solver.model.positions import Trip, joined
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import bare, landing
from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, Box, Drawing, Point, outline, text, text_width
from solver_common.words import counted

MOST_SPOTS, MOST_OF_A_KIND = 24, 6
"""Beyond these, one token stands for a whole kind and shows its number."""
TOKEN_HEIGHT, LETTERS, SMALL_LETTERS = 36, 14, 10
LETTERING = "#18212b"  # not the page's ink, as tokens are light on a dark page too
COLOURS = ("#ffd27f", "#c9d2dc", "#ffb9b0", "#d7c4f5", "#9fe0d0", "#f7ec8b", "#f7bfe0", "#b3d6fb")
WATER, RIPPLE, GRASS, WOOD = "#3d95e048", "#3d95e080", "#72b24c55", "#8a5a2f"
FLAME, LAMPLIGHT = "#ffd94a", "#ffd94a55"
PAD, SPACE, HEADING, HULL = 6, 4, 30, 22
ROW = TOKEN_HEIGHT + SPACE
MOST_ROWS, WIDEST_CROWD, WIDEST_DECK, OPEN_WATER = 8, 110, 150, 64

Mooring = tuple[str | None, str]
"""A boat's name and its place."""


class Token(NamedTuple):
    label: str
    colour: str
    detail: str


class Cast:
    """The travellers as coloured tokens, each with a spot of its own on a bank."""

    def __init__(self, puzzle: Puzzle) -> None:
        by_kind = len(puzzle.travellers) > MOST_SPOTS
        self._party = {
            t.name: (t.kind or "traveller") if by_kind else t.name for t in puzzle.travellers
        }
        self._sizes = self._counts({t.name: t.count for t in puzzle.travellers})
        most = MOST_OF_A_KIND if puzzle.size <= MOST_SPOTS else 2
        self.counted = {party for party, size in self._sizes.items() if by_kind or size > most}
        self.spots = [
            (party, member)
            for party, size in self._sizes.items()
            for member in range(1 if party in self.counted else size)
        ]
        teams: dict[str, str] = {}
        self._colour = {}
        for t in puzzle.travellers:
            team = t.kind or self._party[t.name]
            if puzzle.partners[t.name] and not by_kind:  # partners share a colour, as a kind does
                team = min(t.name, *puzzle.partners[t.name])
            colour = teams.setdefault(team, COLOURS[len(teams) % len(COLOURS)])
            self._colour[self._party[t.name]] = colour
        self._details = {t.name: _detail(puzzle, t) for t in puzzle.travellers if not by_kind}
        labels = (self.token(party, size).label for party, size in self._sizes.items())
        details = (text_width(detail, SMALL_LETTERS) for detail in self._details.values())
        self.token_width = max(32, *(text_width(label, LETTERS) for label in labels), *details) + 12

    def tokens(self, group: Group) -> dict[int, Token]:
        """Those who stand for a group, by the number of their spot."""
        counts = self._counts(group)
        return {
            spot: self.token(party, counts[party])
            for spot, (party, member) in enumerate(self.spots)
            if member < counts[party]
        }

    def spots_of(self, load: Group, bank: Group) -> list[int]:
        """For each of a load's tokens, its spot while the load stands beside others on a bank."""
        ashore = self._counts(bank)
        parties = ((spot, self.spots[spot][0]) for spot in self.tokens(load))
        return [spot if party in self.counted else spot + ashore[party] for spot, party in parties]

    def shapes(self, token: Token, middle: Point, *, ringed: bool = False) -> str:
        x, y = middle
        box = Box(x - self.token_width / 2, y - TOKEN_HEIGHT / 2, self.token_width, TOKEN_HEIGHT)
        edge = (ACCENT, 3) if ringed else ("#00000040", 1)
        name = text((x, y - 6 if token.detail else y), token.label, LETTERS, LETTERING)
        detail = token.detail and text((x, y + 9), token.detail, SMALL_LETTERS, LETTERING)
        return box.drawn(token.colour, *edge, radius=12) + name + detail

    def _counts(self, group: Group) -> Counter[str]:
        counts: Counter[str] = Counter()
        for name, number in group.items():
            counts[self._party[name]] += number
        return counts

    def token(self, party: str, number: int) -> Token:
        label = counted(number, bare(party)) if party in self.counted else party
        return Token(label, self._colour[party], self._details.get(party, ""))


def _detail(puzzle: Puzzle, traveller: Traveller) -> str:
    """What a player would otherwise have to look up in the rules."""
    numbers = {"weight": traveller.weight, "time": traveller.time, **traveller.numbers}
    facts = [f"{key} {number}" for key, number in numbers.items() if number]
    if traveller.name in puzzle.rowers and len(puzzle.rowers) < len(puzzle.travellers):
        facts.append(f"takes {puzzle.light}" if puzzle.light else "rows")
    return ", ".join(facts)


class Scene:
    """The measurements that all the drawings of some trips share, so that nothing jumps."""

    def __init__(self, puzzle: Puzzle, trips: Sequence[Trip]) -> None:
        self._places, self.cast = puzzle.places, Cast(puzzle)
        self._is_bridge = puzzle.light is not None
        self._pitch = self.cast.token_width + SPACE

        loads = {trip.load for trip in trips}
        self.seats = max([1, *(len(self.cast.tokens(Counter(load))) for load in loads)])
        self._abreast = max(1, min(self.seats, int(WIDEST_DECK // self._pitch)))
        names = (text_width(name or "", 11) for name in puzzle.fleet)
        self._boat_width = max(self._abreast * self._pitch, *names, 64) + 16
        self._lane_height = math.ceil(self.seats / self._abreast) * ROW + HULL + 22
        self._lanes_height = self._lane_height * puzzle.boat_count

        spots, islands = len(self.cast.spots), len(self._places) - 2
        roomy = min(math.ceil(spots / 4), int(WIDEST_CROWD // self._pitch))
        columns = max(math.ceil(spots / MOST_ROWS), roomy)
        headings = (text_width(_heading(place), 12) for place in self._places)
        self._bank_width = max(columns * self._pitch, *headings) + 2 * PAD
        self._bank_columns = columns
        widest_island = max(self._bank_width, 2 * self._pitch + 2 * PAD, 170) if islands else 0
        water = max(self._boat_width + OPEN_WATER, widest_island + 4 * PAD)
        self._island_width = water - 4 * PAD
        self._island_columns = min(spots, max(1, int((water - 5 * PAD) // self._pitch)))
        self._island_height = HEADING + math.ceil(spots / self._island_columns) * ROW + PAD
        self._island_pitch = self._island_height + self._lanes_height + PAD
        self._open_from = islands * self._island_pitch
        self._width = 2 * (self._bank_width + SPACE) + water
        crowd_height = HEADING + math.ceil(spots / columns) * ROW + PAD
        self._height = max(crowd_height, self._open_from + self._lanes_height + 2 * PAD, 250)

    def at_rest(self, banks: dict[str, Group], boats: Sequence[Mooring]) -> Drawing:
        return self._drawing(*self._ashore(banks), *self._moored(boats))

    def under_way(self, banks: dict[str, Group], boats: Sequence[Mooring], trip: Trip) -> Drawing:
        """A trip half made. ``banks`` and ``boats`` are as they were before it."""
        lane, load = boats.index((trip.boat, trip.origin)), Counter(trip.load)
        banks = banks | {trip.origin: joined(banks[trip.origin], load, -1)}
        leaves, lands = self.berth(lane, trip.origin), self.berth(lane, trip.landing)
        afloat = (leaves[0] + lands[0]) / 2, leaves[1]
        hull = self.hull(afloat, trip.boat)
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
        left = self._bank_width + SPACE
        width = self._width - 2 * left
        yield Box(left, 0, width, self._height).drawn(WATER, radius=10)
        for row, y in enumerate(range(int(self._open_from) + 14, int(self._height) - 8, 40)):
            for x in range(int(left) + 16 + row % 2 * 36, int(left + width) - 30, 72):
                crests = ((x + 5, y - 5), (x + 10, y)), ((x + 15, y + 5), (x + 20, y))
                yield outline((x, y), crests, stroke=RIPPLE, thickness=1.4)
        if self._is_bridge:
            deck = self.berth(0, self._places[0])[1]
            yield Box(left - PAD, deck, width + 2 * PAD, 7).drawn(WOOD, radius=3)
            arch = (((self._width / 2, deck - 32), (left + width, deck + 44)),)
            yield outline((left, deck + 44), arch, stroke=WOOD, thickness=5)

    def _land(self) -> Iterator[str]:
        for place in self._places:
            land = self.land(place)
            yield land.drawn(GRASS, radius=26 if land.y else 10)
            at = land.x + land.width / 2, land.y + HEADING / 2
            yield text(at, _heading(place), 12, bold=True)

    def _ashore(self, banks: dict[str, Group]) -> Iterator[str]:
        for place, group in banks.items():
            for spot, token in self.cast.tokens(group).items():
                yield self.cast.shapes(token, self.spot(place, spot))

    def _riders(
        self, banks: dict[str, Group], trip: Trip, boat: tuple[Point, Point, Point]
    ) -> Iterator[str]:
        """Each goes from a spot ashore to a seat, across, and to a spot on the other side."""
        cast, load = self.cast, Counter(trip.load)
        tokens = list(cast.tokens(load).values())
        origins = cast.spots_of(load, banks[trip.origin])
        landings = cast.spots_of(load, banks[trip.landing])
        for seat, token in enumerate(tokens):
            afloat, leaves, lands = (self.seat(at, seat, len(tokens)) for at in boat)
            first = self.spot(trip.origin, origins[seat])
            last = self.spot(trip.landing, landings[seat])
            shapes = cast.shapes(token, afloat, ringed=True)
            yield drawing.moving(shapes, afloat, (first, leaves, lands, last))
        landed = cast.tokens(joined(banks[trip.landing], load))
        for token, spot in zip(tokens, landings, strict=True):
            if landed[spot] != token:  # a counted token has joined another
                at = self.spot(trip.landing, spot)
                yield drawing.afterwards(cast.shapes(landed[spot], at, ringed=True))

    def _moored(self, boats: Sequence[Mooring], but: int | None = None) -> Iterator[str]:
        for lane, (name, place) in enumerate(boats):
            if lane != but:
                yield self.hull(self.berth(lane, place), name)

    def hull(self, deck: Point, name: str | None) -> str:
        """A boat or, on a bridge, the lamp that goes with the walkers."""
        half = self._boat_width / 2
        if self._is_bridge:
            glow = Box(-22, 1, 44, 44).drawn(LAMPLIGHT, radius=22)
            lamp = Box(-7, 13, 14, 20).drawn(FLAME, LETTERING, 2, radius=4)
            handle = outline((-5, 13), (((0, -2), (5, 13)),), stroke=LETTERING, thickness=2)
            return drawing.placed(*deck, glow + handle + lamp)
        stern, keel = ((half - 6, HULL), (half - 22, HULL)), ((22 - half, HULL),)
        bow = (6 - half, HULL), (-half, 0)
        hull = outline((-half, 0), (((half, 0),), stern, keel, bow), WOOD)
        lettering = text((0, HULL / 2), name, 11, "#ffffff") if name else ""
        return drawing.placed(*deck, hull + lettering)

    def land(self, place: str) -> Box:
        if place in self._places[1:-1]:
            top = PAD + (self._places.index(place) - 1) * self._island_pitch
            left = (self._width - self._island_width) / 2
            return Box(left, top, self._island_width, self._island_height)
        left = 0 if place == self._places[0] else self._width - self._bank_width
        return Box(left, 0, self._bank_width, self._height)

    def spot(self, place: str, spot: int) -> Point:
        land = self.land(place)
        columns = self._island_columns if place in self._places[1:-1] else self._bank_columns
        row, column = divmod(spot, columns)
        left = land.x + (land.width - columns * self._pitch) / 2
        return left + (column + 0.5) * self._pitch, land.y + HEADING + (row + 0.5) * ROW

    def berth(self, lane: int, place: str) -> Point:
        """The middle of a moored boat's deck: below an island, or beside a bank."""
        land = self.land(place)
        x, top = land.x + land.width / 2, land.y + land.height
        if place not in self._places[1:-1]:
            reach = (land.width + self._boat_width) / 2 + 2 * SPACE
            x += reach if place == self._places[0] else -reach
            top = (self._open_from + self._height - self._lanes_height) / 2
        return x, top + (lane + 1) * self._lane_height - HULL - 18

    def seat(self, deck: Point, seat: int, riders: int) -> Point:
        row, column = divmod(seat, self._abreast)
        in_row = min(self._abreast, riders - row * self._abreast)
        x = deck[0] + (column - (in_row - 1) / 2) * self._pitch
        return x, deck[1] - TOKEN_HEIGHT / 2 - row * ROW


def _heading(place: str) -> str:
    return landing(place).removeprefix("the ")


def _course(leaves: Point, lands: Point, overhang: float) -> Iterator[str]:
    """An arrow from below one berth to below the other."""
    reach = math.copysign(overhang, lands[0] - leaves[0])
    tail, tip = (leaves[0] - reach, leaves[1] + HULL + 9), (lands[0] + reach, lands[1] + HULL + 9)
    yield outline(tail, ((tip,),), stroke=ACCENT, thickness=2)
    yield drawing.arrowhead(tail, tip, ACCENT, 11)
