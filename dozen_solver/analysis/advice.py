"""What a player has been told, kept so that nothing said later contradicts it."""

from __future__ import annotations

from dozen_solver.board import GOAL, Board, Move
from dozen_solver.explanation import positions_of

Plan = tuple[Move, ...]


class Advice:
    """One plan for each position, which never changes once it is adopted.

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
