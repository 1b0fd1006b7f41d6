"""A plan as a replay: the boat sails each trip, and a sentence tells what happens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, pairwise

from river_solver.errors import PuzzleError, brief, plain
from river_solver.model.describe import group_words, party_words
from river_solver.model.memory import memory_words
from river_solver.model.plans import Plan, trip_words
from river_solver.model.positions import Position, Trip, afloat, is_goal, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import cost_words, cross, trip_costs
from river_solver.model.rules import IllegalTripError
from river_solver.model.words import a, boat_called, capitalised, landing, sentence
from river_solver.search.solver import Solution
from solver_common.views.replay import Passage, Replay, Step
from solver_common.views.saving import (
    SOLUTION_FORMATS,
    FileName,
    check_length,
    format_of,
    save_replay,
)
from solver_common.words import counted

from .display import plan_html, with_arrows
from .scene import Mooring, Scene

MOST_NOTEBOOK_STEPS = 120
"""A longer plan stays a table, to keep the notebook's file small."""
MOST_EXPLAINED = 50
"""With more travellers than this, a caption does not ask why each is aboard."""


def save_solution(solution: Solution | Plan, path: FileName) -> None:
    """Write a picture of every trip as .svg or .png, or a page that replays them as .html.

    For an unsolvable puzzle it says why, and shows how far one can get.
    """
    form = format_of(path, SOLUTION_FORMATS, PuzzleError)
    plan, summary = _plan_and_summary(solution)
    check_length(len(plan), form, PuzzleError)
    save_replay(_replay(plan, summary), path, form)


def notebook_output(solution: Solution | Plan) -> str:
    plan, summary = _plan_and_summary(solution)
    table = "".join(f"<p>{escape(text)}</p>" for text in summary) + plan_html(plan)
    if len(plan) > MOST_NOTEBOOK_STEPS:
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'
    return _replay(plan, summary).notebook_output(table)


def _plan_and_summary(solution: Solution | Plan) -> tuple[Plan, list[str]]:
    if isinstance(solution, Plan):
        return solution, [f"A plan of {counted(len(solution), 'crossing')}."]
    if not isinstance(solution, Solution) or not isinstance(solution.puzzle, Puzzle):
        raise PuzzleError(
            f"expected the Solution or a Plan of a Puzzle, not {brief(solution)}; "
            "save_graph draws a StateSpace"
        )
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


def _replay(plan: Plan, summary: Sequence[str]) -> Replay:
    puzzle, scene = plan.puzzle, Scene(plan)
    positions, boats = list(plan.positions()), list(_moorings(plan))

    def at_rest(label: str, at: int) -> Step:
        words = _position_words(puzzle, positions[at])
        caption = _progress(puzzle, positions[at])
        return Step(label, caption, scene.at_rest(positions[at].banks, boats[at]), words)

    steps = [
        Step(
            label,
            caption,
            scene.under_way(positions[at].banks, boats[at], trip),
            _position_words(puzzle, positions[at + 1]),
        )
        for at, (trip, label, caption) in enumerate(
            zip(plan, _labels(plan), _captions(plan), strict=True)
        )
    ]
    return Replay(
        title=f"River crossing: {puzzle.name}",
        summary=summary,
        rules=str(puzzle).splitlines(),
        noun="Crossing",
        seconds=2.2,
        start=at_rest("Start", 0),
        passages=[Passage(steps)],
        end=at_rest("End", -1) if steps else None,
    )


def _moorings(plan: Plan) -> Iterator[list[Mooring]]:
    """Where the boats lie at the start and after each trip. Each keeps its place in the list."""
    boats = [Mooring(*boat) for boat in afloat(plan.puzzle, start(plan.puzzle).moorings)]
    yield list(boats)
    for trip in plan:
        boats[boats.index(Mooring(trip.boat, trip.origin))] = Mooring(trip.boat, trip.landing)
        yield list(boats)


def _labels(plan: Plan) -> Iterator[str]:
    puzzle = plan.puzzle
    for trip, cost in zip(plan, trip_costs(puzzle, plan), strict=True):
        words = with_arrows(trip_words(puzzle, trip))
        if puzzle.objective != "crossings":
            words += f" ({cost_words(puzzle, plain(cost))})"
        yield words


def _captions(plan: Plan) -> Iterator[str]:
    puzzle, costs = plan.puzzle, trip_costs(plan.puzzle, plan)
    moments = zip(plan, pairwise(plan.positions()), costs, accumulate(costs), strict=True)
    for trip, (before, after), cost, spent in moments:
        parts = [_trip_sentence(puzzle, trip, after), _why_aboard(puzzle, before, trip)]
        if puzzle.objective != "crossings":
            verb = "takes" if puzzle.objective == "time" else "costs"
            parts.append(f"That {verb} {plain(cost)}, which makes {plain(spent)} in all.")
        yield " ".join(part for part in [*parts, _progress(puzzle, after)] if part)


def _trip_sentence(puzzle: Puzzle, trip: Trip, after: Position) -> str:
    boat = boat_called(trip.boat)
    if trip.boat and puzzle.fleet[trip.boat].count > 1:
        boat = a(trip.boat)
    text = f"{boat} takes {party_words(puzzle, Counter(trip.load))} to {landing(trip.landing)}"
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
                fewer = f"With one {name} fewer" if name in rest else f"Without {puzzle.one(name)}"
                return f"{fewer} it would break the rule that {error.rule.words(puzzle)}."
    return ""


def _progress(puzzle: Puzzle, position: Position) -> str:
    if is_goal(puzzle, position):
        return "Solved!"
    return " ".join(f"{capitalised(text)}." for text in memory_words(puzzle, position.memory))


def _position_words(puzzle: Puzzle, position: Position) -> str:
    places = [
        f"On {landing(place)}: {group_words(puzzle, group) or 'nobody'}."
        for place, group in position.banks.items()
    ]
    boats = [
        sentence(f"{boat_called(name)} is at {landing(place)}")
        for name, place in afloat(puzzle, position.moorings)
    ]
    return " ".join([*places, *boats])


solution_output = notebook_output
