"""Dozen as a task set, for testing and training language models."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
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
from solver_common.tasks import Difficulty, Facts, Split, Task, TaskSet, span
from solver_common.words import missing_extra

USUAL_OPTIMAL = 4
PAR_WIDTHS = (256, 4096, 65_536)
"""The first of these beams that reaches a verdict sets par."""
MOST_CROWDED, KEPT_DISTINCT = 4, 1000
"""Up to so many moves from the goal, chance would soon repeat a puzzle. One move has only 26."""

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
        optimal: boards that are proved to need exactly this many moves, from 1 to 16, or a range
            such as "3-6", whose lengths take turns. With neither difficulty given, it is 4.
        deal: whole deals of this kind. The solver's solution is par.
        split: "train" and "test" share no board, whatever the seeds and the symmetries.
    """

    DATASET = "dozen"
    ERROR = InputError
    PATIENCE = 2000
    puzzle_of = staticmethod(Board.parse)

    def __init__(
        self,
        count: int = 100,
        seed: int = 0,
        *,
        optimal: Difficulty | None = None,
        deal: DealKind | None = None,
        split: Split = "test",
    ) -> None:
        if deal is not None and optimal is not None:
            raise InputError("give optimal or deal, not both")
        if deal is not None and deal not in DEAL_KINDS:
            raise InputError(f"the deal must be one of {', '.join(DEAL_KINDS)}, not {deal!r}")
        self._deal = deal
        optimal = USUAL_OPTIMAL if optimal is None else optimal
        super().__init__(count, seed, split, span("optimal", optimal, 1, MOST_OPTIMAL, InputError))

    def _settings(self, level: int) -> str:
        return self._deal or f"optimal{level}"

    def _kept_distinct(self, level: int) -> int:
        return KEPT_DISTINCT if level <= MOST_CROWDED and not self._deal else 0

    def _task(self, level: int, index: int, is_free: Callable[[str], bool]) -> Task:
        name = f"{self._name(level)}-{index}"
        seed = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8])
        if not (deal := self._deal):
            board, moves = walk(SplitMix(seed), level, lambda end: is_free(_form(end)))
            return _task(board, moves, "walk", f"optimal={level}", proved=True)
        board = next(each for each in deal_stream(seed=seed, kind=deal) if is_free(_form(each)))
        for width in PAR_WIDTHS:
            solution = solve(board, width=width, method="beam")
            if solution.status != "unknown":
                proved = solution.optimal or solution.moves is None
                return _task(board, solution.moves, deal, f"deal={deal}", proved)
        raise InputError(f"the solver has no verdict on {name}; use another seed")

    @classmethod
    def _judge(cls, reply: object, facts: Facts) -> Mark:
        best = None if facts.best is None else int(facts.best)
        return mark(cls.puzzle_of(facts.puzzle), reply, best, facts.proved)

    @classmethod
    def grade(cls, answer: object, entry: Mapping[str, Any]) -> Mark:
        """The score of a reply to an entry of either puzzle, with its verdict and the reason."""
        task_set = task_set_of(entry)
        return task_set.mark(answer, task_set.facts_of(entry))


score_answer = Tasks.score_answer


def register_reasoning_gym() -> None:
    """Give reasoning-gym the data sets "dozen" and "river". A second call does nothing."""
    if not find_spec("reasoning_gym"):
        raise ImportError(missing_extra("reasoning-gym", "gym"))
    import_module("dozen_solver.tasks.for_gym")  # it needs this module, and takes seconds to load


def task_set_of(entry: Mapping[str, Any]) -> type[TaskSet]:
    if "definition" in entry:
        return river_solver.Tasks
    metadata = entry.get("metadata")
    for task_set in (Tasks, river_solver.Tasks):
        if isinstance(metadata, Mapping) and metadata.get("source_dataset") == task_set.DATASET:
            return task_set
    raise InputError("there is no 'metadata' of a dozen or river task, and no 'definition'")


def _task(
    board: Board, moves: Sequence[Move] | None, family: str, difficulty: str, proved: bool
) -> Task:
    question = QUESTION.format(board=board_text(board), closing=ANSWER_RULE)
    facts = Facts(family, difficulty, str(board), moves is not None, len(moves or ()), proved)
    answer = "impossible" if moves is None else " ".join(map(str, moves))
    return Task(question, answer, facts, _form(board))


def _form(board: Board) -> str:
    return str(board.canonical())
