"""``analyze``: what can be said about a board, and the review of a game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from dozen_solver import InputError, Move, Solution, explain
from dozen_solver.analysis.position import both_bounds, promising_moves
from dozen_solver.analysis.review import WIDTH, Review, review_with, reviewed_positions
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option, picture_option
from dozen_solver.cli.console import say_result, wrapped
from dozen_solver.cli.streams import answer_text
from dozen_solver.notation.display import board_text
from dozen_solver.notation.moves import parse_moves
from dozen_solver.rings import tightest_ring
from dozen_solver.settings import Settings
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .options import example_option, explain_option, search_options
from .printers import explanation_text
from .searching import EXIT_STATUS, show_search, start_solver
from .sources import chosen_source, one_board


@command(
    examples=[
        "dozen-solve analyze --example",
        'dozen-solve analyze --example --moves "F+2 F/2 A-3"',
        'dozen-solve analyze --example --moves "F+2 F/2 A-3" -o review.html',
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@example_option
@click.option("--moves", metavar="MOVES", help="Review this game: text, a file or -.")
@picture_option
@explain_option
@search_options
@json_option
def analyze(
    source: tuple[str, ...],
    example: bool,
    moves: str | None,
    out: Path | None,
    explaining: bool,
    as_json: bool,
    **search: Any,
) -> int:
    """A board's legal moves, verdict, bounds and most promising moves.

    The budget is spent once on a solution and once on the lower bound. With --moves, the review
    shows where a game lost ground and why; a budget then holds for each of its positions too.
    -o writes its replay with those notes. --explain puts that game into words, or
    without one the solution found.
    """
    settings = Settings(**search)
    if out and moves is None:
        raise InputError("--out writes the replay of a game: give its --moves")
    if out:
        format_of(out, SOLUTION_FORMATS, InputError)
    board = one_board(chosen_source(source, example))
    game = None if moves is None else parse_moves(answer_text([moves]))
    reviewed_positions(board, game or [])  # refuse a bad game before any long work
    start_solver(replace(settings, method="auto"))  # whatever the method, the network ranks moves
    best, review, seconds = None, None, settings.time or 0

    def keep(found: Solution) -> None:
        nonlocal best
        show_search(best := found)

    try:
        with progress.task("Searching", total=seconds * (2 if settings.method == "auto" else 1)):
            best = solution = both_bounds(board, settings, keep)
        if game is not None and not solution.proof:
            each = settings if settings.time or settings.width else replace(settings, width=WIDTH)
            with progress.task("Reviewing", unit="positions") as reviewing:
                review = review_with(board, game, each, reviewing.update, solution.moves)
    finally:  # Ctrl-C keeps what there is
        if best:
            _report(best, game, review, explaining, as_json)
    if out:
        from dozen_solver.views.solutions import save_game

        notes = [turn.note for turn in review.turns] if review else [""] * len(game or [])
        summary = review.summary if review else str(solution)
        save_game(board, game or [], notes, summary.splitlines(), out)
    return EXIT_STATUS[solution.status]


def _report(
    best: Solution, game: list[Move] | None, review: Review | None, explaining: bool, as_json: bool
) -> None:
    legal, promising = list(map(str, best.board.legal_moves())), promising_moves(best)
    ring = tightest_ring(best.board)
    fields = best.to_dict() | {
        "ring": ring and ring.to_dict(),
        "upper_bound": best.length,
        "legal_moves": legal,
        "promising": [{"move": str(move), "estimate": round(left, 1)} for move, left in promising],
    }
    ranking = ", ".join(f"{move} ({left:.1f})" for move, left in promising)
    facts = {
        "Verdict:": best,
        "Dead ring:" if ring and ring.is_dead else "Tight ring:": ring,
        "Lower bound:": not best.proof and f"{best.lower_bound} (proved)",
        "Upper bound:": best.moves and f"{best.length}, by {' '.join(map(str, best.moves))}",
        "Promising:": ranking and f"{ranking}: estimated moves left for a quick search",
        "Legal moves:": f"{len(legal)}: {' '.join(legal)}" if legal else "0",
    }
    lines = [wrapped(f"{name:13}{text}", " " * 13) for name, text in facts.items() if text]
    if game is not None:
        fields["review"] = review and review.to_dict()
    if explaining:
        moves = best.moves if game is None else game
        explanation = None if moves is None else explain(best.board, moves)
        fields["explanation"] = explanation and explanation.to_list()
        lines += ["", explanation_text(explanation)] if explanation else []
    lines += ["", str(review)] if review else []
    picture = board_text(best.board, ring.cells if ring else ())
    say_result(as_json, fields, "\n".join([picture, "", *lines]))
