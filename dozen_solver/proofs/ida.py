"""IDA*: refuting one threshold after another, with the root's moves shared out among threads."""

from collections import deque

import numpy as np

from dozen_solver.board import MOVES, Board, Move
from dozen_solver.packed.boards import STEP_COUNT
from dozen_solver.runtime.budget import Budget

from .bounds import fill_sheet
from .depth_first import Outcome, new_stack, search
from .pattern_store import pattern_database
from .transpositions import new_table

TABLE_ENTRIES = 1 << 21
"""The most entries of all threads' transposition tables together."""
_GROWTH = 40  # about how much larger each iteration is than the last
_SMALLEST_ITERATION = 100  # in nodes, for guessing the size of the next
_SLICE = 10_000  # nodes that a worker searches between looks at the clock


class Worker:
    """One thread's part in one iteration. It has its own stack and transposition table."""

    def __init__(self, root: Board, threshold: int, table_entries: int) -> None:
        self._database = pattern_database()
        self._stack = new_stack(root, threshold)
        self._table = new_table(table_entries)
        self.outcome = Outcome.REFUTED
        """What became of the last root move that it took."""
        self.root_moves: list[int] = []
        """The moves from the root that pruning leaves, by their places in ``MOVES``."""
        if fill_sheet(self._stack.boards, 0, self._database, self._stack.sheets[0]) <= threshold:
            self.root_moves = self._take_root_moves()

    @property
    def nodes(self) -> int:
        return int(self._stack.cursor["nodes"])

    def work(self, root_moves: deque[int]) -> None:
        """Search a slice, taking another of the shared root moves whenever one is refuted."""
        last_node = self.nodes + _SLICE
        while self.outcome != Outcome.FOUND and (nodes := last_node - self.nodes) > 0:
            if self.outcome == Outcome.REFUTED:
                try:
                    line, step = divmod(root_moves.popleft(), STEP_COUNT)
                except IndexError:
                    return
                self._stack.frames["untried"][0, line] = 1 << step
            self.outcome = search(self._stack, self._table, self._database, nodes)

    def solution(self) -> list[Move]:
        path = self._stack.frames[1 : self._stack.cursor["depth"] + 1]
        return [MOVES[move] for move in path["last_move"]]

    def _take_root_moves(self) -> list[int]:
        search(self._stack, self._table, self._database, 0)
        untried = self._stack.frames["untried"][0]
        is_untried = (untried[:, None] >> np.arange(STEP_COUNT)) & 1  # by line and step
        untried[:] = 0
        return np.flatnonzero(is_untried).tolist()


class Prover:
    """Raises ``bound``, a true lower bound, until it meets a solution. It can pause and go on."""

    def __init__(self, board: Board, bound: int, budget: Budget, threads: int) -> None:
        self.bound = bound
        self._board, self._budget, self._threads = board, budget, threads
        self._workers: list[Worker] = []
        self._root_moves: deque[int] = deque()
        self._last_iteration = _SMALLEST_ITERATION

    def run(self, until: float, nodes: float) -> list[Move] | None:
        """Go on with the iteration whose threshold is ``bound``. A solution found is a shortest."""
        budget = self._budget
        last_node = budget.nodes + nodes
        if not self._workers:
            self._start_iteration()
        while not budget.past(until) and budget.nodes < last_node:
            self._search_a_slice()
            for worker in self._workers:
                if worker.outcome == Outcome.FOUND:
                    return worker.solution()
            if self._is_refuted():
                self._raise_bound()
                break
        return None

    def _start_iteration(self) -> None:
        expected_nodes = self._last_iteration * _GROWTH
        threads = self._threads if expected_nodes > 2 * _SLICE else 1
        entries = min(expected_nodes, TABLE_ENTRIES) // threads
        self._workers = [Worker(self._board, self.bound, entries) for _ in range(threads)]
        self._root_moves = deque(self._workers[0].root_moves)

    def _search_a_slice(self) -> None:
        before = self._nodes()
        self._budget.together(lambda k: self._workers[k].work(self._root_moves), len(self._workers))
        self._budget.nodes += self._nodes() - before

    def _is_refuted(self) -> bool:
        all_idle = all(worker.outcome == Outcome.REFUTED for worker in self._workers)
        return all_idle and not self._root_moves

    def _raise_bound(self) -> None:
        self.bound += 1
        self._last_iteration = max(self._nodes(), _SMALLEST_ITERATION)
        self._workers = []

    def _nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)
