"""The solver beside a game. It thinks on another thread, so that no key ever waits for it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, TypeVar

from dozen_solver.analysis.review import MOST_MOVES, WIDTH, Advice, Review, review_with
from dozen_solver.board import Board
from dozen_solver.explanation import positions_of
from dozen_solver.pencil.method import worked
from dozen_solver.rings import tightest_ring
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution
from dozen_solver.solver import solve
from solver_common.words import counted

from .state import Game

PLAN_WIDTH = 2_048
Answer = TypeVar("Answer")


class _DroppedError(Exception):
    """Raised in a search whose question is no longer asked."""


class Coach:
    """Par, hints and reviews, which agree because they all draw on one ``Advice``.

    Each returns None until its answer is ready. Ask again, or ``wait``.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1)
        self._questions: dict[str, tuple[object, Future[Any], threading.Event]] = {}
        self._advice = Advice()
        self._by_pencil: dict[Board, str] = {}

    def par(self, board: Board) -> Solution | None:
        return self._ask("par", board, lambda check: self._plan(board, check))

    def hint(self, board: Board) -> Solution | None:
        return self._ask("hint", board, lambda check: self._plan(board, check))

    def pencil_hint(self, board: Board) -> str:
        """The method's next move and its working, at once. A player who follows it keeps to it."""
        if board not in self._by_pencil and (paper := worked(board, not tightest_ring(board))):
            self._by_pencil = {}
            for at, position in enumerate(positions_of(board, paper.moves)[:-1]):
                (stage, purpose), left = paper.reasons[at], counted(len(paper.moves) - at, "move")
                self._by_pencil[position] = (
                    f"{paper.moves[at]} {purpose}.\n{paper.workings[at]}\n"
                    f"This is the {stage} stage. The method finishes in {left}."
                )
        return self._by_pencil.get(board, "the method is stuck here. Press ? to ask the solver.")

    def review(self, game: Game) -> Review | None:
        def think(check: Callable[..., None]) -> Review:
            moves, settings = list(game.moves[:MOST_MOVES]), Settings(width=WIDTH, threads=1)
            return review_with(game.start, moves, settings, check, advice=self._advice)

        return self._ask("review", game, think)

    def drop(self, topic: str) -> None:
        if topic in self._questions:
            self._questions.pop(topic)[2].set()

    def wait(self) -> None:
        wait([future for _, future, _ in self._questions.values()])

    def close(self) -> None:
        for topic in list(self._questions):
            self.drop(topic)
        self._pool.shutdown(cancel_futures=True)

    def _ask(
        self, topic: str, subject: object, think: Callable[[Callable[..., None]], Answer]
    ) -> Answer | None:
        if topic not in self._questions or self._questions[topic][0] != subject:
            self.drop(topic)
            dropped = threading.Event()

            def check(*_: object) -> None:
                if dropped.is_set():
                    raise _DroppedError

            self._questions[topic] = subject, self._pool.submit(think, check), dropped
        future: Future[Answer] = self._questions[topic][1]
        return future.result() if future.done() else None

    def _plan(self, board: Board, check: Callable[..., None]) -> Solution:
        found = solve(board, width=PLAN_WIDTH, threads=1, progress=check)
        return replace(found, moves=self._advice.adopt(board, found.moves))
