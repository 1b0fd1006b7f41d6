"""Why one move is worse than another, in statements that can be checked on the board."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from dozen_solver.board import CELLS_OF, GOAL, STEPS, Board, Move, cell_name
from dozen_solver.errors import IllegalMoveError
from dozen_solver.explanation import explain, in_step_with, line_names

Plan = tuple[Move, ...]


def solves(board: Board, plan: Sequence[Move], goal: Board = GOAL) -> bool:
    try:
        return board.after(plan) == goal
    except IllegalMoveError:
        return False


def purposeful(board: Board, plan: Plan) -> Plan:
    """The plan, with every addition put off until the division or multiplication that needs it."""
    done: list[Move] = []
    group: list[Move] = []
    for move in plan:
        group.append(move)
        if move.op in "*/":
            end, later = board.after(group), list[Move]()
            for at in reversed(range(len(group) - 1)):
                if solves(board, [*group[:at], *group[at + 1 :], group[at], *later], end):
                    later.insert(0, group.pop(at))
            done, board, group = done + group, board.after(group), later
    return (*done, *group)


@functools.lru_cache(1)  # a game asks twenty times a second
def first_aim(board: Board, plan: Plan) -> str:
    """What a plan does first. A multiplication often pays only later, so the sequel follows it."""
    groups = explain(board, plan).groups
    return " Then ".join(
        group.text for group in groups[: 2 if groups[0].moves[-1].op == "*" else 1]
    )


def why_worse(boards: Sequence[Board], played: Move, best: Plan, onward: Plan) -> str:
    """What a move spoils, if that shows at once, and what the solver's move achieves.

    ``boards`` are the game's positions until the move. ``best`` solves the last of them, and
    ``onward`` the board that the move makes.
    """
    if not best:
        return "The board was solved already."
    fault = next((f"{played} {fault}. " for fault in _faults(boards, played, best, onward)), "")
    return f"{fault}Instead, {first_aim(boards[-1], best)}"


def _faults(boards: Sequence[Board], played: Move, best: Plan, onward: Plan) -> Iterator[str]:
    """The plainest comes first."""
    before, after, line = boards[-1], boards[-1].after(played), played.line
    if after == before:
        yield "changes nothing"
    if after in boards:
        yield f"goes back to the board before move {boards.index(after) + 1}"
    if left := _parted(before, after, line):
        yield f"takes {line_names(line)} out of step with {line_names(left)}"
    *set_up, last = explain(before, best).groups[0].moves
    if last.op in "*/" and played not in (*set_up, last):
        yield from _spoiled(before, after, set_up, last)
    for at, later in enumerate(onward):
        rest = onward[:at] + onward[at + 1 :]
        if later == played.inverse and solves(before, rest):
            yield f"is taken back by {later} on the solver's way from there"
        for single in (Move(line, *step) for step in STEPS if later.line == line):
            if solves(before, (single, *rest)):
                yield f"leaves {later} to play, which {single} would have saved"


def _spoiled(before: Board, after: Board, set_up: list[Move], scaling: Move) -> Iterator[str]:
    """How the solver's next division or match would fail on the board ``after``."""
    (line, op, digit), ready = scaling, before.after(set_up)
    for at in CELLS_OF[line]:
        old, new = before.cells[at], after.cells[at]
        if op == "/" and old == ready.cells[at] and new % digit:
            change = f"from {old}, a multiple of {digit}, to {new}"
            yield f"spoils {scaling}: it takes cell {cell_name(at)} {change}"
    with suppress(IllegalMoveError):
        if missed := _parted(ready.after(scaling), after.after([*set_up, scaling]), line):
            moves, partners = " ".join(map(str, (*set_up, scaling))), line_names(missed)
            match = f"{line_names(line)} into step with {partners}"
            yield f"spoils a match: {moves} no longer brings {match}"


def _parted(one: Board, other: Board, line: str) -> list[str]:
    """The lines that are in step with ``line`` on one board and not on the other."""
    return [each for each in in_step_with(one, line) if each not in in_step_with(other, line)]
