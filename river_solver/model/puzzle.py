"""A puzzle: travellers, places, boats, rules and an objective."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

from river_solver.errors import PuzzleError
from solver_common.words import brief, counted

from . import values
from .consistency import check_consistent, check_places, warnings_of
from .parts import Boat, Traveller
from .patterns import Group, Timetable
from .rule_types import Forbid
from .rules import Cost, Rule
from .values import ANYONE, Number, check_list, check_names, check_text, exact

OBJECTIVES = ("crossings", "time", "cost")


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A river crossing. ``print(puzzle)`` gives its rules in words.

    ``routes`` lists the trips allowed, each in both directions: ``("left", "island")``, or
    ``("left", "island", "right")`` for one that passes the island, where the load must be safe
    together with the islanders. By default the boat may go between any two places.
    ``one_way`` lists trips that run only as written; with it, ``routes`` defaults to none.
    ``boats`` stands in place of ``boat``, and maps names to boats.
    ``objective`` is ``"crossings"``, ``"time"`` or ``"cost"``. ``costs`` are the lines of a tariff,
    and ``deadline`` is the most a plan may cost.
    """

    travellers: tuple[Traveller, ...]
    boat: Boat
    """The only boat, or the first of ``boats``."""
    rules: tuple[Rule, ...]
    name: str
    story: str
    places: tuple[str, ...]
    routes: tuple[tuple[str, ...], ...]
    objective: str
    deadline: Number | None
    boats: Mapping[str, Boat] = field(hash=False)
    one_way: tuple[tuple[str, ...], ...]
    costs: tuple[Cost, ...]

    def __init__(
        self,
        travellers: Iterable[Traveller | str],
        boat: Boat | None = None,
        rules: Iterable[Rule] = (),
        *,
        name: str = "puzzle",
        story: str = "",
        places: Sequence[str] = ("left", "right"),
        routes: Iterable[Sequence[str]] | None = None,
        objective: str = "crossings",
        deadline: Number | None = None,
        boats: Mapping[str, Boat] | None = None,
        one_way: Iterable[Sequence[str]] | None = None,
        costs: Iterable[Cost] = (),
    ) -> None:
        places = check_places(places)
        if routes is None:
            routes = combinations(places, 2) if one_way is None else ()
        boats = values.check_table("boats", {} if boats is None else boats, _check_boat)
        first = next(iter(boats.values()), boat)
        if boat not in (None, first):  # dataclasses.replace passes both
            raise PuzzleError("give boat or boats, not both")
        cast = check_list("travellers", travellers)
        vars(self).update(
            travellers=tuple(t if isinstance(t, Traveller) else Traveller(t) for t in cast),
            boat=_check_boat("boat", first),
            rules=check_list("rules", rules),
            name=check_text("name", name, 200),
            story=check_text("story", story),
            places=places,
            routes=_check_ways("routes", routes),
            one_way=_check_ways("one_way", () if one_way is None else one_way),
            boats=boats,
            costs=check_list("costs", costs),
            objective=values.check_keyword("objective", objective, OBJECTIVES),
            deadline=None if deadline is None else values.check_number("deadline", deadline),
        )
        check_consistent(self)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What is allowed but is likely a mistake: each rule that can never be broken."""
        return warnings_of(self)

    @cached_property
    def version(self) -> int:
        """The earliest version of the puzzle file that can say all of this puzzle."""
        is_new = (
            self.boats
            or self.one_way
            or self.costs
            or self.objective == "cost"
            or self.has_memory
            or any(isinstance(rule, Forbid) or rule.at for rule in self.rules)
        )
        return 2 if is_new else 1

    def with_boats(self, **changes: Any) -> Puzzle:
        """The same puzzle, with these fields changed in every boat."""
        boats = {name: replace(boat, **changes) for name, boat in self.boats.items()}
        return replace(self, boat=replace(self.boat, **changes), boats=boats)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}: {counted(self.size, 'traveller')}>"

    def __str__(self) -> str:
        from .describe import describe

        return describe(self)

    def to_toml(self) -> str:
        """The puzzle as a file that ``load`` reads."""
        from river_solver.puzzles.files import to_toml

        return to_toml(self)

    # Looking things up.

    @cached_property
    def by_name(self) -> dict[str, Traveller]:
        return {t.name: t for t in self.travellers}

    @cached_property
    def size(self) -> int:
        return sum(t.count for t in self.travellers)

    @cached_property
    def kinds(self) -> dict[str, list[str]]:
        kinds: dict[str, list[str]] = {}
        for t in self.travellers:
            if t.kind:
                kinds.setdefault(t.kind, []).append(t.name)
        return kinds

    @cached_property
    def partners(self) -> dict[str, set[str]]:
        partners: dict[str, set[str]] = {name: set() for name in self.by_name}
        for t in self.travellers:
            if t.partner:
                partners[t.name].add(t.partner)
                partners[t.partner].add(t.name)
        return partners

    @cached_property
    def fleet(self) -> dict[str | None, Boat]:
        """Every boat, by the name that a trip gives it. A puzzle's only boat is named None."""
        return dict(self.boats.items()) if self.boats else {None: self.boat}

    @cached_property
    def boat_count(self) -> int:
        return sum(boat.count for boat in self.fleet.values())

    def rowers_of(self, boat: str | None) -> frozenset[str]:
        return self.select(self.fleet[boat].rowers)

    @cached_property
    def rowers(self) -> frozenset[str]:
        """Those who can row any boat."""
        return self.select([word for boat in self.fleet.values() for word in boat.rowers])

    @cached_property
    def sole_rower(self) -> str | None:
        """The one individual who can row, if there is just one."""
        names = [name for name in self.rowers for _ in range(min(2, self.by_name[name].count))]
        return names[0] if len(names) == 1 else None

    @cached_property
    def light(self) -> str | None:
        """``lamp``, ``torch`` or ``lantern``, if the story tells of that and a bridge, and no boat.

        The rules are the same as with a boat, so only words and pictures depend on it.
        """
        words = re.findall(r"\w+", self.story.lower())
        if "bridge" not in words or "boat" in words or self.boats or len(self.places) > 2:
            return None
        return next((word for word in words if word in ("lamp", "torch", "lantern")), None)

    @cached_property
    def passed(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The places passed on each allowed trip, by its origin and landing."""
        both_ways = [way for route in self.routes for way in (route, route[::-1])]
        return {(way[0], way[-1]): way[1:-1] for way in (*both_ways, *self.one_way)}

    @cached_property
    def scale(self) -> int:
        """What makes every traveller's numbers whole."""
        numbers = (n for t in self.travellers for n in (t.weight, t.time, *t.numbers.values()))
        return math.lcm(*(exact(number).denominator for number in numbers))

    def berth_of(self, boat: Boat) -> str:
        """Where a boat starts."""
        return boat.start or self.places[0]

    def start_of(self, traveller: Traveller) -> str:
        return traveller.start or self.places[0]

    def goal_of(self, traveller: Traveller) -> str:
        return traveller.goal or self.places[-1]

    @cached_property
    def _selected(self) -> dict[tuple[str, ...], frozenset[str]]:
        return {}

    def select(self, who: Iterable[str]) -> frozenset[str]:
        """The names that a list of names and kinds picks out."""
        words = tuple(who)
        if words not in self._selected:
            names = set(self.by_name) if ANYONE in words else self.by_name.keys() & set(words)
            for word in self.kinds.keys() & set(words):
                names.update(self.kinds[word])
            self._selected[words] = frozenset(names)
        return self._selected[words]

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.by_name)}

    def in_order(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self._rank.__getitem__)

    def total(self, group: Group, key: str) -> int | Fraction:
        return sum(self.by_name[name].number(key) * n for name, n in group.items())

    # What has to be remembered.

    @cached_property
    def limited_riders(self) -> dict[str, int]:
        return {t.name: t.rides for t in self.travellers if t.rides is not None}

    @cached_property
    def limited_rowers(self) -> dict[str, int]:
        return {t.name: t.rows for t in self.travellers if t.rows is not None}

    @cached_property
    def timetables(self) -> list[Timetable]:
        return [line.timetable for line in (*self.rules, *self.costs) if line.timetable]

    @cached_property
    def has_memory(self) -> bool:
        """Whether what a trip may do, or what it costs, depends on earlier trips."""
        steps = any(boat.weight_step is not None for boat in self.fleet.values())
        return bool(steps or self.limited_riders or self.limited_rowers or self.timetables)

    @cached_property
    def calendar(self) -> tuple[int, int]:
        """After how many crossings all timetables repeat, and with what period."""
        settled = max((timetable.settles_after for timetable in self.timetables), default=0)
        return settled, math.lcm(*(timetable.every or 1 for timetable in self.timetables))

    def next_crossing(self, crossing: int) -> int:
        """One more, or else the least number that all timetables treat in the same way."""
        settled, period = self.calendar
        return crossing + 1 if crossing < settled + period else settled + 1


def _check_boat(key: str, boat: object) -> Boat:
    if not isinstance(boat, Boat):
        raise PuzzleError(f"{key}: expected a Boat, not {brief(boat)}")
    return boat


def _check_ways(key: str, ways: object) -> tuple[tuple[str, ...], ...]:
    return tuple(check_names(key, way) for way in check_list(key, ways))
