from __future__ import annotations

import sys
from typing import Any

import click

from dozen_solver.board import TARGET, Board, Move
from dozen_solver.errors import IllegalMoveError, InputError
from dozen_solver.notation.display import board_text
from solver_common.words import counted

from . import common
from .sources import moves_from, one_board


@click.command()
@click.argument("board")
@click.argument("moves", nargs=-1, required=True)
@common.json_option
def verify(board: str, moves: tuple[str, ...], as_json: bool) -> None:
    """Replay MOVES on BOARD, and name the first illegal move.

    Each is text, a file or -. The word "example" is the board from the game's instructions.
    Moves may be written F+2, as the keys of either program, or as solve prints them.
    """
    try:
        if board == "-" and moves == ("-",):
            raise InputError("only one of BOARD and MOVES can come from standard input")
        report = _replay(one_board([board]), moves_from(moves))
    except InputError as error:
        if as_json:
            common.echo_json({"verdict": "unreadable", "reason": str(error)})
        raise
    if as_json:
        common.echo_json(report)
    else:
        if report["verdict"] != "solved":
            common.echo(board_text(Board(report["board"])) + "\n")
        common.echo(report["reason"])
    sys.exit(common.DONE if report["verdict"] == "solved" else common.NO)


def _replay(board: Board, moves: list[Move]) -> dict[str, Any]:
    report: dict[str, Any] = {"length": len(moves), "step": None, "move": None, "cell": None}
    for step, move in enumerate(moves, 1):
        try:
            board = board.after(move)
        except IllegalMoveError as error:
            report |= {"step": step, "move": str(move), "cell": error.cell}
            verdict, reason = "illegal", f"Move {step}: {error}."
            break
    else:
        left, played = 25 - board.cells.count(TARGET), counted(len(moves), "move")
        verdict, reason = "solved", f"Valid: solved in {played}."
        if left:
            verdict = "unfinished"
            reason = f"Unfinished: legal, but {counted(left, 'cell')} not 12 after {played}."
    return {"verdict": verdict, **report, "reason": reason, "board": list(board.cells)}
