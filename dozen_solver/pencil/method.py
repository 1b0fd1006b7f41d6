"""The three stages in order, and the replay that checks them."""

import contextlib
import time

from dozen_solver.board import TARGET, Board
from dozen_solver.errors import IllegalMoveError
from dozen_solver.proofs.check import check_proof
from dozen_solver.proofs.dead_blocks import proof_by_ring
from dozen_solver.rings import tightest_ring
from dozen_solver.solution import Solution

from .level import level
from .match import match
from .paper import FIVE, Paper, StuckError
from .shrink import shrink
from .sure import MOST_MOVES, solve_surely


def solve_by_pencil(board: Board) -> Solution:
    """Follow the method. Only a tight board can defeat it, and its status is then ``unknown``."""
    started, ring = time.perf_counter(), tightest_ring(board)
    proof = proof_by_ring(board, ring) if ring and ring.is_dead else None
    paper = None if proof else worked(board, is_loose=ring is None)
    if (paper and not _solves(board, paper)) or (proof and not check_proof(board, proof)):
        raise RuntimeError(f"a wrong pencil verdict for {board}; please report this")
    moves, reasons = (tuple(paper.moves), tuple(paper.reasons)) if paper else (None, None)
    seconds = time.perf_counter() - started
    return Solution(board, moves, _lower_bound(board), 0, seconds, proof, reasons)


def worked(board: Board, is_loose: bool) -> Paper | None:
    # Rules 1 to 10 cannot loop. Shrinking and rule 9 divide each row at most once, each match
    # brings a row into step, and each loosening lowers the board's sorted distances from 50.
    papers = []
    with contextlib.suppress(StuckError):
        shrink(paper := Paper(board))
        match(paper)
        level(paper)
        papers.append(paper)
    if is_loose and (not papers or len(paper.moves) > MOST_MOVES):
        solve_surely(paper := Paper(board))
        papers.append(paper)
    return min(papers, key=lambda paper: len(paper.moves), default=None)


def _solves(board: Board, paper: Paper) -> bool:
    try:
        return board.after(paper.moves).is_solved
    except IllegalMoveError:
        return False


def _lower_bound(board: Board) -> int:
    """No move touches two cells of a diagonal, so each that is not 12 needs a move of its own."""
    rows = board.rows
    return max(sum(rows[at][(at + shift) % 5] != TARGET for at in FIVE) for shift in FIVE)
