"""Where a player lost ground, and what the solver would have played."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from dozen_solver.board import GOAL, Board, BoardLike, Move, as_board, as_moves
from dozen_solver.errors import InputError
from dozen_solver.explanation import positions_of
from dozen_solver.settings import Settings
from dozen_solver.solver import solve_with

from .mistakes import Plan, purposeful, solves, why_worse

MOST_MOVES = 1_000
WIDTH = 256


class Advice:
    """What a player has been told: one plan for each position, which never changes.

    The rest of a plan is always the plan of the next position. So the plans form a tree with the
    goal at its root, and to follow them from anywhere is to reach it in the moves promised.
    """

    def __init__(self) -> None:
        self._plans: dict[Board, Plan] = {GOAL: ()}

    def plan(self, board: Board) -> Plan | None:
        return self._plans.get(board)

    def adopt(self, board: Board, found: Plan | None) -> Plan | None:
        """The board's plan. If it has none yet, the shortest way that is known becomes it."""
        onward = ((move, self.plan(board.after(move))) for move in board.legal_moves())
        ways = [(move, *plan) for move, plan in onward if plan is not None]
        way = purposeful(board, min([*ways, found] if found else ways, key=len, default=()))
        boards = positions_of(board, way)
        for at in reversed(range(len(way))):
            self._plans.setdefault(boards[at], (way[at], *self._plans[boards[at + 1]]))
        return self.plan(board)


class Turn(NamedTuple):
    """One move of a game, beside the solver's best from the boards before and after it."""

    number: int
    played: Move
    before: int | None
    """None where the solver has no solution."""
    after: int | None
    best: Move | None
    proved: bool
    """Whether ``before`` and ``after`` are both proved shortest. If not, they are estimates."""
    why: str = ""
    """For a move that lost ground: what it spoils, and what the solver's move achieves."""

    @property
    def lost(self) -> int:
        """0 for a move as good as the solver's, 1 for a wasted move, 2 for a step back."""
        if self.before is None or self.after is None:
            return 0
        return max(0, 1 + self.after - self.before)

    @property
    def note(self) -> str:
        """The loss and its reason, or nothing."""
        if not self.lost:
            return ""
        known = "proved: the shortest" if self.proved else "estimated: the solver's"
        return (
            f"Move {self.number}, {self.played}, lost {self.lost} against {self.best or 'stopping'}"
            f" ({known} way takes {self.before} before it and {self.after} after). {self.why}"
        )


@dataclass(frozen=True)
class Review:
    board: Board
    turns: tuple[Turn, ...]
    par: int | None
    """The solver's best from the first board."""
    solved: bool

    @property
    def lost(self) -> int:
        return sum(turn.lost for turn in self.turns)

    def to_dict(self) -> dict[str, Any]:
        turns = [
            turn._asdict()
            | {"played": str(turn.played), "best": turn.best and str(turn.best), "lost": turn.lost}
            for turn in self.turns
        ]
        return {"solved": self.solved, "par": self.par, "lost": self.lost, "turns": turns}

    @property
    def summary(self) -> str:
        if self.par is None:
            return "The solver has no solution to compare the game with."
        if not self.lost:
            return "No ground lost: every move was as good as the solver's."
        slips = sum(turn.lost > 0 for turn in self.turns)
        proved = sum(turn.lost for turn in self.turns if turn.proved)
        return (
            f"Ground lost: {self.lost}, on {slips} of {len(self.turns)} moves.\n"
            f"Of that, {proved} is proved and {self.lost - proved} estimated."
        )

    def __str__(self) -> str:
        notes = (textwrap.fill(turn.note, 79) for turn in self.turns)
        return "\n\n".join([self.summary, *filter(None, notes)])


def review(
    board: BoardLike,
    moves: str | Iterable[Move | str],
    *,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Solve every position of a game. ``progress`` gets the positions done and their number.

    Raises:
        InputError: a move is illegal, or there are over 1,000.
    """
    return review_with(as_board(board), as_moves(moves), Settings(width=WIDTH), progress)


def reviewed_positions(board: Board, moves: list[Move]) -> list[Board]:
    if len(moves) > MOST_MOVES:
        raise InputError(f"a review takes up to {MOST_MOVES:,} moves, not {len(moves):,}")
    return positions_of(board, moves)


def review_with(
    board: Board,
    moves: list[Move],
    settings: Settings,
    progress: Callable[[int, int], None] | None = None,
    known: Plan | None = None,
    advice: Advice | None = None,
) -> Review:
    """A review with these settings.

    Args:
        known: a solution of the first board, to use unless a shorter one is found.
        advice: what the player has been told. The review keeps to it, and adds to it.
    """
    boards, advice = reviewed_positions(board, moves), advice or Advice()
    found, bounds = [], []
    for at, position in enumerate(boards):  # a plan serves the next position too
        tick = (lambda _, at=at: progress(at, len(boards))) if progress else None
        solution = solve_with(position, settings, tick)
        ways = (way for way in (known, solution.moves) if way is not None)
        found.append(plan := advice.plan(position) or min(ways, key=len, default=None))
        bounds.append(solution.lower_bound)
        known = _after(moves[at], plan, boards[at + 1]) if plan and at < len(moves) else None
    # From the end, so that each plan is adopted in time to serve the position before it.
    plans = [advice.adopt(boards[at], found[at]) for at in reversed(range(len(boards)))][::-1]
    lengths = [None if plan is None else len(plan) for plan in plans]
    turns = []
    for at, move in enumerate(moves):
        best, onward = plans[at] or (), plans[at + 1] or ()
        proved = lengths[at : at + 2] == bounds[at : at + 2]
        turn = Turn(at + 1, move, lengths[at], lengths[at + 1], best[0] if best else None, proved)
        why = why_worse(boards[: at + 1], move, best, onward) if turn.lost else ""
        turns.append(turn._replace(why=why))
    return Review(board, tuple(turns), lengths[0], boards[-1].is_solved)


def _after(move: Move, plan: Plan, board: Board) -> Plan:
    """A solution of ``board``, which ``move`` made from the board that ``plan`` solves."""
    shorter = [(*plan[:at], *plan[at + 1 :]) for at, other in enumerate(plan) if other == move]
    return next((one for one in (*shorter, plan) if solves(board, one)), (move.inverse, *plan))
