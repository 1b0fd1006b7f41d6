"""Dozen as a task set, for testing and training language models."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import river_solver
from dozen_solver.analysis.selection import MOST_OPTIMAL, walk
from dozen_solver.board import Board, Move
from dozen_solver.deals import DEAL_KINDS, DealKind, SplitMix, deal_stream
from dozen_solver.errors import InputError
from dozen_solver.grading.verdict import mark
from dozen_solver.notation.display import board_text
from dozen_solver.solver import solve
from solver_common.replies import ANSWER_RULE, Mark
from solver_common.tasks import PILES, Facts, Task, TaskSet, is_in_pile
from solver_common.words import whole_number

__all__ = ["Tasks", "score_answer"]

USUAL_OPTIMAL = 4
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
        self._optimal = whole_number("optimal", optimal, 1, MOST_OPTIMAL, InputError)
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
    def puzzle_of(text: str) -> Board:
        return Board.parse(text)

    @classmethod
    def _judge(cls, reply: object, facts: Facts) -> Mark:
        best = None if facts.best is None else int(facts.best)
        return mark(cls.puzzle_of(facts.puzzle), reply, best, facts.proved)

    @classmethod
    def grade(cls, answer: object, entry: Mapping[str, Any]) -> Mark:
        """The score of a reply to an entry of either puzzle, with its verdict and the reason."""
        task_set = task_set_of(entry)
        return task_set.mark(answer, task_set.facts_of(entry))


def score_answer(answer: object, entry: Mapping[str, Any]) -> float:
    """The score from 0 to 1 of a reply to a task of either puzzle, or to a generated puzzle.

    ``answer`` is a model's whole reply or the bare answer, as text, chat messages or None.
    """
    return Tasks.score_answer(answer, entry)


def task_set_of(entry: Mapping[str, Any]) -> type[TaskSet]:
    if "definition" in entry:
        return river_solver.Tasks
    if not isinstance(metadata := entry.get("metadata"), Mapping):
        raise InputError("there is no 'metadata' or 'definition', so this is not a task")
    for task_set in (Tasks, river_solver.Tasks):
        if metadata.get("source_dataset") == task_set.DATASET:
            return task_set
    raise InputError("'source_dataset' must be dozen or river")


def _task(
    board: Board, moves: Sequence[Move] | None, family: str, difficulty: str, proved: bool
) -> Task:
    question = QUESTION.format(board=board_text(board), closing=ANSWER_RULE)
    facts = Facts(family, difficulty, str(board), moves is not None, len(moves or ()), proved)
    return Task(question, "impossible" if moves is None else " ".join(map(str, moves)), facts)
