"""Writing the page: for each puzzle its states, its words and the pieces of its scene."""

import math
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.game import assign_keys
from river_solver.model.describe import errand_words, trip_words
from river_solver.model.positions import Trip, afloat, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start
from river_solver.model.values import exact
from river_solver.model.words import bare, craft, landing, sentence
from river_solver.puzzles.files import to_data
from river_solver.search.limits import log
from river_solver.views.scene import LETTERING, MOST_SPOTS, TOKEN_HEIGHT, Scene
from solver_common.views.drawing import PAPER, Box, isolated, text
from solver_common.views.page import MOST_BYTES, as_json, contents, paragraphs, write_game
from solver_common.views.saving import FileName, format_of
from solver_common.words import plural

from .states import States

HERE = Path(__file__).parent
LIMITS = {"names": MOST_SPOTS, "travellers": 1000, "boats": 12}
_FRAME_BYTES = 50_000  # of the page, apart from its levels


def save_page(puzzles: Iterable[Puzzle], path: FileName) -> None:
    """Write a page on which these puzzles are played, as its levels."""
    format_of(path, ["html"], PuzzleError)
    levels: dict[str, Any] = {}
    room = MOST_BYTES - _FRAME_BYTES
    for puzzle in puzzles:
        log.info("level %s", len(levels) + 1)
        name = f"{puzzle.name} ({len(levels) + 1})" if puzzle.name in levels else puzzle.name
        levels[name] = _level(puzzle) | {"name": name}
        if (room := room - len(as_json(levels[name]))) < 0:
            raise TooLargeError(f"a page holds {MOST_BYTES / 1e6:g} MB, and it is full at {name}")
    first = next(iter(levels))
    title = "River crossings" if len(levels) > 1 else f"River crossing: {first}"
    data = {"opening": {"puzzle": first}, "levels": list(levels.values())}
    script = contents(HERE / "scene.js", HERE / "river.js")
    write_game(path, title, HERE / "river.html", data, script)


def _level(puzzle: Puzzle) -> dict[str, Any]:
    if broken := check_start(puzzle):
        raise PuzzleError(f"{puzzle.name}: {broken}")
    sizes = len(puzzle.travellers), puzzle.size, puzzle.boat_count
    for size, (noun, most) in zip(sizes, LIMITS.items(), strict=True):
        if size > most:
            raise TooLargeError(f"a page holds {most:,} {noun}, and {puzzle.name} has {size:,}")
    graph = States(puzzle)
    scene = Scene(puzzle, list(graph.trips))
    names, deadline = list(puzzle.by_name), puzzle.deadline
    places: dict[str | None, int] = {place: at for at, place in enumerate(puzzle.places)}
    return {
        "record": f"river/{zlib.crc32(as_json(to_data(puzzle)).encode())}",
        "rules": paragraphs(str(puzzle).splitlines()),
        "objective": puzzle.objective.capitalize(),
        "unit": graph.unit,
        "deadline": None if deadline is None else math.floor(exact(deadline) * graph.unit),
        "verb": "Cross" if puzzle.light else "Sail",
        "rower": names.index(puzzle.sole_rower) if puzzle.sole_rower else None,
        "states": graph.states,
        "trips": [_trip(puzzle, trip) for trip in graph.trips],
        "refusals": [
            {"message": words, "place": places.get(place), "culprits": list(map(names.index, who))}
            for words, place, who in graph.refusals
        ],
        **_pieces(puzzle, scene),
    }


def _trip(puzzle: Puzzle, trip: Trip) -> list[str]:
    """Its code in a link, its text for ``verify``, and who goes where.

    The code is the boat, origin and landing, counted from 0, and how many of each name ride.
    """
    load = Counter(trip.load)
    boat, way = list(puzzle.fleet).index(trip.boat), (trip.origin, trip.landing)
    numbers = [boat, *map(puzzle.places.index, way), *(load[name] for name in puzzle.by_name)]
    code = ".".join(map(str, numbers))
    return [code, trip_words(puzzle, trip), isolated(errand_words(puzzle, trip))]


def _pieces(puzzle: Puzzle, scene: Scene) -> dict[str, Any]:
    """What the script moves about, drawn at the origin, and the points where each may rest."""
    cast, places, backdrop = scene.cast, puzzle.places, scene.at_rest({}, [])
    keys = {name: key for key, name in assign_keys(puzzle).items()}
    x, y = -cast.token_width / 2, 1 - TOKEN_HEIGHT / 2
    badge = Box(x - 6, y - 6, 12, 12).drawn(LETTERING, radius=4)
    travellers = [
        {
            "name": isolated(t.name),
            "key": keys[t.name],
            "count": t.count,
            "start": places.index(puzzle.start_of(t)),
            "nouns": [bare(t.name), plural(bare(t.name))] if t.name in cast.counted else None,
            "shapes": cast.shapes(cast.token(t.name, 1), (0, 0))
            + f'<g class="key">{badge}{text((x, y), keys[t.name].upper(), 9, PAPER)}</g>',
            "spots": [
                [scene.spot(place, spot) for place in places]
                for spot, (party, _) in enumerate(cast.spots)
                if party == t.name
            ],
        }
        for t in puzzle.travellers
    ]
    boats = [
        {
            "name": isolated(craft(puzzle, name).called),
            "kind": list(puzzle.fleet).index(name),
            "start": places.index(berth),
            "full": isolated(_no_room(puzzle, name)),
            "shapes": scene.hull((0, 0), name),
            "berths": [scene.berth(lane, place) for place in places],
        }
        for lane, (name, berth) in enumerate(afloat(puzzle, start(puzzle).moorings))
    ]
    seats = range(scene.seats + 1)
    return {
        "size": [backdrop.width, backdrop.height],
        "backdrop": backdrop.element('role="group" aria-label="The river"'),
        "places": [isolated(landing(place)) for place in places],
        "travellers": travellers,
        "boats": boats,
        "seats": [[scene.seat((0, 0), seat, riders) for seat in range(riders)] for riders in seats],
    }


def _no_room(puzzle: Puzzle, name: str | None) -> str:
    boat = puzzle.fleet[name]
    limits = [f"holds {boat.capacity}"] * (boat.capacity is not None)
    limits += [f"bears at most {boat.weight_limit} in weight"] * (boat.weight_limit is not None)
    return sentence(f"no room: {craft(puzzle, name).holder} {' and '.join(limits)}")
