"""How one budget is shared among the beam, IDA* and the search for a dead block.

The beam finds solutions, and IDA* raises the lower bound. The *gap* lies between the two, and the
search ends early when it closes. Every search starts with a *scout*, the narrowest beam. The test
of rings settles whether a board can be solved, unless it is tight. Only then is it searched for a
dead block, and for *openings* that make it loose, from each of which the beam goes on.
"""

import math
from collections.abc import Callable, Sequence

from .beam import scored
from .beam.handmade import handmade
from .beam.learned import LearnedBeam
from .beam.unlock import Openings
from .board import Board, Move
from .pencil import solve_by_pencil
from .proofs.bounds import lower_bound
from .proofs.check import check_proof
from .proofs.dead_blocks import DeadBlockSearch, proof_by_ring
from .proofs.ida import Prover
from .proofs.pattern_store import database_for
from .rings import tightest_ring
from .runtime.budget import Budget
from .runtime.machine import usable_threads
from .settings import PATIENCE, USUAL_TIME, Settings
from .solution import DeadBlock, Solution
from .startup import prepare_openings, prepare_proofs

CLAIM = 60
"""With no budget, the search goes on while it has no solution of under so many moves."""
SHALLOW_GAP = 9
"""``auto`` tries for a proof only if the gap is at most this."""
CLOSING_GAP = 2
"""Each move of the gap multiplies a proof's cost by about 40. Only this one gets most time."""

# Under a time, the stages run in this order. Each takes its share of the time that is then left,
# and a last beam takes all the rest.
OPENINGS_SHARE = 0.4
QUICK_PROOF_SHARE = 0.05
PREVIEW_BEAM_SHARE = 0.02  # something good to show at Ctrl-C
BEAM_BEFORE_PROOF_SHARE = 0.1  # a shorter solution spares IDA* its largest iterations
PROOF_SHARE = 0.25
CLOSING_PROOF_SHARE = 0.9

PREVIEW_ABOVE = 0.3
"""Seconds. Nobody interrupts a shorter search, so it has no preview."""
WIDTH_GROWTH = 3
"""While there is no verdict, each beam is this many times wider than the last."""
TIME_GROWTH = 3.2
"""While a search with no budget goes on, each deadline is this many times later than the last."""
FIRST_TURN, TURN_GROWTH = 0.01, 5
"""The seconds of the first turn of ``ida``, and how many times longer each is than the last."""

# Under a width, effort is counted in nodes, so that the result is repeatable.
PROOF_NODES = {"beam": 0, "auto": 300, "ida": 3_000}
"""The proofs' nodes for each unit of width. Those of ``auto`` cost about as much as the beam."""
LEAST_PROOF_NODES = 50_000
SCOUTED_STATES = 200
"""The states of blocks that are listed as soon as the scout fails. That finds most dead blocks."""
SCOUT_ABOVE = 64
"""A scout is worth its cost only before a beam that is over this many times wider."""


class Search:
    """One call of ``solve``: all that is known about the board so far, and what to try next."""

    def __init__(
        self, board: Board, settings: Settings, progress: Callable[[Solution], None] | None
    ) -> None:
        self._board, self._settings, self._progress = board, settings, progress
        bound = lower_bound(board, database_for(board))  # before the clock starts: it may load
        self._budget = budget = Budget(usable_threads(settings.threads), self._report)
        self._beam = _beam_for(settings, budget)
        self._moves: tuple[Move, ...] | None = () if board.is_solved else None
        self._proof: DeadBlock | None = None
        # Which of several shortest solutions is met first must not depend on the threads.
        threads = budget.threads if settings.width is None else 1
        self._prover = Prover(board, bound, budget, threads)
        self._ring = tightest_ring(board)
        self._dead_blocks = DeadBlockSearch(board, budget)
        self._openings = Openings(board, budget, settings.megabytes)

    def run(self) -> Solution:
        with self._budget:
            if self._ring and self._ring.is_dead:
                self._accept_proof(proof_by_ring(self._board, self._ring))
            if self._settings.width is not None:
                self._spend_width(int(self._settings.width))
            elif self._settings.time is not None:
                self._spend_time(self._settings.time)
            else:
                self._spend_usual_time()
            self._fall_back()
        return self._snapshot()

    def run_to_verdict(self) -> Solution:
        """Stop at the first solution, however long, or at a proof that there is none."""
        with self._budget:
            self._reach_verdict(PATIENCE)
        return self._snapshot()

    def _spend_width(self, width: int) -> None:
        nodes = max(PROOF_NODES[self._settings.method] * width, LEAST_PROOF_NODES)
        if width > SCOUT_ABOVE * self._beam.SCOUT:  # a shallow or dead board needs no wide beam
            self._scout(math.inf)
            if self._shallow:
                self._prove(math.inf, LEAST_PROOF_NODES)
        self._unlock(width, math.inf)
        self._run_beams(width, math.inf)
        self._look_for_dead_block(math.inf, LEAST_PROOF_NODES + width)
        if self._shallow or self._settings.method == "ida":
            self._prove(math.inf, nodes)

    def _spend_usual_time(self) -> None:
        until = USUAL_TIME
        self._spend_time(until)
        while until < PATIENCE and (self._undecided or self._misses_claim):
            until = min(TIME_GROWTH * until, PATIENCE)
            self._spend_time(until)

    def _spend_time(self, until: float) -> None:
        self._reach_verdict(until)
        if self._needs_openings:
            self._load(prepare_openings)
            self._openings.by_deadline(self._deadline(OPENINGS_SHARE, until))
        if self._settings.method == "ida":
            self._prove_in_turns(until)
            return
        if self._shallow:
            self._prove(self._deadline(QUICK_PROOF_SHARE, until))
        if until > PREVIEW_ABOVE:
            self._shorten(self._deadline(PREVIEW_BEAM_SHARE, until))
        if self._shallow:
            self._try_to_close_gap(until)
        self._shorten(until)

    def _reach_verdict(self, until: float) -> None:
        """Find any solution or a dead block, giving the two searches equal time in turn."""
        self._scout(until)
        # On a nearly locked board a narrow beam gets nowhere, and cannot pace a wide one.
        budget, width = self._budget, self._beam.SCOUT
        while self._undecided and not budget.past(until):
            started = budget.seconds
            self._unlock(width, until)
            self._run_beams(width, until)
            beam_seconds = budget.seconds - started
            self._look_for_dead_block(min(budget.seconds + beam_seconds, until), math.inf)
            width = min(WIDTH_GROWTH * width, self._beam.most_width)

    def _prove_in_turns(self, until: float) -> None:
        """Beams get a share of each turn. A share of the whole time would delay easy proofs."""
        turn = FIRST_TURN
        while self._open and not self._budget.past(until):
            end = min(self._budget.seconds + turn, until)
            self._shorten(self._deadline(BEAM_BEFORE_PROOF_SHARE, end))
            self._prove(end)
            turn *= TURN_GROWTH

    def _try_to_close_gap(self, until: float) -> None:
        self._shorten(self._deadline(BEAM_BEFORE_PROOF_SHARE, until))
        self._prove(self._deadline(PROOF_SHARE, until))
        if self._gap <= CLOSING_GAP:
            self._prove(self._deadline(CLOSING_PROOF_SHARE, until))

    def _deadline(self, share: float, until: float) -> float:
        """When ``share`` of the time from now to ``until`` will have gone."""
        now = self._budget.seconds
        return now + share * (until - now)

    def _scout(self, until: float) -> None:
        if self._undecided:
            until += self._beam.SCOUTS_GRACE
            self._accept(self._beam.at_width(self._board, self._beam.SCOUT, math.inf, until))
            self._look_for_dead_block(until, SCOUTED_STATES)

    def _shorten(self, until: float) -> None:
        """Look for a shorter solution with the widest beam that ends in time."""
        for done, opening in enumerate(self._starts):
            if self._open and not self._budget.past(until):
                deadline = self._deadline(1 / (len(self._starts) - done), until)
                start, below = self._board.after(opening), self._best - len(opening)
                self._accept(self._beam.by_deadline(start, below, deadline), opening)

    def _run_beams(self, width: int, until: float) -> None:
        for opening in self._starts:
            if self._open:
                start, below = self._board.after(opening), self._best - len(opening)
                self._accept(self._beam.at_width(start, width, below, until), opening)

    def _unlock(self, width: int, until: float) -> None:
        if self._needs_openings:
            self._load(prepare_openings)
            self._openings.at_width(width, until)

    def _fall_back(self) -> None:
        """A loose board has a solution, even if the budget was too small for the beam."""
        if self._undecided and self._is_learned:
            for opening in self._starts:
                self._accept(solve_by_pencil(self._board.after(opening)).moves, opening)

    def _prove(self, until: float, nodes: float = math.inf) -> None:
        budget, last = self._budget, self._budget.nodes + nodes
        while self._open and budget.nodes < last and not budget.past(until):
            self._load(prepare_proofs)
            self._accept(self._prover.run(until, last - budget.nodes))

    def _look_for_dead_block(self, until: float, nodes: float) -> None:
        if self._ring and self._undecided and (proof := self._dead_blocks.run(until, nodes)):
            self._accept_proof(proof)

    def _load(self, prepare: Callable[[], None]) -> None:
        with self._budget.paused():
            prepare()

    def _accept_proof(self, proof: DeadBlock) -> None:
        if not check_proof(self._board, proof):
            raise RuntimeError(f"a wrong proof for {self._board}; please report this")
        self._proof = proof
        self._report()

    def _accept(self, rest: Sequence[Move] | None, opening: Sequence[Move] = ()) -> None:
        if rest is not None and len(moves := (*opening, *rest)) < self._best:
            if not self._board.after(moves).is_solved or len(moves) < self._prover.bound:
                raise RuntimeError(f"a wrong solution for {self._board}; please report this")
            self._moves = moves
            self._report()

    @property
    def _best(self) -> float:
        return math.inf if self._moves is None else len(self._moves)

    @property
    def _gap(self) -> float:
        return self._best - self._prover.bound

    @property
    def _undecided(self) -> bool:
        return self._moves is None and self._proof is None

    @property
    def _open(self) -> bool:
        """Whether a solution, or a shorter one, may still exist."""
        return self._proof is None and self._gap > 0

    @property
    def _misses_claim(self) -> bool:
        return self._is_learned and self._open and self._best >= CLAIM

    @property
    def _starts(self) -> list[list[Move]]:
        """The moves after which a beam starts: each opening, and none."""
        return [*self._openings.best, []]

    @property
    def _needs_openings(self) -> bool:
        """Any heuristic but the network is left to show what it can do by itself."""
        return self._ring is not None and self._open and self._is_learned

    @property
    def _is_learned(self) -> bool:
        return self._settings.heuristic == "learned"

    @property
    def _shallow(self) -> bool:
        return self._settings.method != "beam" and self._gap <= SHALLOW_GAP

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
    score = scored.users_scorer(heuristic) if callable(heuristic) else handmade
    return scored.ScoredBeam(budget, settings.most_width(scored.ScoredBeam.BYTES_A_BOARD), score)
