"""The solver beside a game. It thinks on another thread, so that no key ever waits for it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from dozen_solver.analysis.review import MOST_MOVES, WIDTH, Review, review_with
from dozen_solver.board import Board, Move
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution
from dozen_solver.solver import solve

from .sitting import Game

PLAN_WIDTH = 2_048
Answer = TypeVar("Answer")


class _DroppedError(Exception):
    """Raised in a search whose question is no longer asked."""


class Coach:
    """Each question returns None until its answer is ready. Ask again, or ``wait``."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1)
        self._questions: dict[str, tuple[object, Future[Any], threading.Event]] = {}
        self._plans: dict[Board, tuple[Move, ...]] = {}

    def par(self, board: Board) -> Solution | None:
        return self._ask("par", board, lambda check: self._plan(board, check))

    def hint(self, board: Board) -> Solution | None:
        return self._ask("hint", board, lambda check: self._plan(board, check))

    def review(self, game: Game) -> Review | None:
        def think(check: Callable[..., None]) -> Review:
            moves, settings = list(game.moves[:MOST_MOVES]), Settings(width=WIDTH, threads=1)
            return review_with(game.start, moves, settings, check, self._plans.get(game.start))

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
        """Never worse than the rest of an earlier plan, so that following hints always wins."""
        found = solve(board, width=PLAN_WIDTH, threads=1, progress=check)
        earlier = self._plans.get(board)
        if earlier is not None and (found.moves is None or len(earlier) <= len(found.moves)):
            return Solution(board, earlier, found.lower_bound, found.nodes, found.seconds)
        for done, move in enumerate(moves := found.moves or ()):
            if board not in self._plans or len(self._plans[board]) > len(moves) - done:
                self._plans[board] = moves[done:]
            board = board.after(move)
        return found
