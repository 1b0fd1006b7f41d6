"""What ``river play`` shows: the rules, the banks and the score, as styled lines."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from dozen_solver.cli.console import Line
from dozen_solver.cli.screen import Frame
from river_solver.errors import plain
from river_solver.game import Game
from river_solver.model.describe import rule_words
from river_solver.model.plans import joined
from river_solver.model.puzzle import ANYWHERE
from river_solver.model.rules import Group
from river_solver.model.words import landing, listing
from river_solver.views.display import padded
from solver_common.words import counted

MOODS = {"plain": "bold yellow", "bad": "bold red", "good": "bold green"}
SCENE_ROWS = 8


def frame(game: Game, columns: int, rows: int) -> Frame:
    """The lines of the screen. The rules get whatever room the rest leaves."""
    puzzle = game.puzzle

    def wrapped(text: str, style: str = "") -> list[Line]:
        return [[(line, style)] for line in textwrap.wrap(text, columns)]

    title = "Cross the River, after Chris Howard Stone (1984)"
    head = wrapped(title if puzzle.name == "farmer" else puzzle.name, "bold")
    score = f"{'Time' if puzzle.objective == 'time' else 'Crossings'} {plain(game.cost)}"
    deadline = "" if puzzle.deadline is None else f"   Deadline {puzzle.deadline}"
    message = wrapped(game.message, MOODS[game.mood])
    while len(message) < 2:  # so that the screen does not jump
        message.append([])
    body = [[], *_scene(game, columns), [], [f"{score}   Par {game.par}{deadline}"], *message]
    body += [line for text in _help(game) for line in wrapped(text, "dim")]
    rules, room = wrapped(" ".join(_briefing(game))), max(1, rows - len(head) - len(body))
    if len(rules) > room:
        rules[room - 1 :] = wrapped("... (river show gives all the rules)", "dim")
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
    limits = []
    if boat.capacity is not None:
        limits.append(f"holds {boat.capacity}")
    if boat.weight_limit is not None:
        limits.append(f"bears a weight of {boat.weight_limit}")
    if boat.min_crew > 1:
        limits.append(f"needs {boat.min_crew} aboard")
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
        steer = " Tab picks the landing." if len(game.puzzle.places) > 2 else ""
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


def _scene(game: Game, columns: int) -> Iterator[Line]:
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
    boat = "\\___/".ljust(water) if eastward else "\\___/".rjust(water)

    def row(cells: list[str], depth: int, style: str = "") -> Line:
        waves = ("~   " * columns)[depth % 2 * 2 :][:water]
        pieces = []
        for index, cell in enumerate(cells):
            pieces.append((padded(f" {cell}", land), style))
            if index == gap and depth == 2:
                pieces.append((boat, "bold yellow"))
            elif index < len(cells) - 1:
                pieces.append((waves, "blue"))
        return pieces

    yield row([place[: land - 1].upper() for place in places], 0, "bold green")
    for depth, (_, *cells) in enumerate(zip_longest(range(height), *banks, fillvalue=""), 1):
        yield row([str(cell) for cell in cells], depth)
    if not game.instant:
        riders = " ".join(_labels(game, game.aboard)) or "nobody yet"
        yield []
        for text in textwrap.wrap(f"Aboard for {landing(game.heading)}: {riders}", columns):
            yield [text]
