"""Dozen as a task set, for testing and training language models."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from dozen_solver.board import Board, Move
from dozen_solver.deals import DEAL_KINDS, DealKind, SplitMix, deal_stream
from dozen_solver.errors import InputError
from dozen_solver.grading.verdict import judge
from dozen_solver.notation.display import board_text
from dozen_solver.solver import solve
from solver_common.tasks import (
    CLOSING_REQUEST,
    PILES,
    Facts,
    Grade,
    Mark,
    Task,
    TaskSet,
    is_in_pile,
)

from .walks import walk

__all__ = ["Tasks"]

USUAL_OPTIMAL, MOST_OPTIMAL = 4, 16
PAR_WIDTHS = (256, 4096, 65_536)
"""The first of these beams that reaches a verdict sets par."""

PILES_AT_ONE_MOVE = 11
"""Only 290 boards are one move from the goal, which is too few for the usual number of piles."""
HANDS = {1: 15, 2: 200, 3: 1000, 4: 1000}
"""Near the goal, chance would soon repeat a board. There, each so many tasks are kept distinct."""

QUESTION = """\
Dozen is played on a board of 5 by 5 whole numbers. The columns are A to E from left to right, and \
the rows are F to J from top to bottom.
A move picks one row or column, an operation (+, -, * or /) and a digit from 1 to 9, and applies \
that operation with that digit to all five cells of the row or column. It is legal only if all \
five results are whole numbers from 1 to 99.
Make all 25 cells equal 12, in as few moves as you can.

{board}

Write each move as its letter, its operation and its digit: G+7 adds 7 to row G, and D/4 divides \
column D by 4. Give the moves in order, with spaces between. {closing}"""

_GRADES: dict[str, Grade] = {
    "solved": "valid",
    "unsolvable": "optimal",
    "unfinished": "unfinished",
    "illegal": "illegal",
    "wrongly_impossible": "wrongly_impossible",
    "unreadable": "unreadable",
}


class Tasks(TaskSet):
    """Seeded Dozen boards as questions. Give one of the two difficulties.

    Args:
        count: the number of tasks. A larger count only adds to them.
        optimal: boards that are proved to need exactly this many moves, from 1 to 16.
            With neither difficulty given, it is 4.
        deal: the boards of ``deal(seed=seed, kind=deal)``. The solver's solution is par.
    """

    DATASET = "dozen"
    ERROR = InputError

    def __init__(
        self,
        count: int = 100,
        seed: int = 0,
        *,
        optimal: int | None = None,
        deal: DealKind | None = None,
    ) -> None:
        if deal is not None and optimal is not None:
            raise InputError("give optimal or deal, not both")
        if deal is not None and deal not in DEAL_KINDS:
            raise InputError(f"the deal must be one of {', '.join(DEAL_KINDS)}, not {deal!r}")
        self._deal = deal
        optimal = USUAL_OPTIMAL if optimal is None else optimal
        self._optimal = self._whole("optimal", optimal, 1, MOST_OPTIMAL)
        self._hand: dict[int, tuple[Board, list[Move]]] = {}
        super().__init__(count, seed, deal or f"optimal{self._optimal}")

    def _task(self, index: int) -> Task:
        if self._deal:
            return self._dealt_task(self._deal, index)
        board, moves = self._walked_board(index)
        return _task(board, moves, "walk", f"optimal={self._optimal}", proved=True)

    def _dealt_task(self, deal: DealKind, index: int) -> Task:
        board = next(deal_stream(seed=self.seed, kind=deal, start=index))
        for width in PAR_WIDTHS:
            solution = solve(board, width=width, method="beam")
            if solution.status != "unknown":
                proved = solution.optimal or solution.moves is None
                return _task(board, solution.moves, deal, f"deal={deal}", proved)
        raise InputError(f"the solver has no verdict on {self.name}-{index}; use another seed")

    def _walked_board(self, index: int) -> tuple[Board, list[Move]]:
        """A task avoids the boards of those before it in its hand, so they are made first."""
        first = index - index % HANDS.get(self._optimal, 1)
        hand = self._hand if first in self._hand else {}
        self._hand = hand
        if index not in hand:
            taken: set[tuple[int, ...]] = set()
            for place in range(first, index + 1):
                if place not in hand:
                    hand[place] = self._walk(place, taken)
                taken.add(hand[place][0].cells)
        return hand[index]

    def _walk(self, index: int, taken: set[tuple[int, ...]]) -> tuple[Board, list[Move]]:
        piles = PILES_AT_ONE_MOVE if self._optimal == 1 else PILES

        def is_free(board: Board) -> bool:
            return is_in_pile(bytes(board.cells), self.seed, piles) and board.cells not in taken

        digest = hashlib.sha256(f"{self.name}-{index}".encode()).digest()
        return walk(SplitMix(int.from_bytes(digest[:8])), self._optimal, is_free)

    @staticmethod
    def _puzzle(text: str) -> Board:
        return Board.parse(text)

    @classmethod
    def _judge(cls, reply: object, facts: Facts) -> Mark:
        board = cls._puzzle(facts.puzzle)
        verdict = judge(board, reply, lambda _: "solved" if facts.solvable else "unsolvable")
        grade = _GRADES[verdict.verdict]
        if verdict.moves is None:
            read = None if grade == "unreadable" else "impossible"
            return Mark(grade, verdict.reason, read=read)
        if grade == "valid" and facts.proved and verdict.length == facts.best_cost:
            grade = "optimal"
        cost = None if grade == "illegal" else verdict.length
        return Mark(grade, verdict.reason, cost, _written(verdict.moves))


def _task(
    board: Board, moves: Sequence[Move] | None, family: str, difficulty: str, proved: bool
) -> Task:
    question = QUESTION.format(board=board_text(board), closing=CLOSING_REQUEST)
    facts = Facts(family, difficulty, str(board), moves is not None, len(moves or ()), proved)
    return Task(question, "impossible" if moves is None else _written(moves), facts)


def _written(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
