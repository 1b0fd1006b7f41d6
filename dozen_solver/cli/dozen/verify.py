"""``verify``: replay moves on a board."""

from __future__ import annotations

from typing import Any

import click

from dozen_solver.board import TARGET, Board, Move
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json
from dozen_solver.cli.exits import DONE, NO
from dozen_solver.errors import IllegalMoveError, InputError
from dozen_solver.notation.display import board_text
from solver_common.words import counted

from .options import example_option
from .sources import moves_from, one_board


@command(
    examples=['dozen-solve verify --example "F+2 F/2"', "dozen-solve verify board.txt moves.txt"]
)
@click.argument("words", nargs=-1, metavar="[BOARD] MOVES...")
@example_option
@json_option
def verify(words: tuple[str, ...], example: bool, as_json: bool) -> int:
    """Replay MOVES on BOARD, and name the first illegal move.

    Each is text, a file or -. With --example, give only the moves. They may be written F+2, as
    the keys of either program, or as solve prints them.
    """
    if not words and not example:
        raise click.UsageError("Missing argument 'BOARD': text, a file, -, or --example.")
    board, *moves = ("example", *words) if example else words
    if not moves:
        raise click.UsageError("Missing argument 'MOVES...': text, a file or -.")
    try:
        if board == "-" and moves == ["-"]:
            raise InputError("only one of BOARD and MOVES can come from standard input")
        report = _replay(one_board([board]), moves_from(moves))
    except InputError as error:
        if as_json:
            say_json({"verdict": "unreadable", "reason": str(error)})
        raise
    if as_json:
        say_json(report)
    else:
        if report["verdict"] != "solved":
            say(board_text(Board(report["board"])) + "\n")
        say(report["reason"])
    return DONE if report["verdict"] == "solved" else NO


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
