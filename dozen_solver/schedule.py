"""How one budget is shared among the beam, IDA* and the search for a dead block."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from .beam import scored
from .beam.learned import LearnedBeam
from .board import Board, Move
from .proofs.check import check_proof
from .proofs.dead import DeadBlockSearch
from .proofs.ida import Prover, lower_bound
from .proofs.table_kernels import DEAD
from .runtime.budget import Budget
from .settings import PATIENCE, USUAL_TIME, Settings, all_cores
from .solution import DeadBlock, Solution

SHALLOW = 9
"""``auto`` tries for a proof if the first solution is within this many moves of the bound."""
WITHIN_REACH = 3
"""Each move of a gap multiplies a proof's cost by about 40, so only this one gets most time."""
PROOF_NODES = {"auto": 300, "ida": 3_000}
"""Under a width, IDA*'s nodes for each unit of it. ``auto``'s cost about as much as the beam."""
LEAST_PROOF_NODES = 50_000


class Search:
    """One call of ``solve``: all that is known about the board so far, and what to try next."""

    def __init__(
        self, board: Board, settings: Settings, progress: Callable[[Solution], None] | None
    ) -> None:
        self._board, self._settings, self._progress = board, settings, progress
        self._budget = budget = Budget(int(settings.threads or all_cores()), self._report)
        self._beam = _beam_for(settings, budget)
        self._moves: tuple[Move, ...] | None = () if board.is_solved else None
        self._proof: DeadBlock | None = None
        # Which of several shortest solutions is met first must not depend on the threads.
        threads = budget.threads if settings.width is None else 1
        self._prover = Prover(board, lower_bound(board), budget, threads)
        self._dead_blocks = DeadBlockSearch(board, budget)

    def run(self) -> Solution:
        with self._budget:
            if self._prover.bound >= DEAD:  # the table holds a dead 2x2, which is tried first
                self._look_for_dead_block(math.inf, math.inf)
            if self._settings.width is not None:
                self._spend_width(int(self._settings.width))
            elif self._settings.time is not None:
                self._spend_time(self._settings.time)
            else:
                until = USUAL_TIME
                self._spend_time(until)
                while self._undecided and until < PATIENCE:
                    self._spend_time(until := min(3.2 * until, PATIENCE))
        return self._snapshot()

    def _spend_width(self, width: int) -> None:
        nodes = max(PROOF_NODES.get(self._settings.method, 0) * width, LEAST_PROOF_NODES)
        if width > 64 * self._beam.SCOUT:  # a shallow or dead board needs no wide beam
            self._scout(math.inf)
            if self._shallow:
                self._prove(math.inf, LEAST_PROOF_NODES)
        if self._open:
            self._accept(self._beam.at_width(self._board, width, self._best))
        self._look_for_dead_block(math.inf, nodes)
        if self._shallow or self._settings.method == "ida":
            self._prove(math.inf, nodes)

    def _spend_time(self, until: float) -> None:
        budget = self._budget

        def after(share: float) -> float:
            return budget.seconds + share * (until - budget.seconds)

        self._scout(until)
        # On a nearly locked board a narrow beam gets nowhere, and cannot pace a wide one.
        width = self._beam.SCOUT
        while self._undecided and not budget.past(until):
            started = budget.seconds
            self._accept(self._beam.at_width(self._board, width, math.inf, until))
            self._look_for_dead_block(min(2 * budget.seconds - started, until), math.inf)
            width = min(3 * width, self._beam.most_width)
        if self._shallow:
            self._prove(after(0.05))
        if until > 0.3:  # something good to show at Ctrl-C, for a fiftieth of the time
            self._widen(after(0.02))
        if self._shallow or self._settings.method == "ida":
            self._widen(after(0.1))
            if self._settings.method == "ida":
                return self._prove(until)
            self._prove(after(0.25))
            if self._best - self._prover.bound < WITHIN_REACH:
                self._prove(after(0.9))
        self._widen(until)

    def _scout(self, until: float) -> None:
        """The narrowest beam. Only a board that defeats it is searched for a dead block."""
        if self._undecided:
            until += self._beam.SCOUTS_GRACE
            self._accept(self._beam.at_width(self._board, self._beam.SCOUT, math.inf, until))
            self._look_for_dead_block(until, LEAST_PROOF_NODES)

    def _widen(self, until: float) -> None:
        if self._open and not self._budget.past(until):
            self._accept(self._beam.by_deadline(self._board, self._best, until))

    def _prove(self, until: float, nodes: float = math.inf) -> None:
        budget, last = self._budget, self._budget.nodes + nodes
        while self._open and budget.nodes < last and not budget.past(until):
            self._accept(self._prover.run(until, last - budget.nodes))

    def _look_for_dead_block(self, until: float, nodes: float) -> None:
        if self._undecided and (proof := self._dead_blocks.run(until, nodes)):
            if not check_proof(self._board, proof):
                raise RuntimeError(f"a wrong proof for {self._board}; please report this")
            self._proof = proof
            self._report()

    def _accept(self, moves: Sequence[Move] | None) -> None:
        if moves is not None and len(moves) < self._best:
            if not self._board.after(moves).is_solved or len(moves) < self._prover.bound:
                raise RuntimeError(f"a wrong solution for {self._board}; please report this")
            self._moves = tuple(moves)
            self._report()

    @property
    def _best(self) -> float:
        return math.inf if self._moves is None else len(self._moves)

    @property
    def _undecided(self) -> bool:
        return self._moves is None and self._proof is None

    @property
    def _open(self) -> bool:
        return self._proof is None and self._prover.bound < self._best

    @property
    def _shallow(self) -> bool:
        return self._settings.method != "beam" and self._best - self._prover.bound <= SHALLOW

    def _snapshot(self) -> Solution:
        budget, bound = self._budget, self._prover.bound
        return Solution(self._board, self._moves, bound, budget.nodes, budget.seconds, self._proof)

    def _report(self) -> None:
        if self._progress:
            self._progress(self._snapshot())


def _beam_for(settings: Settings, budget: Budget) -> LearnedBeam | scored.ScoredBeam:
    heuristic = settings.heuristic
    if heuristic == "learned":
        return LearnedBeam(budget, settings.most_width(LearnedBeam.BYTES_A_BOARD))
    score = scored.users_scorer(heuristic) if callable(heuristic) else scored.handmade
    return scored.ScoredBeam(budget, settings.most_width(scored.ScoredBeam.BYTES_A_BOARD), score)
