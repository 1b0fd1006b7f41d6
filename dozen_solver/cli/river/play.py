"""``play``: the screen, and the loop that feeds keys to a Game."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import click

from dozen_solver.cli.keys import keyboard
from river_solver.errors import plain
from river_solver.game import Game
from river_solver.model.describe import rule_words
from river_solver.model.plans import joined
from river_solver.model.puzzle import ANYWHERE
from river_solver.model.rules import Group
from river_solver.model.words import landing, listing
from river_solver.views.display import padded
from solver_common.words import counted

from .common import DONE, command, open_puzzle, params_option, puzzle_argument, say

HOME, CLEAR_LINE, CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"
MOODS = {"plain": "yellow", "bad": "red", "good": "green"}
SCENE_ROWS = 8


@command()
@puzzle_argument
@params_option
def play(source: str, params: tuple[str, ...]) -> int:
    """Play a puzzle, with hints and undo.

    The farmer is played as in Chris Howard Stone's Cross the River (1984): W, H or C carries the
    wolf, the hen or the corn, and F crosses alone. Keys can be piped in too.
    """
    puzzle = open_puzzle(source, params)
    with keyboard() as keys:  # before solving for par, so that early keys are not echoed
        game = Game(puzzle)
        _show(game)
        while not game.over:
            key = next(iter(keys), "q")
            if game.press(key) and not game.has_quit:
                _show(game)
    return DONE


def _show(game: Game) -> None:
    live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    columns, rows = shutil.get_terminal_size() if live else (80, 24)
    lines = screen(game, max(40, min(columns, 100)) - 1, rows - 1)
    if os.environ.get("NO_COLOR") or not live:
        lines = [click.unstyle(line) for line in lines]
    if live:
        say(HOME + "".join(f"{line}{CLEAR_LINE}\n" for line in lines) + CLEAR_BELOW, nl=False)
    else:
        say("\n".join(line.rstrip() for line in lines) + "\n")


def screen(game: Game, columns: int, rows: int) -> list[str]:
    """The lines of the screen. The rules get whatever room the rest leaves."""
    puzzle = game.puzzle

    def wrapped(text: str, **style: Any) -> list[str]:
        return [click.style(line, **style) for line in textwrap.wrap(text, columns)]

    title = "Cross the River, after Chris Howard Stone (1984)"
    head = wrapped(title if puzzle.name == "farmer" else puzzle.name, bold=True)
    score = f"{'Time' if puzzle.objective == 'time' else 'Crossings'} {plain(game.cost)}"
    deadline = "" if puzzle.deadline is None else f"   Deadline {puzzle.deadline}"
    message = wrapped(game.message, fg=MOODS[game.mood], bold=True)
    body = ["", *_scene(game, columns), "", f"{score}   Par {game.par}{deadline}"]
    body += [*message, "", ""][: max(2, len(message))]
    body += [line for text in _help(game) for line in wrapped(text, dim=True)]
    rules, room = wrapped(" ".join(_briefing(game))), max(1, rows - len(head) - len(body))
    if len(rules) > room:
        rules[room - 1 :] = wrapped("... (river show gives all the rules)", dim=True)
    return head + rules + body


def _briefing(game: Game) -> Iterator[str]:
    puzzle, boat = game.puzzle, game.puzzle.boat
    goals: dict[str, list[str]] = {}
    for t in puzzle.travellers:
        goals.setdefault(puzzle.goal_of(t), []).append(t.name)
    for goal, names in goals.items():
        who = "everyone" if len(goals) == 1 else puzzle.all_of(names)
        yield "" if goal == ANYWHERE else f"Get {who} to {landing(goal)}."
    if boat.goal != ANYWHERE:
        yield f"Leave the boat at {landing(boat.goal)}."
    limits = [f"holds {boat.capacity}"] * (boat.capacity is not None)
    limits += [f"bears a weight of {boat.weight_limit}"] * (boat.weight_limit is not None)
    limits += [f"needs {boat.min_crew} aboard"] * (boat.min_crew > 1)
    if limits:
        yield f"The boat {listing(limits)}."
    if len(puzzle.rowers) < len(puzzle.travellers):
        yield f"Only {puzzle.all_of(boat.rowers)} can row."
    if puzzle.objective == "time":
        yield "A trip takes the time of its slowest rider."
    yield from (rule_words(puzzle, rule) for rule in puzzle.rules)


def _help(game: Game) -> Iterator[str]:
    if game.instant:
        rower = next(key for key, name in game.keys.items() if name == game.puzzle.sole_rower)
        others = listing((key.upper() for key in game.keys if key != rower), "or")
        yield f"{others} carries one across, and {rower.upper()} crosses alone."
    else:
        steer = " Tab picks the landing." * (len(game.puzzle.places) > 2)
        yield f"A traveller's key boards or steps ashore.{steer} Enter sails."
    yield "? hint   Backspace or U undo   Q quit"


def _labels(game: Game, group: Group) -> list[str]:
    labels = []
    for key, name in game.keys.items():
        if name in group:
            t = game.puzzle.by_name[name]
            numbers = {"weight": t.weight, "time": t.time, **t.numbers}
            notes = [f"{k} {n}" for k, n in numbers.items() if n and not name.startswith(str(n))]
            text = counted(group[name], name) if t.count > 1 else name
            labels.append(f"[{key.upper()}] {text}" + (f" ({', '.join(notes)})" if notes else ""))
    return labels


def _scene(game: Game, columns: int) -> Iterator[str]:
    """The places side by side, with water between and the boat beside its landing."""
    places, here = game.puzzle.places, game.position.boat
    water = max(3, columns // (2 * len(places) + 1) + (6 if len(places) == 2 else 0))
    land = max(3, (columns - water * (len(places) - 1)) // len(places) - 1)
    height = min(SCENE_ROWS, max(4, len(game.keys)))
    banks = []
    for place in places:
        group = joined(game.position.banks[place], game.aboard if place == here else {}, -1)
        labels = _labels(game, group)
        abreast = max(1, -(-len(labels) // height))
        lines = [" ".join(labels[at : at + abreast]) for at in range(0, len(labels), abreast)]
        banks.append([part for line in lines for part in textwrap.wrap(line, land - 1)])
    at = places.index(here)
    eastward = places.index(game.heading) > at
    gap = at if eastward else max(0, at - 1)
    boat = format("\\___/", f"~{'<' if eastward else '>'}{water}")

    def row(cells: list[str], depth: int, **style: Any) -> str:
        waves = ("~   " * columns)[depth % 2 * 2 :][:water]
        text = ""
        for index, cell in enumerate(cells):
            text += click.style(padded(f" {cell}", land), **style)
            if index == gap and depth == 2:
                text += click.style(boat, fg="yellow", bold=True).replace("~", " ")
            elif index < len(cells) - 1:
                text += click.style(waves, fg="blue")
        return text

    yield row([place[: land - 1].upper() for place in places], 0, fg="green", bold=True)
    for depth, (_, *cells) in enumerate(zip_longest(range(height), *banks, fillvalue=""), 1):
        yield row([str(cell) for cell in cells], depth)
    if not game.instant:
        riders = " ".join(_labels(game, game.aboard)) or "nobody yet"
        yield ""
        yield from textwrap.wrap(f"Aboard for {landing(game.heading)}: {riders}", columns)
