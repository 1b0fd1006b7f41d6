"""What ``river play`` shows: the rules, the banks and the score, as styled lines."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from dozen_solver.cli.screen import Frame, Line
from river_solver.game import Game
from river_solver.model.memory import memory_words
from river_solver.model.patterns import Group
from river_solver.model.positions import Position, Trip, afloat, joined, moved
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import trip_costs
from river_solver.model.values import plain
from river_solver.model.words import boat_called, capitalised, craft, landing
from solver_common.words import counted, listed

MOODS = {"plain": "bold yellow", "bad": "bold red", "good": "bold green"}
SCENE_ROWS, FEWEST_RULE_ROWS = 8, 2


class Screen:
    """The frames of one game. The rules get whatever rows the rest leaves, and can be scrolled."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = str(game.puzzle).replace("\n", " ")
        self.top = 0
        """The first row of the rules that is shown."""

    def frame(self, columns: int, rows: int | None) -> Frame:
        name = self._game.puzzle.name
        title = "Cross the River, after Chris Howard Stone (1984)" if name == "farmer" else name
        head, body = _wrapped(title, columns, "bold"), list(_body(self._game, columns))
        rules = _wrapped(self._rules, columns)
        room = len(rules) if rows is None else max(FEWEST_RULE_ROWS, rows - len(head) - len(body))
        if len(rules) > room:
            self.top = max(0, min(self.top, len(rules) - room + 1))
            more = f"... Up and Down scroll the rules ({self.top + room - 1} of {len(rules)})"
            rules = [*rules[self.top :][: room - 1], [(more[:columns], "dim")]]
        return head + rules + body


def _wrapped(text: str, columns: int, style: str = "") -> list[Line]:
    return [[(line, style)] for line in textwrap.wrap(text, columns)]


def _body(game: Game, columns: int) -> Iterator[Line]:
    """After a mistake it stops at the fatal moment: with the boat under way, or just landed."""
    puzzle, position, trip, mistake = game.puzzle, game.position, game.trip, game.mistake
    trips = [*game.trips, trip] if mistake else game.trips
    if has_landed := mistake and mistake.scope == "arrival":
        position = moved(puzzle, position, trip)
    yield []
    yield from _scene(game, position, replace(trip, load=()) if has_landed else trip, columns)
    yield []
    if not has_landed and (mistake or not (game.instant or game.won)):
        in_boat = mistake and mistake.scope == "boat"
        yield from _wrapped(_load_words(game), columns, MOODS["bad"] if in_boat else "")
    yield from _wrapped(_score(game, trips), columns)
    yield from _wrapped(capitalised("; ".join(memory_words(puzzle, position.memory))), columns)
    yield from (message := _wrapped(game.message, columns, MOODS[game.mood]))
    yield from [[]] * (2 - len(message))  # so that the screen does not jump
    for text in _help(game):
        yield from _wrapped(text, columns, "dim")


def _load_words(game: Game) -> str:
    trip = game.trip
    riders = " ".join(_labels(game, Counter(trip.load))) or "nobody yet"
    vessel = f" {boat_called(trip.boat)} at {landing(trip.origin)}" if trip.boat else ""
    return f"{capitalised(craft(game.puzzle).aboard)}{vessel} for {landing(trip.landing)}: {riders}"


def _score(game: Game, trips: list[Trip]) -> str:
    puzzle, best = game.puzzle, game.best
    parts = [f"{puzzle.objective.capitalize()} {plain(sum(trip_costs(puzzle, trips)))}"]
    par = best and ("none: it is unsolvable" if best.plan is None else str(best.cost))
    parts.append(f"Par {par or 'unknown'}")
    if puzzle.deadline is not None:
        parts.append(f"Deadline {puzzle.deadline}")
    if puzzle.objective != "crossings":
        parts.append(f"Crossings {len(trips)}")
    return "   ".join(parts)


def _help(game: Game) -> Iterator[str]:
    if game.mistake:
        yield "Enter starts again. Undo goes back to just before the mistake."
    elif game.instant:
        rower = next(key for key, name in game.keys.items() if name == game.puzzle.sole_rower)
        others = listed((key.upper() for key in game.keys if key != rower), "or")
        yield f"{others} carries one across, and {rower.upper()} crosses alone."
    else:
        choice = "course" if game.puzzle.boats else "landing"
        steer = f" Tab picks the {choice}." if game.has_choice else ""
        yield f"A traveller's key joins or leaves the trip.{steer} Enter crosses."
    yield "? hint   Backspace or U undo   > redo   Q quit"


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


def _scene(game: Game, position: Position, trip: Trip, columns: int) -> Iterator[Line]:
    """The places side by side, with water between them, and each boat on a row of its own."""
    places, trouble = game.puzzle.places, game.mistake and game.mistake.place
    water = max(3, columns // (2 * len(places) + 1) + (6 if len(places) == 2 else 0))
    land = max(3, (columns - water * (len(places) - 1)) // len(places) - 1)
    hulls = _hulls(game.puzzle, position, water)
    height = max(min(SCENE_ROWS, max(4, len(game.keys))), len(hulls) + 1)
    ashore = {trip.origin: joined(position.banks[trip.origin], Counter(trip.load), -1)}
    banks = [
        [place.upper(), *_stacked(_labels(game, group), height, land - 1)]
        for place, group in (position.banks | ashore).items()
    ]
    for row, (_, *cells) in enumerate(zip_longest(range(height + 1), *banks, fillvalue="")):
        waves, pieces = ("~   " * columns)[row % 2 * 2 :][:water], []
        for at, (place, cell) in enumerate(zip(places, cells, strict=True)):
            style = MOODS["bad"] if place == trouble else "" if row else "bold green"
            pieces.append((_padded(f" {cell}", land), style))
            pieces.append((hulls[row, at], "yellow") if (row, at) in hulls else (waves, "blue"))
        yield pieces[:-1]


def _stacked(labels: list[str], rows: int, columns: int) -> list[str]:
    abreast = max(1, -(-len(labels) // rows))
    lines = [" ".join(labels[at : at + abreast]) for at in range(0, len(labels), abreast)]
    return [part for line in lines for part in textwrap.wrap(line, columns)]


def _hulls(puzzle: Puzzle, position: Position, water: int) -> dict[tuple[int, int], str]:
    """By row and stretch of water. A boat lies to the right of any place but the last."""
    last, hulls = len(puzzle.places) - 1, {}
    moorings = Counter(afloat(puzzle, position.moorings))
    for row, ((name, place), number) in enumerate(moorings.items(), 2):
        label = counted(number, name) if name and number > 1 else name or puzzle.light or "___"
        at, hull = puzzle.places.index(place), f"\\{_padded(label, water - 2).rstrip()}/"
        hulls[row, min(at, last - 1)] = _padded(hull, water, right=at == last)
    return hulls


def _padded(text: str, columns: int, right: bool = False) -> str:
    """Cut or filled to so many columns of a terminal, where a character may take two."""
    from rich.text import Text

    (fitted := Text(text)).align("right" if right else "left", columns)
    return fitted.plain
