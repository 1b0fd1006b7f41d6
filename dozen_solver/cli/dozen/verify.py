"""``verify``: grade an answer by replaying its moves on a board."""

import click

from dozen_solver import InputError, explain
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json, wrapped
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO, UNDECIDED, fail
from dozen_solver.cli.streams import answer_text
from dozen_solver.grading import verdict as grading
from dozen_solver.notation.display import board_text

from .options import example_option, explain_option
from .printers import explanation_text
from .sources import one_board

EXIT_STATUS = {"solved": DONE, "unsolvable": DONE, "unknown": UNDECIDED}


@command(
    examples=[
        'dozen-solve verify --example "F+2 F/2"',
        "dozen-solve verify board.txt reply.txt --show",
    ]
)
@click.argument("board", required=False)
@click.argument("moves", nargs=-1, metavar="MOVES...")
@example_option
@click.option("--show", is_flag=True, help="Print the moves as they were read.")
@explain_option
@json_option
def verify(
    board: str | None,
    moves: tuple[str, ...],
    example: bool,
    show: bool,
    explaining: bool,
    as_json: bool,
) -> int:
    """Replay MOVES on BOARD, and name the first illegal move.

    Each is text, a file or -. With --example, give only the moves. They may be written F+2, as
    the keys of either program, as solve prints them, or in short sentences. "impossible" is an
    answer too. Of a longer reply, only the last <answer> block counts.
    """
    if example:  # then every word is a move
        board, moves = "example", () if board is None else (board, *moves)
    if board is None:
        raise click.UsageError("Missing argument 'BOARD': text, a file, -, or --example.")
    if not moves:
        raise click.UsageError("Missing argument 'MOVES...': text, a file or -.")
    explanation = None
    try:
        if board == "-" and moves == ("-",):
            raise InputError("only one of BOARD and MOVES can come from standard input")
        start = one_board([board])
        verdict = grading.verify(start, answer_text(moves))
        if explaining and verdict.moves is not None:
            legal = verdict.moves[: verdict.step - 1] if verdict.step else verdict.moves
            explanation = explain(start, legal)
    except InputError as error:
        verdict = grading.Verdict("unreadable", str(error))
    if as_json:
        explained = {"explanation": explanation and explanation.to_list()} if explaining else {}
        say_json(verdict.to_dict() | explained)
    if verdict.verdict == "unreadable":
        fail(f"Error: {verdict}", BAD_INPUT)
    if not as_json:
        if explanation:
            say(explanation_text(explanation) + "\n")
        if show:
            read = "impossible" if verdict.moves is None else " ".join(map(str, verdict.moves))
            say(wrapped(f"Read as: {read or 'no moves'}") + "\n")
        if verdict.board and not verdict.board.is_solved:
            say(board_text(verdict.board) + "\n")
        say(verdict)
    return EXIT_STATUS.get(verdict.verdict, NO)
