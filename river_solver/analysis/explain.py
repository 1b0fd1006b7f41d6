"""Why a puzzle is unsolvable: how far one can get, what blocks, and what boat would do.

What is to blame is found by solving the puzzle again with parts left out.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from itertools import combinations
from textwrap import fill
from typing import Any

from river_solver.errors import TooLargeError
from river_solver.model.describe import rule_clause, rule_words, who_is_who
from river_solver.model.parts import Boat
from river_solver.model.plans import Plan, replayed
from river_solver.model.positions import moved, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start, cost_words
from river_solver.model.rules import Rule
from river_solver.model.values import plain
from river_solver.model.words import craft, sentence
from river_solver.search.engine import Search
from river_solver.search.limits import Limits, Meter
from river_solver.search.merged import MergedSpace, explore
from solver_common.words import counted

from .boats import boat_json, boat_words, is_solvable, smallest_boat

MOST_RULES_SAID = 8
MOST_NAMES_SAID = 40
TRIAL_EFFORT = 5000  # making a puzzle costs as much as trying this many trips

Blame = tuple[str, tuple[Rule, ...]]
"""A cause in words, and the rules that it names."""
Dropped = tuple[int, ...]
"""The indexes of rules that are left out."""


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a puzzle has no plan."""

    reason: str
    rule: Rule | None
    """The rule without which there would be a plan. None if no one rule is to blame."""
    furthest: Plan
    """Legal trips that leave as few as possible away from their goal, deadline aside."""
    remaining: int
    """How many those trips leave."""
    states: int
    """The merged states that were searched."""
    smallest_boat: Boat | None
    smallest_boat_known: bool
    """False if the search for a boat ran into the limits."""
    rules: tuple[Rule, ...] = ()
    """A smallest set of rules without which there would be a plan, if rules are to blame."""

    def sentences(self) -> list[str]:
        lines = [sentence(self.reason)]
        if cast := self._cast():
            lines.append(cast)
        if self.states and self.remaining:
            size = self.furthest.puzzle.size
            lines.append(
                f"Of {counted(self.states, 'state')} within reach, the best leaves "
                f"{self.remaining} of {counted(size, 'traveller')} short of the goal."
            )
        boat = "bridge" if self.furthest.puzzle.light else "boat"
        if self.smallest_boat:
            size_words = boat_words(self.furthest.puzzle, self.smallest_boat)
            return [*lines, f"The smallest {boat} that would do has {size_words}."]
        if self.smallest_boat_known:
            return [*lines, f"No larger {boat} would help."]
        return [*lines, f"Whether a larger {boat} would help is unknown: that search is too large."]

    def _cast(self) -> str:
        """What a reader needs to know of the travellers to follow the reason."""
        puzzle = self.furthest.puzzle
        facts = " ".join(map(sentence, who_is_who(puzzle)))
        if facts and len(puzzle.travellers) > MOST_NAMES_SAID:
            return "The puzzle's rules in full, which river show prints, say who is who."
        return facts

    def to_dict(self) -> dict[str, Any]:
        return {
            "reason": self.reason,
            "rule": self.rule and rule_words(self.furthest.puzzle, self.rule),
            "rules": [rule_words(self.furthest.puzzle, rule) for rule in self.rules],
            "cast": self._cast(),
            "furthest": self.furthest.to_list(),
            "remaining": self.remaining,
            "states": self.states,
            "smallest_boat": boat_json(self.smallest_boat),
            "smallest_boat_known": self.smallest_boat_known,
        }

    def __repr__(self) -> str:
        return f"<Explanation {self.reason}>"

    def __str__(self) -> str:
        title = "As far as one can get" if self.remaining else "The nearest miss"
        drawing = f"\n\n{title}:\n{self.furthest}" if self.furthest else ""
        return "\n".join(fill(line, 79) for line in self.sentences()) + drawing

    def _repr_html_(self) -> str:
        drawing = self.furthest._repr_html_() if self.furthest else ""
        return f"<p>{'<br>'.join(map(escape, self.sentences()))}</p>{drawing}"


def explain(puzzle: Puzzle, limits: Limits) -> Explanation:
    """For a puzzle that is known to be unsolvable."""
    space = MergedSpace(puzzle, Meter(limits))
    search = explore(space)
    nearest = next(iter(search.goals), None)
    if nearest is None:
        nearest = min(search.distance, key=lambda s: (space.remaining(s), search.distance[s]))
    trips, position = [], start(puzzle)
    for target in search.route_to(nearest):
        trips.append(space.trip_to(position, target))
        position = moved(puzzle, position, trips[-1])
    reason, rules = _reason(space, search)
    boat, known = smallest_boat(puzzle, limits)
    return Explanation(
        reason,
        rule=rules[0] if len(rules) == 1 else None,
        furthest=replayed(puzzle, trips, finished=False),
        remaining=space.remaining(nearest),
        states=0 if space.is_doomed else len(search.distance),
        smallest_boat=boat,
        smallest_boat_known=known,
        rules=rules,
    )


def _reason(space: MergedSpace, search: Search) -> Blame:
    puzzle = space.puzzle
    if search.least is not None:
        best = cost_words(puzzle, plain(space.cost(search.least)))
        return f"the best plan takes {best}, and the deadline is {puzzle.deadline}", ()
    try:
        (cause, rules), is_known = _blame(puzzle, space.meter), True
    except TooLargeError:
        cause = "which rules are to blame is unknown: that search is too large"
        rules, is_known = (), False
    if (broken := check_start(puzzle)) and broken.rule:
        reason = f"{broken}. The rule is that {rule_clause(puzzle, broken.rule)}"
        is_all = not is_known or rules == (broken.rule,)
        return reason if is_all else f"{reason}. Besides, {cause}", rules
    return cause, rules


def _blame(puzzle: Puzzle, meter: Meter, late: str = "") -> Blame:
    """A smallest set of rules that makes a puzzle unsolvable, or else what does."""
    trials, everything = Meter(meter.limits), tuple(range(len(puzzle.rules)))

    def without(dropped: Dropped) -> Puzzle:
        kept = (rule for at, rule in enumerate(puzzle.rules) if at not in dropped)
        return replace(puzzle, rules=tuple(kept))

    @cache
    def frees(dropped: Dropped) -> bool:
        if _is_plainly_solvable(freed := without(dropped)):
            return True
        trials.charge(TRIAL_EFFORT)
        return is_solvable(freed, trials)

    if not everything or not frees(everything):
        if puzzle.deadline is None:
            return _other_cause(puzzle, meter), ()
        return _blame(replace(puzzle, deadline=None), meter, ", besides the deadline")
    dropped, is_smallest = _smallest_set(everything, frees)
    rules = tuple(puzzle.rules[at] for at in dropped)
    clauses = [rule_clause(puzzle, rule) for rule in rules[:MOST_RULES_SAID]]
    if len(rules) > MOST_RULES_SAID:
        clauses.append(f"and {counted(len(rules) - MOST_RULES_SAID, 'other')}")
    if len(rules) == 1:
        return f"this rule blocks the way{late}: {clauses[0]}", rules
    fewer = "no fewer would do" if is_smallest else "fewer might do"
    return f"these {len(rules)} rules must all go{late}, and {fewer}: {'; '.join(clauses)}", rules


def _smallest_set(everything: Dropped, frees: Callable[[Dropped], bool]) -> tuple[Dropped, bool]:
    """Shrink a set that frees the puzzle, and say whether the limits let that finish.

    Dropping more never hurts, so a set is a smallest one once no set of one rule fewer will do.
    """
    if single := next(filter(frees, combinations(everything, 1)), None):
        return single, True
    dropped = everything
    with suppress(TooLargeError):
        while True:
            for index in dropped:
                if frees(fewer := tuple(other for other in dropped if other != index)):
                    dropped = fewer
            smaller = next(filter(frees, combinations(everything, len(dropped) - 1)), None)
            if smaller is None:
                return dropped, True
            dropped = smaller
    return dropped, False


def _is_plainly_solvable(puzzle: Puzzle) -> bool:
    """Whether two can go over and one come back until all are across. A crowd needs no search."""
    ends = puzzle.places[0], puzzle.places[-1]
    return (
        not (puzzle.rules or puzzle.has_memory or puzzle.boats)
        and puzzle.deadline is None
        and puzzle.boat == Boat(puzzle.boat.capacity)
        and puzzle.boat.capacity != 1
        and ends in puzzle.passed
        and ends[::-1] in puzzle.passed
        and all((puzzle.start_of(t), puzzle.goal_of(t)) == ends for t in puzzle.travellers)
    )


def _other_cause(puzzle: Puzzle, meter: Meter) -> str:
    """What is to blame, in a puzzle that has no plan even without its rules."""
    bare = replace(puzzle, rules=())
    tireless = replace(
        bare, travellers=tuple(replace(t, rides=None, rows=None) for t in bare.travellers)
    )
    reliefs = {
        "the limit on changes of load is": bare.with_boats(weight_step=None),
        "the limits on riding and rowing are": tireless,
        "the limits on changes of load, riding and rowing are": tireless.with_boats(
            weight_step=None
        ),
    }
    for culprit, relieved in reliefs.items():
        with suppress(TooLargeError):
            if relieved != bare and is_solvable(relieved, meter):
                return f"{culprit} to blame: there would be no plan even with no rules to keep"
    boat = craft(puzzle).holder
    culprit = "the boats are to blame: they" if puzzle.boats else f"{boat} is to blame: it"
    routes = " on these routes" if puzzle.one_way else ""
    return f"{culprit} could not do the job{routes} even with no rules to keep"
