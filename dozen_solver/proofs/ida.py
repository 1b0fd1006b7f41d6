"""IDA*: refuting one length after another, with the first moves shared out among threads."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from dozen_solver.board import MOVES, Board, Move
from dozen_solver.packed.boards import SIZE, STEP_COUNT, Bytes, pack
from dozen_solver.runtime.budget import Budget
from dozen_solver.simd.vectors import LANES, aligned

from . import ida_kernels as ida
from .bounds import SHEET_ROWS, first_bound
from .table import block_table

TABLE_ENTRIES = 1 << 21
"""The most entries of all threads' transposition tables together, at 33 bytes each."""
_GROWTH = 40  # about how much larger each iteration is than the last
_SLICE = 10_000


def lower_bound(board: Board) -> int:
    """The best split of the board into blocks that share no line."""
    return first_bound(pack([board]), block_table(), _sheets(1))


def _sheets(count: int) -> Bytes:
    return aligned((count, SHEET_ROWS, LANES), np.uint8)


class _Worker:
    def __init__(self, board: Board, length: int, entries: int) -> None:
        self._table = block_table()
        self.stack = stack = ida.Stack(
            aligned((length + 2, SIZE), np.uint8),
            _sheets(length + 2),
            np.zeros((length + 2, 10), np.int64),
            np.zeros(length + 2, np.int64),
            aligned((entries, SIZE), np.uint8),
            np.zeros(entries, np.uint8),
            np.array([-1, length, 0]),
        )
        stack.boards[0, :25] = board.cells
        self.first_moves: list[int] = []
        if first_bound(stack.boards, self._table, stack.sheets) <= length:
            ida.descend(stack, self._table, 0)
            bits = stack.untried[0, :, None] >> np.arange(STEP_COUNT) & 1
            self.first_moves = np.flatnonzero(bits).tolist()
            stack.untried[0] = 0
        self.outcome = ida.REFUTED

    def work(self, first_moves: deque[int]) -> None:
        """Search a slice, taking another first move whenever one is refuted."""
        state = self.stack.state
        last = state[ida.NODES] + _SLICE
        while self.outcome != ida.FOUND and state[ida.NODES] < last:
            if self.outcome == ida.REFUTED:
                try:
                    line, step = divmod(first_moves.popleft(), STEP_COUNT)
                except IndexError:
                    return
                self.stack.untried[0, line] = 1 << step
            self.outcome = ida.descend(self.stack, self._table, int(last - state[ida.NODES]))

    def solution(self) -> list[Move]:
        return [MOVES[move] for move in self.stack.moves[: self.stack.state[ida.DEPTH]]]


class Prover:
    """Raises ``bound``, a true lower bound, until it meets a solution. It can pause and go on."""

    def __init__(self, board: Board, bound: int, budget: Budget, threads: int) -> None:
        self.bound = bound
        self._board, self._budget, self._threads = board, budget, threads
        self._workers: list[_Worker] = []
        self._first_moves: deque[int] = deque()
        self._last_nodes = 100

    def run(self, until: float, nodes: float) -> list[Move] | None:
        """Search the length ``bound``, until it is refuted or a solution, a shortest, is found."""
        budget = self._budget
        last = budget.nodes + nodes
        if not self._workers:
            expected = self._last_nodes * _GROWTH
            count = self._threads if expected > 2 * _SLICE else 1
            entries = min(expected, TABLE_ENTRIES) // count
            self._workers = [_Worker(self._board, self.bound, entries) for _ in range(count)]
            self._first_moves = deque(self._workers[0].first_moves)
        while not budget.past(until) and budget.nodes < last:
            before = self._nodes()
            budget.together(lambda k: self._workers[k].work(self._first_moves), len(self._workers))
            budget.nodes += self._nodes() - before
            for worker in self._workers:
                if worker.outcome == ida.FOUND:
                    return worker.solution()
            if not self._first_moves and all(w.outcome == ida.REFUTED for w in self._workers):
                self.bound += 1
                self._last_nodes, self._workers = max(self._nodes(), 100), []
                break
        return None

    def _nodes(self) -> int:
        return sum(int(worker.stack.state[ida.NODES]) for worker in self._workers)


def all_of_length(board: Board, length: int, budget: Budget) -> Iterator[tuple[Move, ...]]:
    """Every solution of a board whose shortest has been proved to have ``length`` moves."""
    solvable: dict[tuple[Board, int], bool] = {}

    def note(start: Board, moves: list[Move]) -> None:
        for done, move in enumerate(moves):
            solvable[start, len(moves) - done] = True
            start = start.after(move)

    def reaches_goal(child: Board, left: int) -> bool:
        if left == 0:
            return child.is_solved
        if (child, left) not in solvable:
            if len(solvable) > 200_000:
                solvable.clear()
            solvable[child, left] = False
            # No shorter solution exists, or the board's own would not be shortest.
            prover = Prover(child, left, budget, budget.threads)
            note(child, prover.run(math.inf, math.inf) or [])
        return solvable[child, left]

    def walk(start: Board, moves: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
        left = length - len(moves)
        if left == 0:
            yield moves
            return
        for move in (MOVES[number] for number in _Worker(start, left, 1).first_moves):
            if reaches_goal(child := start.after(move), left - 1):
                yield from walk(child, (*moves, move))

    return walk(board, ())
