"""A plan as a replay: the boat sails each trip, and a sentence tells what happens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING

from river_solver.model.describe import group_words, party_words, rule_clause, trip_words
from river_solver.model.memory import memory_words
from river_solver.model.positions import Position, Trip, afloat, is_goal
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start, cost_words, cross, trip_costs
from river_solver.model.rules import IllegalTripError
from river_solver.model.values import exact, plain
from river_solver.model.words import a, bare, capitalised, craft, landing, one, sentence
from solver_common.views.page import paragraphs
from solver_common.views.replay import Passage, Replay, Step
from solver_common.words import counted

from .display import with_arrows
from .scene import Scene

if TYPE_CHECKING:
    from river_solver.model.plans import Plan
    from river_solver.search.solver import Solution

MOST_NOTEBOOK_STEPS = 120
"""A longer plan stays a table with its middle left out, to keep the notebook's file small."""
MOST_EXPLAINED = 50
"""With more travellers than this, a caption does not ask why each is aboard."""


def notebook_output(solution: Solution | Plan) -> str:
    plan, summary = plan_and_summary(solution)
    rows, half = str(plan).splitlines(), MOST_NOTEBOOK_STEPS // 2
    if len(plan) > MOST_NOTEBOOK_STEPS:
        rows[half:-half] = ["..."]
    table = paragraphs(summary) + "<pre>{}</pre>".format(escape("\n".join(rows)))
    if len(plan) > MOST_NOTEBOOK_STEPS:  # the classes keep $name$ from being typeset
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'
    return replay_of(solution).notebook_output(table)


def plan_and_summary(solution: Solution | Plan) -> tuple[Plan, list[str]]:
    if isinstance(solution, Sequence):
        return solution, [f"A plan of {counted(len(solution), 'crossing')}."]
    verdict = capitalised(solution.headline.removeprefix(f"{solution.puzzle.name}: "))
    if solution.plan is not None:
        return solution.plan, [verdict]
    why = solution.explanation
    assert why is not None
    summary = [verdict, *why.sentences()]
    if why.furthest:
        shown = "go as far as one can get" if why.remaining else "are the nearest miss"
        summary.append(f"The crossings below {shown}.")
    return why.furthest, summary


def replay_of(solution: Solution | Plan) -> Replay:
    plan, summary = plan_and_summary(solution)
    puzzle, scene, positions = plan.puzzle, Scene(plan.puzzle, plan), list(plan.positions())
    boats = afloat(puzzle, positions[0].moorings)  # each keeps its lane
    costs = trip_costs(puzzle, plan)
    totals = list(accumulate(costs, initial=0))
    allowed = totals[-1] if puzzle.deadline is None else exact(puzzle.deadline)
    in_time = sum(total <= allowed for total in totals[1:])

    def progress(done: int) -> str:
        if done > in_time:
            return f"Too late: the deadline of {puzzle.deadline} passes on crossing {in_time + 1}."
        if is_goal(puzzle, positions[done]) and not check_start(puzzle):
            return "Solved!"
        if done == len(plan) and plan is not solution and not is_goal(puzzle, positions[done]):
            return "Stuck: no plan gets any further than this."
        return " ".join(f"{capitalised(s)}." for s in memory_words(puzzle, positions[done].memory))

    def at_rest(label: str, done: int) -> Step:
        drawing = scene.at_rest(positions[done].banks, boats)
        return Step(label, progress(done), drawing, _position_words(puzzle, positions[done]))

    start, steps = at_rest("Start", 0), []
    for at, (trip, cost) in enumerate(zip(plan, costs, strict=True)):
        before, after = positions[at : at + 2]
        label = with_arrows(trip_words(puzzle, trip))
        said = [_trip_sentence(puzzle, trip, after), _why_aboard(puzzle, before, trip)]
        if puzzle.objective != "crossings":
            label += f" ({cost_words(puzzle, plain(cost))})"
            verb = "takes" if puzzle.objective == "time" else "costs"
            said.append(f"That {verb} {plain(cost)}, which makes {plain(totals[at + 1])} in all.")
        caption = " ".join(filter(None, [*said, progress(at + 1)]))
        drawing = scene.under_way(before.banks, boats, trip)
        steps.append(Step(label, caption, drawing, _position_words(puzzle, after)))
        boats[boats.index((trip.boat, trip.origin))] = (trip.boat, trip.landing)
    return Replay(
        title=f"River crossing: {puzzle.name}",
        summary=summary,
        rules=str(puzzle).splitlines(),
        noun="Crossing",
        seconds=2.2,
        start=start,
        passages=[Passage(steps)],
        end=at_rest("End", len(plan)) if steps else None,
    )


def _trip_sentence(puzzle: Puzzle, trip: Trip, after: Position) -> str:
    boat = craft(puzzle, trip.boat).called
    if trip.boat and puzzle.fleet[trip.boat].count > 1:
        boat = a(trip.boat)
    takes = "goes with" if puzzle.light else "takes"
    text = f"{boat} {takes} {party_words(puzzle, Counter(trip.load))} to {landing(trip.landing)}"
    if left := after.banks[trip.origin]:
        text += f", and leaves {party_words(puzzle, left)} behind"
    return sentence(text)


def _why_aboard(puzzle: Puzzle, before: Position, trip: Trip) -> str:
    """The rule that would be broken if one of the load stayed behind, if there is such a rule."""
    if puzzle.size > MOST_EXPLAINED:
        return ""
    for at, name in enumerate(trip.load):
        rest = trip.load[:at] + trip.load[at + 1 :]
        try:
            cross(puzzle, before, Trip(trip.origin, trip.landing, rest, trip.boat))
        except IllegalTripError as error:
            if error.rule:
                fewer = f"With one {bare(name)} fewer"
                who = fewer if name in rest else f"Without {one(puzzle, name)}"
                return f"{who} it would break the rule that {rule_clause(puzzle, error.rule)}."
    return ""


def _position_words(puzzle: Puzzle, position: Position) -> str:
    places = [
        f"On {landing(place)}: {group_words(puzzle, group) or 'nobody'}."
        for place, group in position.banks.items()
    ]
    boats = [
        sentence(f"{craft(puzzle, name).called} is at {landing(place)}")
        for name, place in afloat(puzzle, position.moorings)
    ]
    return " ".join([*places, *boats])
