"""The smallest boat that solves a puzzle, and the Alcuin number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import gcd
from typing import Any

import networkx as nx

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.model.parts import Boat
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart
from river_solver.model.rulebook import check_start
from river_solver.model.values import Number, plain
from river_solver.search.limits import DEFAULT_LIMITS, Limits, Meter
from river_solver.search.merged import MergedSpace, explore
from river_solver.search.symmetry import conflict_graph

Changes = dict[str, Number | None]
"""New values for ``capacity`` or ``weight_limit``."""


def is_solvable(puzzle: Puzzle, meter: Meter) -> bool:
    return bool(explore(MergedSpace(puzzle, meter)).best_goals)


def smallest_boat(puzzle: Puzzle, limits: Limits) -> tuple[Boat | None, bool]:
    """The boat with the fewest seats that will do or, if seats are not the trouble, the one with
    the least weight limit. None if no boat will do. Several boats all take the same size.

    With it comes whether that is known, for all the searches together keep to the limits.
    """
    try:
        changes = None if check_start(puzzle) else _smallest_changes(puzzle, Meter(limits))
    except TooLargeError:
        return None, False
    model: Any = Boat() if puzzle.boats else puzzle.boat
    return replace(model, **changes) if changes else None, True


def _smallest_changes(puzzle: Puzzle, meter: Meter) -> Changes | None:
    def fewest_seats(**others: Number | None) -> Changes | None:
        return _least(puzzle, meter, lambda n: others | {"capacity": n}, puzzle.size)

    def lightest(**others: Number | None) -> Changes | None:
        weights = [int(t.number("weight") * puzzle.scale) for t in puzzle.travellers]
        step = Fraction(gcd(*weights), puzzle.scale)
        steps = sum(t.number("weight") * t.count for t in puzzle.travellers) // step
        return _least(puzzle, meter, lambda n: others | {"weight_limit": plain(n * step)}, steps)

    if all(boat.weight_limit is None for boat in puzzle.fleet.values()):
        return fewest_seats()
    if all(boat.capacity is None for boat in puzzle.fleet.values()):
        return lightest()
    if found := fewest_seats() or lightest():
        return found
    roomy = fewest_seats(weight_limit=None)
    return roomy and lightest(**roomy)


def _least(
    puzzle: Puzzle, meter: Meter, changes: Callable[[int], Changes], most: int
) -> Changes | None:
    """A larger boat can do all that a smaller one can, so double its size and then bisect."""
    works = cache(lambda size: is_solvable(puzzle.with_boats(**changes(size)), meter))
    low, high = 0, 1
    while not works(high):
        if high == most:
            return None
        low, high = high, min(2 * high, most)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if works(middle) else (middle, high)
    return changes(high)


def boat_words(puzzle: Puzzle, boat: Boat) -> str:
    """A result of ``smallest_boat``: ``capacity 3 and weight limit 100``."""
    sizes = {"capacity": boat.capacity, "weight limit": boat.weight_limit}
    text = " and ".join(f"{what} {size}" for what, size in sizes.items() if size is not None)
    return f"{text}, for every boat" if puzzle.boats else text


def boat_json(boat: Boat | None) -> dict[str, Number | None] | None:
    return {"capacity": boat.capacity, "weight_limit": boat.weight_limit} if boat else None


def conflicts_of(puzzle: Puzzle) -> nx.Graph[str] | None:
    """The items' conflicts, if this is Alcuin's kind of puzzle: one ferryman keeps the peace."""
    ferryman, rules = puzzle.sole_rower, [r for r in puzzle.rules if isinstance(r, Apart)]
    first, last = puzzle.places[0], puzzle.places[-1]
    plain_river = (
        puzzle.version == 1
        and len(puzzle.passed) == len(puzzle.places) == 2
        and puzzle.boat == Boat(puzzle.boat.capacity, rowers=puzzle.boat.rowers)
        and puzzle.deadline is None
        and all((puzzle.start_of(t), puzzle.goal_of(t)) == (first, last) for t in puzzle.travellers)
    )
    peacekeeping = len(rules) == len(puzzle.rules) and all(
        puzzle.select(rule.unless) == {ferryman}
        and "banks" in rule.scope
        and not rule.uses_partners
        for rule in rules
    )
    if not (ferryman and plain_river and peacekeeping):
        return None
    return conflict_graph(puzzle, rules).subgraph(puzzle.by_name.keys() - {ferryman})


def vertex_cover_number(graph: nx.Graph[Any]) -> int:
    return len(graph) - int(nx.max_weight_clique(nx.complement(graph), weight=None)[1])


def alcuin_number(graph: nx.Graph[Any], *, limits: Limits = DEFAULT_LIMITS) -> int:
    """The fewest seats, besides the ferryman's, that get a graph of conflicts across.

    The first trip must take a vertex cover, and with one seat more the cover can stay aboard
    throughout. So a single search settles it.
    """
    if not isinstance(graph, nx.Graph) or nx.number_of_selfloops(graph):
        raise PuzzleError("expected a networkx graph in which no item is joined to itself")
    graph = nx.convert_node_labels_to_integers(nx.Graph(graph))
    cover = vertex_cover_number(graph)
    rules = [Apart(str(one), str(other), unless="ferryman") for one, other in graph.edges]
    puzzle = Puzzle(["ferryman", *map(str, graph)], Boat(cover + 1, rowers="ferryman"), rules)
    return cover if is_solvable(puzzle, Meter(limits)) else cover + 1
