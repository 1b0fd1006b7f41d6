"""Who is interchangeable with whom.

A *unit* is a single traveller, or those tied together as partners. A *cohort* is a set of units
that nothing in the puzzle tells apart, so a state need only say how many stand where.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import networkx as nx

from river_solver.model.parts import Traveller
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart
from river_solver.model.rules import Cost, Rule
from river_solver.model.values import PARTNER

FEWEST_TWINS = 3
"""Items that meet in no rule but have the same enemies are merged from this many up. Two are
left as they were written: the wolf and the corn are such a pair."""


class Cohort(NamedTuple):
    units: tuple[tuple[str, ...], ...]
    """Each unit's members, in matching order: ``(("H1", "W1"), ("H2", "W2"))``."""
    size: int
    """The number of units, or the head count of a counted kind."""

    @property
    def has_choices(self) -> bool:
        """Whether plans differ by which of the cohort's units cross."""
        return len(self.units) > 1


def cohorts(puzzle: Puzzle, rules: list[Rule], *, merge: bool) -> list[Cohort]:
    tied = any(rule.uses_partners for rule in rules)
    lines: list[Rule | Cost] = [*rules, *puzzle.costs]
    selections = {chosen for line in lines for chosen in line.selections(puzzle)}
    selections |= set(map(puzzle.rowers_of, puzzle.fleet))
    numbers = {key for line in lines for key in line.numbers}
    if any((b.weight_limit, b.weight_step) != (None, None) for b in puzzle.fleet.values()):
        numbers.add("weight")
    if puzzle.objective == "time":
        numbers.add("time")
    roles: dict[Hashable, int] = {}

    def role(t: Traveller) -> int:
        stands_alone = not merge or t.count > 1 or t.rides is not None or t.rows is not None
        traits = (
            (stands_alone, t.name if stands_alone else t.kind),
            (puzzle.start_of(t), puzzle.goal_of(t)),
            tuple(t.number(key) for key in numbers),
            bytes(t.name in chosen for chosen in selections),
        )
        return roles.setdefault(traits, len(roles))

    role_of = {t.name: role(t) for t in puzzle.travellers}
    alike: dict[Hashable, list[tuple[str, ...]]] = {}
    households: nx.Graph[str] = nx.empty_graph(puzzle.by_name)
    households.add_edges_from((t.name, t.partner) for t in puzzle.travellers if tied and t.partner)
    for members in nx.connected_components(households):
        unit = tuple(sorted(puzzle.in_order(members), key=role_of.__getitem__))
        shape = tuple(
            (role_of[one], frozenset(map(unit.index, puzzle.partners[one] & members)))
            for one in unit
        )
        alike.setdefault(shape, []).append(unit)
    return [
        Cohort(tuple(units), len(units) * puzzle.by_name[units[0][0]].count)
        for units in alike.values()
    ]


def regrouped(puzzle: Puzzle) -> list[Rule]:
    """Equivalent rules, in which items with the same enemies are named together.

    Thirty rules that each keep a wolf from one sheep would otherwise make thirty kinds of sheep.
    """
    kept: list[Rule] = []
    families: dict[Hashable, list[Apart]] = {}
    for rule in puzzle.rules:
        if isinstance(rule, Apart) and _is_conflict(puzzle, rule):
            terms = puzzle.select(rule.unless), rule.scope, rule.at, rule.timetable
            families.setdefault(terms, []).append(rule)
        else:
            kept.append(rule)
    for family in families.values():
        enemies = conflict_graph(puzzle, family)
        twins: dict[frozenset[str], list[str]] = {}
        for name in puzzle.in_order(enemies):
            twins.setdefault(frozenset(enemies[name]), []).append(name)  # twins at peace
            twins.setdefault(frozenset([name, *enemies[name]]), []).append(name)  # twins at war
        flocks = [tuple(names) for names in twins.values() if len(names) >= FEWEST_TWINS]
        if not flocks:
            kept += family
            continue
        flock_of = {name: (name,) for name in enemies} | {n: f for f in flocks for n in f}
        pairs = {(flock_of[x], flock_of[y]) for x in enemies for y in enemies[x]}
        kept += [replace(family[0], who=x, others=y) for x, y in sorted(pairs) if x <= y]
    return kept


class _Untied(Apart):
    """A rule that lists individuals, even where a kind has the same name as one of them."""

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        return [frozenset(names) for names in (self.who, self.others, self.unless)]

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        who, others, guardians = (len(party & names) for names in self.selections(puzzle))
        return who, others, who * others, 0, guardians


def untied(puzzle: Puzzle, rule: Rule) -> Iterator[Rule]:
    """Equivalent rules that name each partner, for households too large to be units."""
    if not (isinstance(rule, Apart) and rule.uses_partners):
        yield rule
        return
    who, others, guardians = rule.selections(puzzle)
    alike: dict[frozenset[str], list[str]] = {}
    for name in puzzle.in_order(who):
        alike.setdefault(frozenset(puzzle.partners[name]), []).append(name)
    reach = {key: getattr(rule, key) for key in ("scope", "at", "on", "every")}
    for partners, names in alike.items():
        threats = {"any": others, "within": others & partners, "across": others - partners}
        unless = guardians | partners if PARTNER in rule.unless else guardians
        if threats[rule.couples]:
            yield _Untied(names, tuple(threats[rule.couples]), tuple(unless), **reach)


def _is_conflict(puzzle: Puzzle, rule: Apart) -> bool:
    """Whether a rule is just a short list of pairs of individuals."""
    who, others, _ = rule.selections(puzzle)
    return (
        not rule.uses_partners
        and len(who) * len(others) <= 100
        and all(puzzle.by_name[n].count == 1 and n not in puzzle.kinds for n in who | others)
    )


def conflict_graph(puzzle: Puzzle, rules: list[Apart]) -> nx.Graph[str]:
    """Each name that has any enemies, joined to them."""
    sides = (product(puzzle.select(rule.who), puzzle.select(rule.others)) for rule in rules)
    return nx.from_edgelist((one, other) for pairs in sides for one, other in pairs if one != other)
