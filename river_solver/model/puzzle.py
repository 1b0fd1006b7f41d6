"""A puzzle: travellers, places, boats, rules and an objective."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

from river_solver.errors import (
    Number,
    PuzzleError,
    brief,
    check_choice,
    check_keyword,
    check_list,
    check_name,
    check_names,
    check_number,
    check_text,
    check_whole,
    exact,
    located,
    set_checked,
    unknown,
)
from solver_common.words import counted, plural

from .costs import Cost
from .patterns import Timetable
from .rules import ANYONE, PARTNER, Forbid, Group, Rule, Who, check_who
from .words import a, listing, the

ANYWHERE = "anywhere"
MOST_NAMES, MOST_OF_A_KIND, MOST_PLACES, MOST_RULES = 4000, 100_000, 8, 1000
MOST_BOATS = 100
MOST_TO_VET = 50_000
"""Names, times mentions of them in rules. Past this, looking for warnings would slow reading."""
OBJECTIVES = ("crossings", "time", "cost")


@dataclass(frozen=True)
class Traveller:
    """A named individual or, with a ``count``, a kind whose members are not told apart."""

    name: str
    count: int = 1
    _: KW_ONLY
    kind: str | None = None
    """A word by which rules can pick out several travellers, such as ``"wife"``."""
    partner: str | None = None
    """A spouse or an owner. The tie holds both ways."""
    weight: Number = 0
    time: Number = 0
    numbers: Mapping[str, Number] = field(default_factory=dict, hash=False)
    """Further numbers for ``WithinShare``, such as ``{"value": 800}``."""
    start: str | None = None
    """By default the first place."""
    goal: str | None = None
    """By default the last place. ``"anywhere"`` is a goal too."""
    rides: int | None = None
    """The most trips that they may be aboard for, rowing or not."""
    rows: int | None = None
    """The most trips that they may row."""

    def __post_init__(self) -> None:
        set_checked(self, name=check_name("name", self.name))
        for key in ("kind", "partner", "start", "goal"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_name(key, getattr(self, key))})
        if reserved := {self.name, self.kind} & {ANYONE, PARTNER}:
            raise PuzzleError(f"{reserved.pop()!r} has a meaning in rules; choose another name")
        if not isinstance(self.numbers, Mapping):
            raise PuzzleError(f"numbers must be a table, not {brief(self.numbers)}")
        set_checked(
            self,
            count=check_whole("count", self.count, 1, MOST_OF_A_KIND),
            weight=check_number("weight", self.weight),
            time=check_number("time", self.time),
            numbers={check_name("number", k): check_number(k, v) for k, v in self.numbers.items()},
        )
        if own := self.numbers.keys() & {"weight", "time"}:
            raise PuzzleError(f"give {own.pop()} directly, not among numbers")
        for key in ("rides", "rows"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_whole(key, getattr(self, key), 0)})
                if self.count > 1:
                    raise PuzzleError(f"{key} does not go with a count; give each member a name")

    def number(self, key: str) -> int | Fraction:
        return exact({**self.numbers, "weight": self.weight, "time": self.time}.get(key, 0))


@dataclass(frozen=True)
class Boat:
    """What the boat can take, who can row it, and where it starts and must end."""

    capacity: int | None = None
    """Seats, counting the rower's. None means no limit."""
    _: KW_ONLY
    rowers: Who = ANYONE
    weight_limit: Number | None = None
    min_crew: int = 1
    """The fewest that may be aboard."""
    start: str | None = None
    goal: str = ANYWHERE
    weight_step: Number | None = None
    """The most by which a load's weight may differ from this boat's last."""
    count: int = 1
    """In a puzzle's ``boats``: how many there are, not told apart."""

    def __post_init__(self) -> None:
        set_checked(self, rowers=check_who("rowers", self.rowers))
        set_checked(self, min_crew=check_whole("min_crew", self.min_crew, 1))
        if self.capacity is not None:
            set_checked(self, capacity=check_whole("capacity", self.capacity, 1))
        if self.weight_limit is not None:
            set_checked(self, weight_limit=check_number("weight_limit", self.weight_limit))
        for key in ("start", "goal"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_name(key, getattr(self, key))})
        set_checked(self, count=check_whole("count", self.count, 1, MOST_BOATS))
        if self.weight_step is not None:
            set_checked(self, weight_step=check_number("weight_step", self.weight_step))
            if self.count > 1:
                raise PuzzleError("weight_step does not go with a count; give each boat a name")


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
        places = check_names("places", places)
        if not 2 <= len(places) <= MOST_PLACES or len({*places, ANYWHERE}) <= len(places):
            raise PuzzleError(f"places needs 2 to {MOST_PLACES} different names, not {ANYWHERE!r}")
        if routes is None:
            routes = combinations(places, 2) if one_way is None else ()
        boat, boats = _check_fleet(boat, boats)
        cast = check_list("travellers", travellers)
        set_checked(
            self,
            travellers=tuple(t if isinstance(t, Traveller) else Traveller(t) for t in cast),
            boat=boat,
            rules=check_list("rules", rules),
            name=check_text("name", name, 200),
            story=check_text("story", story),
            places=places,
            routes=_check_ways("routes", routes),
            one_way=_check_ways("one_way", () if one_way is None else one_way),
            boats=boats,
            costs=check_list("costs", costs),
            objective=check_keyword("objective", objective, OBJECTIVES),
            deadline=None if deadline is None else check_number("deadline", deadline),
        )
        self._check_travellers()
        self._check_routes()
        for boat_name, each in self.fleet.items():
            with located(f"boats.{boat_name}" if boat_name else "boat"):
                self._check_boat(each)
        self._check_rows()
        self._check_rules()
        self._check_objective()

    def _check_travellers(self) -> None:
        if not 1 <= len(self.travellers) <= MOST_NAMES:
            raise PuzzleError(
                f"travellers needs 1 to {MOST_NAMES:,} names, not {len(self.travellers):,}"
            )
        name, times = Counter(t.name for t in self.travellers).most_common(1)[0]
        if times > 1:
            raise PuzzleError(f"travellers: {name!r} is named {times} times; give it a count")
        for t in self.travellers:
            with located(f"travellers.{t.name}"):
                check_choice("start", self.start_of(t), self.places)
                check_choice("goal", self.goal_of(t), (*self.places, ANYWHERE))
                if t.partner is None:
                    continue
                if t.partner not in self.by_name:
                    raise PuzzleError(unknown("partner", t.partner, self.by_name))
                if t.partner == t.name or t.count > 1 or self.by_name[t.partner].count > 1:
                    raise PuzzleError("partner must join two different individuals, with no count")

    def _check_routes(self) -> None:
        for key in ("routes", "one_way"):
            with located(key):
                for route in getattr(self, key):
                    self._check_places(route)
                    if not 2 <= len(route) == len(set(route)):
                        raise PuzzleError(
                            f"{brief([*route])} must list two or more different places"
                        )
        if len({frozenset((way[0], way[-1])) for way in self.routes}) < len(self.routes):
            raise PuzzleError("routes: two routes join the same places; each runs both ways")
        if len(self.passed) < 2 * len(self.routes) + len(self.one_way):
            raise PuzzleError("one_way: at most one route may lead from one place to another")

    def _check_places(self, places: Iterable[str] | None) -> None:
        for place in places or ():
            check_choice("place", place, self.places)

    def _check_boat(self, boat: Boat) -> None:
        with located("rowers"):
            self._check_words(boat.rowers)
        check_choice("start", self.berth_of(boat), self.places)
        check_choice("goal", boat.goal, (*self.places, ANYWHERE))
        for key in ("weight_limit", "weight_step"):
            if getattr(boat, key) is not None and not any(t.weight for t in self.travellers):
                raise PuzzleError(f"{key} is set, but no traveller has a weight")

    def _check_rows(self) -> None:
        for name in self.limited_rowers:
            if name not in self.rowers:
                raise PuzzleError(f"travellers.{name}: rows is set, but they are not among rowers")

    def _check_rules(self) -> None:
        numbers = {key for t in self.travellers for key in t.numbers} | {"weight", "time"}
        for noun, kind, lines in (("rule", Rule, self.rules), ("cost", Cost, self.costs)):
            if len(lines) > MOST_RULES:
                raise PuzzleError(f"there are {len(lines):,} {noun}s; the most is {MOST_RULES:,}")
            for number, line in enumerate(lines, 1):
                with located(f"{noun} {number}"):
                    if not isinstance(line, kind):
                        raise PuzzleError(f"expected a {noun}, not {brief(line)}")
                    self._check_line(line, numbers)

    def _check_line(self, line: Rule | Cost, numbers: set[str]) -> None:
        """Check that all which a rule or a cost speaks of is in the puzzle."""
        for key, words in line.mentions.items():
            with located(key):
                self._check_words(words)
        for key in line.numbers:
            if key not in numbers:
                raise PuzzleError(unknown("number", key, sorted(numbers)))
        places = {"at": line.at} if isinstance(line, Rule) else {"from": line.from_, "to": line.to}
        for key, names in places.items():
            with located(key):
                self._check_places(names)
        if isinstance(line, Rule) and line.uses_partners and not any(self.partners.values()):
            raise PuzzleError("it speaks of partners, but no traveller has a partner")

    def _check_words(self, words: Who) -> None:
        for word in words:
            if (
                word not in self.kinds
                and word not in self.by_name
                and word not in (ANYONE, PARTNER)
            ):
                choices = [*self.kinds, *self.by_name, ANYONE, PARTNER]
                raise PuzzleError(unknown("name", word, choices))

    def _check_objective(self) -> None:
        if self.objective == "time":
            # A free trip could be repeated for ever, so best plans could not be counted.
            for t in self.travellers:
                if t.name in self.rowers and not t.time:
                    raise PuzzleError(f"travellers.{t.name}: a rower needs a time above 0")
        elif self.objective == "crossings":
            if self.costs:
                raise PuzzleError('costs needs objective = "cost" or "time"')
            if self.deadline is not None and any(t.time for t in self.travellers):
                raise PuzzleError('a deadline on time needs objective = "time"')

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What is allowed but is likely a mistake: each rule that can never be broken."""
        mentions = sum(len(words) for rule in self.rules for words in rule.mentions.values())
        if mentions * len(self.travellers) > MOST_TO_VET:
            return ()
        reasons = enumerate((rule.why_idle(self) for rule in self.rules), 1)
        return tuple(f"rule {n} can never be broken: {why}" for n, why in reasons if why)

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
    def passed(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The places passed on each allowed trip, by its origin and landing."""
        both_ways = [way for route in self.routes for way in (route, route[::-1])]
        return {(way[0], way[-1]): way[1:-1] for way in (*both_ways, *self.one_way)}

    @cached_property
    def scale(self) -> int:
        """What makes every traveller's numbers whole."""
        numbers = (n for t in self.travellers for n in (t.weight, t.time, *t.numbers.values()))
        return math.lcm(*(exact(number).denominator for number in numbers))

    @property
    def boat_start(self) -> str:
        return self.berth_of(self.boat)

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

    def select(self, who: Who) -> frozenset[str]:
        """The names that a list of names and kinds picks out."""
        words = tuple(who)
        if words not in self._selected:
            self._check_words(words)
            names = set(self.by_name) if ANYONE in words else self.by_name.keys() & set(words)
            for word in self.kinds.keys() & set(words):
                names.update(self.kinds[word])
            self._selected[words] = frozenset(names)
        return self._selected[words]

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
        lines: list[Rule | Cost] = [*self.rules, *self.costs]
        return [line.timetable for line in lines if line.timetable]

    @cached_property
    def has_memory(self) -> bool:
        """Whether what a trip may do, or what it costs, depends on earlier trips."""
        steps = any(boat.weight_step is not None for boat in self.fleet.values())
        return bool(steps or self.limited_riders or self.limited_rowers or self.timetables)

    @cached_property
    def _calendar(self) -> tuple[int, int]:
        """After how many crossings all timetables repeat, and with what period."""
        settled = max((timetable.settles_after for timetable in self.timetables), default=0)
        return settled, math.lcm(*(timetable.every or 1 for timetable in self.timetables))

    def next_crossing(self, crossing: int) -> int:
        """One more, or else the least number that all timetables treat in the same way."""
        settled, period = self._calendar
        return crossing + 1 if crossing < settled + period else settled + 1

    # Speaking of travellers.

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.by_name)}

    def in_order(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self._rank.__getitem__)

    def roll(self, group: Group) -> list[str]:
        """``["farmer", "2 hens"]``."""
        return [
            counted(group[name], name) if self.by_name[name].count > 1 else name
            for name in self.in_order(group)
        ]

    def is_several(self, word: str) -> bool:
        """Whether a word is a kind, and not the name of an individual."""
        return word in self.kinds or self.by_name[word].count > 1

    def one(self, word: str) -> str:
        """``the wolf``, ``a cannibal``, ``a wife``, ``H1``."""
        return a(word) if self.is_several(word) else the(word)

    def any_of(self, who: Who, anyone: str = ANYONE) -> str:
        return anyone if ANYONE in who else listing(map(self.one, who), "or")

    def all_of(self, who: Who) -> str:
        if ANYONE in who:
            return "the travellers"
        return listing(
            f"the {plural(word)}" if self.is_several(word) else the(word) for word in who
        )


def _check_ways(key: str, ways: object) -> tuple[tuple[str, ...], ...]:
    return tuple(check_names(key, way) for way in check_list(key, ways))


def _check_fleet(boat: object, boats: object) -> tuple[Boat, dict[str, Boat]]:
    """The first boat, and the named boats."""
    if boats is not None and not isinstance(boats, Mapping):
        raise PuzzleError(f"boats must be a table of named boats, not {brief(boats)}")
    if not boats:
        if not isinstance(boat, Boat):
            raise PuzzleError(f"boat: expected a Boat, not {brief(boat)}")
        if boat.count > 1:
            raise PuzzleError("boat: count needs boats, in which each kind of boat has a name")
        return boat, {}
    named = {check_name("boats", name): each for name, each in boats.items()}
    if len(named) < len(boats) or len(named) > MOST_BOATS:
        raise PuzzleError(f"boats needs 1 to {MOST_BOATS} different names")
    for name, each in named.items():
        if not isinstance(each, Boat):
            raise PuzzleError(f"boats.{name}: expected a Boat, not {brief(each)}")
    first = next(iter(named.values()))
    if boat is not None and boat != first:  # dataclasses.replace passes both
        raise PuzzleError("give boat or boats, not both")
    return first, named
