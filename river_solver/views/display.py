"""A plan as a table of text. Each row shows the banks with the boat under way."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from river_solver.model.describe import group_words, trip_words
from river_solver.model.patterns import Group
from river_solver.model.positions import joined, start
from river_solver.model.rulebook import trip_costs
from river_solver.model.values import plain

if TYPE_CHECKING:
    from river_solver.model.plans import Plan


def _rows(plan: Plan) -> Iterator[list[str]]:
    """A heading, the start, a row a trip and the end: number, first place, boat, other places."""
    puzzle = plan.puzzle

    def row(label: str, places: Sequence[str], boat: str, spent: str = "") -> list[str]:
        cells = [label, places[0], boat, *places[1:]]
        return cells if puzzle.objective == "crossings" else [*cells, spent]

    def banks(groups: dict[str, Group]) -> list[str]:
        return [group_words(puzzle, groups[place]) for place in puzzle.places]

    yield row("", puzzle.places, "bridge" if puzzle.light else "boat", puzzle.objective)
    yield row("", banks(groups := start(puzzle).banks), "")
    totals = accumulate(trip_costs(puzzle, plan))
    for number, (trip, spent) in enumerate(zip(plan, totals, strict=True), 1):
        load = Counter(trip.load)
        groups[trip.origin] = joined(groups[trip.origin], load, -1)
        yield row(str(number), banks(groups), trip_words(puzzle, trip), str(plain(spent)))
        groups[trip.landing] = joined(groups[trip.landing], load)
    if plan:
        yield row("", banks(groups), "")


def _width(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # most runs never need rich, and it is slow to import

    return cell_len(text)


def plan_text(plan: Plan) -> str:
    rows = list(_rows(plan))
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    aligns = ">>^".ljust(len(widths), "<")
    lines = []
    for row in rows:
        number, *cells = (
            format(text, f"{align}{max(1, width + len(text) - _width(text))}")
            for text, width, align in zip(row, widths, aligns, strict=True)
        )
        lines.append(f"{number}  {' | '.join(cells)}".rstrip())
    return "\n".join(lines)


def with_arrows(trip: str) -> str:
    """A trip's words, with real arrows for ``->`` and ``<-``."""
    return re.sub(r"(?<!\S)<-(?= )", "\u2190", re.sub(r"(?<= )->(?!\S)", "\u2192", trip))
