"""Boards to test on, in sets that never change, and boards to learn from, which are never those.

``benchmarks/best_known.py`` improves the sets' solutions.
"""

import functools
import json
from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import islice
from pathlib import Path

from dozen_solver.arrays import lower_bounds
from dozen_solver.batch import solve_many
from dozen_solver.board import MOVES, Board, as_moves, cell_name
from dozen_solver.deals import deal_stream
from dozen_solver.errors import InputError
from dozen_solver.explanation import positions_of
from dozen_solver.solution import Solution
from dozen_solver.solver import solve
from solver_common.files import write_atomically
from solver_common.views.saving import FileName, format_of
from solver_common.words import whole_number

SETS = ("deals", "scrambles", "tight")
VERSION, MOST_GAMES, WIDTH = 1, 100_000, 256
COLUMNS = [*map(cell_name, range(25)), "distance", "move", "proved", "at_least", "game", "version"]
_FIRST_DEAL = 2**63  # far past any that ``deal`` or a census gives


@functools.cache
def named_set(name: str) -> tuple[Solution, ...]:
    """The best known solution of each ``board`` of ``deals``, ``scrambles`` or ``tight``."""
    if name not in SETS:
        raise InputError(f"the set must be one of {', '.join(SETS)}, not {name!r}")
    lines = (files(__package__) / "sets" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return tuple(
        Solution(Board(known["board"]), tuple(as_moves(known["moves"])), known["lower_bound"], 0, 0)
        for known in map(json.loads, lines)
    )


def write_dataset(
    path: FileName,
    games: int,
    *,
    seed: int = 0,
    width: int = WIDTH,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> int:
    """Solve so many deals, write each position once as CSV, and count them. Ctrl-C writes too."""
    format_of(path, ["csv"], InputError)
    games = whole_number("games", games, 1, MOST_GAMES, InputError)
    deals = islice(deal_stream(seed=seed, kind="classic", start=_FIRST_DEAL), games)
    # The symmetries only move cells about, so an image of a board has the same sorted cells.
    held_out = {tuple(sorted(s.board.cells)) for name in SETS for s in named_set(name)}
    lines: dict[bytes, bytes] = {}
    try:
        for game, solution in enumerate(solve_many(deals, width=width)):
            rows = [[*row, game, VERSION] for row in _positions(solution)]
            if held_out.isdisjoint(tuple(sorted(row[:25])) for row in rows):
                for row in rows:
                    lines.setdefault(bytes(row[:25]), f"{','.join(map(str, row))}\n".encode())
            progress(game + 1, games)
    finally:
        if lines:
            write_atomically(Path(path), f"{','.join(COLUMNS)}\n".encode(), *lines.values())
    return len(lines)


def _positions(solution: Solution) -> Iterator[list[int]]:
    moves, least = solution.moves or (), 0
    boards = positions_of(solution.board, moves)
    bounds, ending = lower_bounds(boards).tolist(), max(len(moves) - 12, 0)
    bounds[ending] = solve(boards[ending], width=WIDTH, threads=1).lower_bound  # a quick proof
    for played, bound in enumerate(bounds[:-1]):
        least, left = max(least - 1, bound), len(moves) - played
        yield [*boards[played].cells, left, MOVES.index(moves[played]), int(least == left), least]
