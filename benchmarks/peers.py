"""Race the Dozen solver against didppy, a general solver for dynamic programming.

    uv run --extra peers python benchmarks/peers.py

Both get one thread and the same time a board, start-up excluded. didppy's model has the exact
rules as tables, and for its dual bound this project's own table of 2x2 blocks.
"""

from __future__ import annotations

from itertools import combinations
from statistics import fmean

import click
import didppy as dp
import numpy as np
from figures import rewrite, say, table

from dozen_solver import MOVES, Board, named_set, solve
from dozen_solver.board import CELLS_OF, STEPS, TARGET, step_result
from dozen_solver.proofs.bounds import CELL_DISTANCE
from dozen_solver.proofs.pattern_database import MARGIN
from dozen_solver.proofs.pattern_store import pattern_database

DEPTHS = ((1, 9), (10, 12), (13, 15), (16, 18))


def block_distances() -> list[list[int]]:
    """``[99 * (a - 1) + b - 1][99 * (c - 1) + d - 1]`` for the block ``a b / c d``."""
    stored = pattern_database()[MARGIN:-MARGIN].reshape(99 * 99, 99, 99)
    a, b = np.divmod(np.arange(99 * 99), 99)
    return stored[:, (b - a) % 99, a].T.tolist()


class Peer:
    """One model, whose target state is set for each board. Cells count from 0."""

    def __init__(self, stride: int) -> None:
        self.model = model = dp.Model()
        kind = model.add_object_type(number=99)
        self.cells = cells = [model.add_element_var(kind, 0) for _ in range(25)]
        results = {s: [step_result(value, *s) for value in range(1, 100)] for s in STEPS}
        allows = {s: model.add_bool_table([bool(r) for r in results[s]]) for s in STEPS}
        makes = {s: model.add_element_table([(r or 1) - 1 for r in results[s]]) for s in STEPS}
        for move in MOVES:
            step, line = move[1:], [cells[at] for at in CELLS_OF[move.line]]
            transition = dp.Transition(
                name=str(move),
                cost=1 + dp.IntExpr.state_cost(),
                preconditions=[allows[step][cell] for cell in line],
                effects=[(cell, makes[step][cell]) for cell in line],
            )
            model.add_transition(transition)
        model.add_base_case([cell == TARGET - 1 for cell in cells])
        self._add_bounds(stride)

    def _add_bounds(self, stride: int) -> None:
        model, cells = self.model, self.cells
        distance = model.add_int_table(block_distances())
        alone = model.add_int_table(CELL_DISTANCE[1:].tolist())
        twos, blocks = list(combinations(range(5), 2)), {}
        pairs = [(p, q) for p in twos for q in twos if not {*p} & {*q}]
        splits = [(rows, columns) for rows in pairs if rows[0] < rows[1] for columns in pairs]
        for rows, columns in splits[::stride]:
            for key in zip(rows, columns, strict=True):
                if key not in blocks:
                    a, b, c, d = (cells[5 * row + column] for row in key[0] for column in key[1])
                    blocks[key] = model.add_int_state_fun(distance[99 * a + b, 99 * c + d])
            row, column = (10 - sum(side[0]) - sum(side[1]) for side in (rows, columns))
            both = blocks[rows[0], columns[0]] + blocks[rows[1], columns[1]]
            model.add_dual_bound(both + alone[cells[5 * row + column]])

    def solve(self, board: Board, solver: type, time: float) -> tuple[int | None, bool]:
        """The length found, and whether it is proved shortest."""
        for cell, value in zip(self.cells, board.cells, strict=True):
            self.model.set_target(cell, value - 1)
        found = solver(self.model, time_limit=time, quiet=True).search()
        if (
            found.cost is not None
            and not board.after([t.name for t in found.transitions]).is_solved
        ):
            raise RuntimeError(f"didppy's solution of {board} does not replay")
        return found.cost, found.is_optimal


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--time", default=1.0, help="Seconds a board.")
@click.option("--deals", default=10, help="Classic deals to try.")
@click.option("--stride", default=7, help="didppy's bound takes every so-manyth of the 450 splits.")
def main(time: float, deals: int, stride: int) -> None:
    peer = Peer(stride)

    def ours(board: Board) -> tuple[int | None, bool]:
        solution = solve(board, time=time, threads=1)
        return solution.length, solution.optimal

    racers = {
        "This solver": ours,
        "didppy A* (CAASDy)": lambda board: peer.solve(board, dp.CAASDy, time),
        "didppy beam (CABS)": lambda board: peer.solve(board, dp.CABS, time),
    }
    groups = [[s.board for s in named_set("scrambles") if a <= s.length <= b] for a, b in DEPTHS]
    rows = []
    for name, racer in racers.items():
        say(name)
        proved = [f"{sum(racer(b)[1] for b in group)} of {len(group)}" for group in groups]
        lengths = [length for s in named_set("deals")[:deals] if (length := racer(s.board)[0])]
        mean = f"{fmean(lengths):.1f}" if lengths else ""
        rows.append([name, *proved, f"{len(lengths)} of {deals}", mean])
    depths = (f"Proved, {low}-{high} moves" for low, high in DEPTHS)
    text = table([f"{time:g} s a board", *depths, "Deals solved", "Mean moves"], rows)
    print(text)
    rewrite("peers", text)


if __name__ == "__main__":
    main()
