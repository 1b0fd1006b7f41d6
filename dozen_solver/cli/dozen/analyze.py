from __future__ import annotations

import sys
from dataclasses import replace
from typing import Any

import click

from dozen_solver.analysis.position import Analysis, both_bounds, describe
from dozen_solver.analysis.review import WIDTH, positions_of, review_with
from dozen_solver.errors import InputError
from dozen_solver.notation.display import board_text
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution

from . import common
from .common import echo, wrapped
from .sources import moves_from, one_board


@click.command()
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@click.option("--example", is_flag=True, help="Use the board from the game's instructions.")
@click.option("--moves", metavar="MOVES", help="Review this game: text, a file or -.")
@common.search_options
@common.json_option
def analyze(
    source: tuple[str, ...], example: bool, moves: str | None, as_json: bool, **search: Any
) -> None:
    """A board's legal moves, verdict, bounds and most promising moves.

    The budget is spent once on a solution and once on the lower bound. With --moves, the review
    shows where a game lost ground; a budget then holds for each of its positions too.
    """
    settings = Settings(**search)
    if example == bool(source):
        raise InputError("give a board, a file, - for standard input, or --example")
    board = one_board(source or ["example"])
    game = None if moves is None else moves_from([moves])
    positions_of(board, game or [])  # refuse a bad game before any long work
    common.start_solver(settings.heuristic == "learned")
    best: list[Solution] = []

    def progress(so_far: Solution) -> None:
        best[:] = [so_far]
        common.show_search(so_far)

    review = None
    try:
        best[:] = [both_bounds(board, settings, progress)]
        if game is not None and not best[0].proof:
            each = settings if settings.time or settings.width else replace(settings, width=WIDTH)
            review = review_with(board, game, each, _show_review, best[0].moves)
    finally:  # Ctrl-C keeps what there is
        if best and as_json:
            reviewed = {} if game is None else {"review": review and review.to_dict()}
            common.echo_json(describe(best[0]).to_dict() | reviewed)
        elif best:
            _print(describe(best[0]))
            if review:
                echo(f"\n{review}")
    sys.exit(common.EXIT_STATUS[best[0].status])


def _show_review(done: int, total: int) -> None:
    common.status_line.show(f"Reviewing position {done + 1} of {total}")


def _print(analysis: Analysis) -> None:
    solution, legal = analysis.solution, analysis.legal_moves
    echo(board_text(solution.board) + "\n")
    facts = {"Verdict": str(solution)}
    if not solution.proof:
        facts["Lower bound"] = f"{solution.lower_bound} (proved)"
    if solution.moves:
        facts["Upper bound"] = f"{solution.length}, by {' '.join(map(str, solution.moves))}"
    if analysis.promising:
        moves = ", ".join(f"{move} ({left:.1f})" for move, left in analysis.promising)
        facts["Promising"] = f"{moves}: estimated moves left for a quick search"
    facts["Legal moves"] = f"{len(legal)}{': ' * bool(legal)}{' '.join(map(str, legal))}"
    for name, text in facts.items():
        echo(wrapped(f"{name + ':':13}{text}", " " * 13))
