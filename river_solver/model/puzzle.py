"""A puzzle: travellers, places, a boat, rules and an objective."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from river_solver.errors import (
    Number,
    PuzzleError,
    brief,
    check_choice,
    check_list,
    check_name,
    check_names,
    check_number,
    check_text,
    check_whole,
    exact,
    located,
    unknown,
)
from solver_common.words import counted, plural

from .rules import ANYONE, PARTNER, Group, Rule, Who, check_who
from .words import a, listing, the

ANYWHERE = "anywhere"
MOST_NAMES, MOST_OF_A_KIND, MOST_PLACES, MOST_RULES = 4000, 100_000, 8, 1000


def _set(instance: object, **values: object) -> None:
    """Store the checked form of a frozen dataclass's fields."""
    for key, value in values.items():
        object.__setattr__(instance, key, value)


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

    def __post_init__(self) -> None:
        _set(self, name=check_name("name", self.name))
        for key in ("kind", "partner", "start", "goal"):
            if getattr(self, key) is not None:
                _set(self, **{key: check_name(key, getattr(self, key))})
        if reserved := {self.name, self.kind} & {ANYONE, PARTNER}:
            raise PuzzleError(f"{reserved.pop()!r} has a meaning in rules; choose another name")
        if not isinstance(self.numbers, Mapping):
            raise PuzzleError(f"numbers must be a table, not {brief(self.numbers)}")
        _set(
            self,
            count=check_whole("count", self.count, 1, MOST_OF_A_KIND),
            weight=check_number("weight", self.weight),
            time=check_number("time", self.time),
            numbers={check_name("number", k): check_number(k, v) for k, v in self.numbers.items()},
        )
        if own := self.numbers.keys() & {"weight", "time"}:
            raise PuzzleError(f"give {own.pop()} directly, not among numbers")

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

    def __post_init__(self) -> None:
        _set(self, rowers=check_who("rowers", self.rowers))
        _set(self, min_crew=check_whole("min_crew", self.min_crew, 1))
        if self.capacity is not None:
            _set(self, capacity=check_whole("capacity", self.capacity, 1))
        if self.weight_limit is not None:
            _set(self, weight_limit=check_number("weight_limit", self.weight_limit))


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A river crossing. ``print(puzzle)`` gives its rules in words.

    ``routes`` lists the trips allowed, each in both directions: ``("left", "island")``, or
    ``("left", "island", "right")`` for one that passes the island, where the load must be safe
    together with the islanders. By default the boat may go between any two places.
    ``objective`` is ``"crossings"`` or ``"time"``, and ``deadline`` is the most a plan may cost.
    """

    travellers: tuple[Traveller, ...]
    boat: Boat
    rules: tuple[Rule, ...]
    name: str
    story: str
    places: tuple[str, ...]
    routes: tuple[tuple[str, ...], ...]
    objective: str
    deadline: Number | None

    def __init__(
        self,
        travellers: Iterable[Traveller | str],
        boat: Boat,
        rules: Iterable[Rule] = (),
        *,
        name: str = "puzzle",
        story: str = "",
        places: Sequence[str] = ("left", "right"),
        routes: Iterable[Sequence[str]] | None = None,
        objective: str = "crossings",
        deadline: Number | None = None,
    ) -> None:
        places = check_names("places", places)
        if not 2 <= len(places) <= MOST_PLACES or len({*places, ANYWHERE}) <= len(places):
            raise PuzzleError(f"places needs 2 to {MOST_PLACES} different names, not {ANYWHERE!r}")
        routes = combinations(places, 2) if routes is None else check_list("routes", routes)
        cast = check_list("travellers", travellers)
        _set(
            self,
            travellers=tuple(t if isinstance(t, Traveller) else Traveller(t) for t in cast),
            boat=boat,
            rules=check_list("rules", rules),
            name=check_text("name", name, 200),
            story=check_text("story", story),
            places=places,
            routes=tuple(check_names("routes", route) for route in routes),
            objective=objective,
            deadline=None if deadline is None else check_number("deadline", deadline),
        )
        self._check_travellers()
        self._check_routes()
        with located("boat"):
            self._check_boat()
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
        with located("routes"):
            for route in self.routes:
                for place in route:
                    check_choice("place", place, self.places)
                if not 2 <= len(route) == len(set(route)):
                    raise PuzzleError(f"{list(route)} must list two or more different places")
            if len(self.passed) != 2 * len(self.routes):
                raise PuzzleError("two routes join the same places; each runs both ways")

    def _check_boat(self) -> None:
        if not isinstance(self.boat, Boat):
            raise PuzzleError(f"expected a Boat, not {brief(self.boat)}")
        with located("rowers"):
            self.select(self.boat.rowers)
        check_choice("start", self.boat_start, self.places)
        check_choice("goal", self.boat.goal, (*self.places, ANYWHERE))
        if self.boat.weight_limit is not None and not any(t.weight for t in self.travellers):
            raise PuzzleError("weight_limit is set, but no traveller has a weight")

    def _check_rules(self) -> None:
        if len(self.rules) > MOST_RULES:
            raise PuzzleError(f"there are {len(self.rules):,} rules; the most is {MOST_RULES:,}")
        known = {key for t in self.travellers for key in t.numbers} | {"weight", "time"}
        for number, rule in enumerate(self.rules, 1):
            with located(f"rule {number}"):
                if not isinstance(rule, Rule):
                    raise PuzzleError(f"expected a rule, not {brief(rule)}")
                for key in rule.SELECTORS:
                    with located(key):
                        self.select(getattr(rule, key))
                for key in rule.numbers:
                    check_choice("number", key, sorted(known))
                if rule.uses_partners and not any(self.partners.values()):
                    raise PuzzleError("it speaks of partners, but no traveller has a partner")

    def _check_objective(self) -> None:
        check_choice("objective", self.objective, ("crossings", "time"))
        if self.objective == "time":
            # A free trip could be repeated for ever, so best plans could not be counted.
            for t in self.travellers:
                if t.name in self.rowers and not t.time:
                    raise PuzzleError(f"travellers.{t.name}: a rower needs a time above 0")
        elif self.deadline is not None and any(t.time for t in self.travellers):
            raise PuzzleError('a deadline on time needs objective = "time"')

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
    def rowers(self) -> frozenset[str]:
        return self.select(self.boat.rowers)

    @cached_property
    def sole_rower(self) -> str | None:
        """The one individual who can row, if there is just one."""
        names = [name for name in self.rowers for _ in range(min(2, self.by_name[name].count))]
        return names[0] if len(names) == 1 else None

    @cached_property
    def passed(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The places passed on each allowed trip, by its origin and landing."""
        both_ways = [way for route in self.routes for way in (route, route[::-1])]
        return {(way[0], way[-1]): way[1:-1] for way in both_ways}

    @cached_property
    def scale(self) -> int:
        """What makes every traveller's numbers whole."""
        numbers = (n for t in self.travellers for n in (t.weight, t.time, *t.numbers.values()))
        return math.lcm(*(exact(number).denominator for number in numbers))

    @property
    def boat_start(self) -> str:
        return self.boat.start or self.places[0]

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
            names = set(self.by_name) if ANYONE in words else self.by_name.keys() & set(words)
            for word in words:
                if word in self.kinds:
                    names.update(self.kinds[word])
                elif word not in self.by_name and word not in (ANYONE, PARTNER):
                    choices = [*self.kinds, *self.by_name, ANYONE, PARTNER]
                    raise PuzzleError(unknown("name", word, choices))
            self._selected[words] = frozenset(names)
        return self._selected[words]

    def total(self, group: Group, key: str) -> int | Fraction:
        return sum(self.by_name[name].number(key) * n for name, n in group.items())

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

    def one(self, word: str) -> str:
        """``the wolf``, ``a cannibal``, ``a wife``, ``H1``."""
        return a(word) if word in self.kinds or self.by_name[word].count > 1 else the(word)

    def any_of(self, who: Who, anyone: str = ANYONE) -> str:
        return anyone if ANYONE in who else listing(map(self.one, who), "or")

    def all_of(self, who: Who) -> str:
        if ANYONE in who:
            return "the travellers"
        several = {word for word in who if word in self.kinds or self.by_name[word].count > 1}
        return listing(f"the {plural(word)}" if word in several else the(word) for word in who)
