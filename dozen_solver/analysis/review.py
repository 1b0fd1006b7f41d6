"""Where a player lost ground, and what the solver would have played."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from dozen_solver.board import GOAL, Board, BoardLike, Move, as_board, as_moves
from dozen_solver.errors import IllegalMoveError, InputError
from dozen_solver.explanation import positions_of
from dozen_solver.settings import Settings
from dozen_solver.solver import solve_with

MOST_MOVES = 1_000
WIDTH = 256

Plan = tuple[Move, ...]


class Advice:
    """What a player has been told: one plan for each position, which never changes.

    The rest of a plan is always the plan of the next position. So the plans form a tree with the
    goal at its root, and to follow them from anywhere is to reach it in the moves promised.
    """

    def __init__(self) -> None:
        self._plans: dict[Board, Plan] = {GOAL: ()}

    def plan(self, board: Board) -> Plan | None:
        return self._plans.get(board)

    def adopt(self, board: Board, solution: Plan) -> Plan:
        """The plan for this board: the solution, as far as the first position that has one."""
        boards = positions_of(board, solution)
        for at in reversed(range(len(solution))):
            self._plans.setdefault(boards[at], (solution[at], *self._plans[boards[at + 1]]))
        return self._plans[board]

    def nearby(self, board: Board) -> list[Plan]:
        """The solutions that start with one move to a position that has a plan."""
        onward = ((move, self.plan(board.after(move))) for move in board.legal_moves())
        return [(move, *plan) for move, plan in onward if plan is not None]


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

    @property
    def lost(self) -> int:
        """0 for a move as good as the solver's, 1 for a wasted move, 2 for a step back."""
        if self.before is None or self.after is None:
            return 0
        return max(0, 1 + self.after - self.before)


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

    def lines(self, most: int = MOST_MOVES) -> list[str]:
        """A summary and a table of the ``most`` costly moves."""
        if self.par is None:
            return ["The solver has no solution to compare the game with."]
        slips = sorted((turn for turn in self.turns if turn.lost), key=lambda turn: -turn.lost)
        if not slips:
            return ["No ground lost: every move was as good as the solver's."]
        lines = [f"Ground lost: {self.lost}, on {len(slips)} of {len(self.turns)} moves."]
        if len(slips) > most:
            lines[0] += f" The worst {most}:"
        lines.append("  move  played  solver  moves to go  lost")
        return lines + [
            f"  {t.number:4}  {t.played!s:6}  {t.best or 'stop'!s:6}  {t.before:4} -> {t.after:<3}"
            f"  {t.lost:4}  {'proved' if t.proved else 'estimated'}"
            for t in sorted(slips[:most])
        ]

    def __str__(self) -> str:
        return "\n".join(self.lines())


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
    boards = reviewed_positions(board, moves)
    plans: list[Plan | None] = []
    bounds = []
    for done, position in enumerate(boards):
        tick = (lambda _, done=done: progress(done, len(boards))) if progress else None
        solution = solve_with(position, settings, tick)
        plans.append(solution.moves)
        bounds.append(solution.lower_bound)
    if known is not None and (plans[0] is None or len(known) < len(plans[0])):
        plans[0] = known
    plans = _shared(boards, moves, plans, advice or Advice())
    if advice:
        plans = _adopted(boards, plans, advice)
    lengths = [None if plan is None else len(plan) for plan in plans]
    turns = tuple(
        Turn(
            number=at + 1,
            played=move,
            before=lengths[at],
            after=lengths[at + 1],
            best=next(iter(plans[at] or ()), None),
            proved=lengths[at : at + 2] == bounds[at : at + 2],
        )
        for at, move in enumerate(moves)
    )
    return Review(board, turns, lengths[0], boards[-1].is_solved)


def _shared(
    boards: list[Board], moves: list[Move], found: list[Plan | None], advice: Advice
) -> list[Plan | None]:
    """What is found from one position also serves its neighbours. A plan once given stays."""
    given = [advice.plan(board) for board in boards]
    plans = [new if old is None else old for old, new in zip(given, found, strict=True)]

    def offer(at: int, plan: Plan) -> None:
        if given[at] is None and ((old := plans[at]) is None or len(plan) < len(old)):
            plans[at] = plan

    for at, move in enumerate(moves):
        if (plan := plans[at]) is not None:
            offer(at + 1, _after(move, plan, boards[at + 1]))
    for at, move in reversed(list(enumerate(moves))):
        if (plan := plans[at + 1]) is not None:
            offer(at, plan if boards[at] == boards[at + 1] else (move, *plan))
    return plans


def _adopted(boards: list[Board], plans: list[Plan | None], advice: Advice) -> list[Plan | None]:
    """The shortest are adopted first, so that a longer plan that meets one is shortened by it."""
    solved = [(board, plan) for board, plan in zip(boards, plans, strict=True) if plan is not None]
    for board, plan in sorted(solved, key=lambda pair: len(pair[1])):
        advice.adopt(board, plan)
    return [advice.plan(board) for board in boards]


def _after(move: Move, plan: Plan, board: Board) -> Plan:
    """A solution of ``board``, which ``move`` made from the board that ``plan`` solves."""
    shorter = [(*plan[:at], *plan[at + 1 :]) for at, other in enumerate(plan) if other == move]
    for candidate in (*shorter, plan):
        try:
            if board.after(candidate).is_solved:
                return candidate
        except IllegalMoveError:
            continue
    return (move.inverse, *plan)
