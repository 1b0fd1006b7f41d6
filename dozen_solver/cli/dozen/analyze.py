"""``analyze``: what can be said about a board, and the review of a game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from dozen_solver.analysis.position import Analysis, both_bounds, describe
from dozen_solver.analysis.review import WIDTH, Review, review_with, reviewed_positions
from dozen_solver.board import Move
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json, wrapped
from dozen_solver.errors import InputError
from dozen_solver.explanation import explain
from dozen_solver.notation.display import board_text
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution

from .explaining import explain_option, explanation_text
from .options import example_option, search_options
from .searching import EXIT_STATUS, Watch, start_solver
from .sources import moves_from, one_board


@command(
    examples=[
        "dozen-solve analyze --example",
        'dozen-solve analyze --example --moves "F+2 F/2 A-3"',
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@example_option
@click.option("--moves", metavar="MOVES", help="Review this game: text, a file or -.")
@explain_option
@search_options
@json_option
def analyze(
    source: tuple[str, ...],
    example: bool,
    moves: str | None,
    explaining: bool,
    as_json: bool,
    **search: Any,
) -> int:
    """A board's legal moves, verdict, bounds and most promising moves.

    The budget is spent once on a solution and once on the lower bound. With --moves, the review
    shows where a game lost ground; a budget then holds for each of its positions too.
    --explain puts that game into words, or without one the solution found.
    """
    settings = Settings(**search)
    if example == bool(source):
        raise InputError("give a board, a file, - for standard input, or --example")
    board = one_board(source or ["example"])
    game = None if moves is None else moves_from([moves])
    reviewed_positions(board, game or [])  # refuse a bad game before any long work
    start_solver(replace(settings, method="auto"))  # whatever the method, the network ranks moves
    watch, review = Watch(), None
    try:
        with watch.searching(_both_budgets(settings)):
            watch.best = solution = both_bounds(board, settings, watch)
        if game is not None and not solution.proof:
            review = _review(solution, game, settings)
    finally:  # Ctrl-C keeps what there is
        if watch.best:
            _report(watch.best, game, review, explaining, as_json)
    return EXIT_STATUS[solution.status]


def _report(
    best: Solution, game: list[Move] | None, review: Review | None, explaining: bool, as_json: bool
) -> None:
    moves = best.moves if game is None else game
    explanation = explain(best.board, moves) if explaining and moves is not None else None
    if as_json:
        fields = describe(best).to_dict()
        if game is not None:
            fields["review"] = review and review.to_dict()
        if explaining:
            fields["explanation"] = explanation and explanation.to_list()
        say_json(fields)
        return
    _print(describe(best))
    if explanation:
        say("\n" + explanation_text(explanation))
    if review:
        say(f"\n{review}")


def _both_budgets(settings: Settings) -> float | None:
    """The seconds that ``both_bounds`` may take, if they are known."""
    if settings.time and settings.method == "auto":
        return 2 * settings.time
    return settings.time


def _review(start: Solution, game: list[Move], settings: Settings) -> Review:
    if not (settings.time or settings.width):
        settings = replace(settings, width=WIDTH)
    progress.expect((settings.time or 0) * len(game))
    with progress.task("Reviewing", unit="positions") as reviewing:
        return review_with(start.board, game, settings, reviewing.update, start.moves)


def _print(analysis: Analysis) -> None:
    solution, legal = analysis.solution, analysis.legal_moves
    say(board_text(solution.board) + "\n")
    facts = {"Verdict": str(solution)}
    if not solution.proof:
        facts["Lower bound"] = f"{solution.lower_bound} (proved)"
    if solution.moves:
        facts["Upper bound"] = f"{solution.length}, by {' '.join(map(str, solution.moves))}"
    if analysis.promising:
        moves = ", ".join(f"{move} ({left:.1f})" for move, left in analysis.promising)
        facts["Promising"] = f"{moves}: estimated moves left for a quick search"
    facts["Legal moves"] = f"{len(legal)}: {' '.join(map(str, legal))}" if legal else "0"
    for name, text in facts.items():
        say(wrapped(f"{name + ':':13}{text}", " " * 13))
