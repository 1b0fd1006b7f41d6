"""What ``river play`` shows: the rules, the banks and the score, as styled lines."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from dozen_solver.cli.screen import Frame, Line
from river_solver.game import Game, Moment
from river_solver.model.memory import memory_words
from river_solver.model.patterns import Group
from river_solver.model.positions import Trip, afloat, joined
from river_solver.model.rulebook import trip_costs
from river_solver.model.values import plain
from river_solver.model.words import boat_called, capitalised, craft, landing, light_of
from solver_common.words import counted, listed

MOODS = {"plain": "bold yellow", "bad": "bold red", "good": "bold green"}
SCENE_ROWS, FEWEST_RULE_ROWS = 8, 2

Align = Literal["left", "center", "right"]


class Screen:
    """The frames of one game. The rules get whatever rows the rest leaves, and can be scrolled."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = str(game.puzzle).replace("\n", " ")
        self._top = 0
        self._page = 0
        """How far a key scrolls. It is 0 while all the rules fit."""

    def scroll(self, key: str) -> bool:
        """Returns False if the key does not scroll."""
        if key not in ("up", "down") or not self._page:
            return False
        self._top += self._page if key == "down" else -self._page
        return True

    def frame(self, columns: int, rows: int | None) -> Frame:
        name = self._game.puzzle.name
        title = "Cross the River, after Chris Howard Stone (1984)" if name == "farmer" else name
        head, body = _wrapped(title, columns, "bold"), list(_body(self._game, columns))
        rules = _wrapped(self._rules, columns)
        room = len(rules) if rows is None else max(FEWEST_RULE_ROWS, rows - len(head) - len(body))
        self._page = room - 1 if len(rules) > room else 0
        if self._page:
            self._top = max(0, min(self._top, len(rules) - self._page))
            shown = f"{self._top + self._page} of {len(rules)}"
            more = [(f"... Up and Down scroll the rules ({shown})"[:columns], "dim")]
            rules = [*rules[self._top : self._top + self._page], more]
        return head + rules + body


def _wrapped(text: str, columns: int, style: str = "") -> list[Line]:
    return [[(line, style)] for line in textwrap.wrap(text, columns)]


def _body(game: Game, columns: int) -> Iterator[Line]:
    moment = game.mistake or Moment(game.trips, game.position, game.course, game.aboard)
    yield []
    yield from _scene(game, moment, columns)
    yield []
    if moment.under_way or not (game.instant or game.mistake or game.won):
        in_boat = moment.under_way and moment.trouble is None
        yield from _wrapped(_load_words(game, moment), columns, MOODS["bad"] if in_boat else "")
    yield from _wrapped(_score(game, moment.trips), columns)
    memory = "; ".join(memory_words(game.puzzle, moment.position.memory))
    yield from _wrapped(capitalised(memory), columns)
    yield from (message := _wrapped(game.message, columns, MOODS[game.mood]))
    yield from [[]] * (2 - len(message))  # so that the screen does not jump
    for text in _help(game):
        yield from _wrapped(text, columns, "dim")


def _load_words(game: Game, moment: Moment) -> str:
    boat, origin, to = moment.course
    riders = " ".join(_labels(game, moment.aboard)) or "nobody yet"
    vessel = f" {boat_called(boat)} at {landing(origin)}" if boat else ""
    return f"{capitalised(craft(game.puzzle).aboard)}{vessel} for {landing(to)}: {riders}"


def _score(game: Game, trips: list[Trip]) -> str:
    puzzle = game.puzzle
    parts = [f"{puzzle.objective.capitalize()} {plain(sum(trip_costs(puzzle, trips)))}"]
    parts.append(f"Par {game.par}")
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


def _scene(game: Game, moment: Moment, columns: int) -> Iterator[Line]:
    """The places side by side, with water between them, and each boat on a row of its own."""
    places = game.puzzle.places
    water = max(3, columns // (2 * len(places) + 1) + (6 if len(places) == 2 else 0))
    land = max(3, (columns - water * (len(places) - 1)) // len(places) - 1)
    hulls = dict(enumerate(_hulls(game, moment, water), 2))
    height = max(min(SCENE_ROWS, max(4, len(game.keys))), len(hulls) + 1)
    banks = [_bank_lines(game, moment, place, height, land - 1) for place in places]

    def row(cells: list[str], depth: int, style: str = "") -> Line:
        waves = ("~   " * columns)[depth % 2 * 2 :][:water]
        gap, hull = hulls.get(depth, (None, ("", "")))
        pieces = []
        for at, (place, cell) in enumerate(zip(places, cells, strict=True)):
            pieces.append(
                (_padded(f" {cell}", land), MOODS["bad"] if place == moment.trouble else style)
            )
            if at < len(places) - 1:
                pieces.append(hull if at == gap else (waves, "blue"))
        return pieces

    yield row([place[: land - 1].upper() for place in places], 0, "bold green")
    for at in range(max(height, *map(len, banks))):
        yield row([bank[at] if at < len(bank) else "" for bank in banks], at + 1)


def _bank_lines(game: Game, moment: Moment, place: str, height: int, columns: int) -> list[str]:
    away = moment.aboard if place == moment.course.origin else {}
    labels = _labels(game, joined(moment.position.banks[place], away, -1))
    abreast = max(1, -(-len(labels) // height))
    lines = [" ".join(labels[at : at + abreast]) for at in range(0, len(labels), abreast)]
    return [part for line in lines for part in textwrap.wrap(line, columns)]


def _hulls(game: Game, moment: Moment, water: int) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each boat as styled text, with the number of the stretch of water that it lies in."""
    places, (boat, origin, to) = game.puzzle.places, moment.course
    light = light_of(game.puzzle)
    moorings = Counter(afloat(game.puzzle, moment.position.moorings))
    if moment.under_way:
        moorings -= Counter([(boat, origin)])
        at = places.index(origin)
        stretch = at if places.index(to) > at else at - 1
        yield stretch, (_hull(boat or light, 1, water, "center"), "bold yellow")
    for (name, place), number in moorings.items():
        at, is_chosen = places.index(place), (name, place) == (boat, origin)
        eastward = places.index(to) > at if is_chosen and to != place else place != places[-1]
        text = _hull(name or light, number, water, "left" if eastward else "right")
        yield at if eastward else at - 1, (text, "bold yellow" if is_chosen else "yellow")


def _hull(name: str | None, number: int, columns: int, align: Align) -> str:
    label = "___" if name is None else name if number == 1 else counted(number, name)
    return _padded(f"\\{_padded(label, columns - 2).rstrip()}/", columns, align)


def _padded(text: str, columns: int, align: Align = "left") -> str:
    """Cut or filled to so many columns of a terminal, where a character may take two."""
    from rich.text import Text

    (fitted := Text(text)).align(align, columns)
    return fitted.plain
