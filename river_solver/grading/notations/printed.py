"""Exactly what ``solve`` prints for one plan: its table, or its trips on one line.

Names are matched letter for letter and nothing is taken for markup, so this works for any names.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from river_solver.grading.steps import Step, check_size
from river_solver.model.plans import trip_words
from river_solver.model.positions import Trip
from river_solver.model.puzzle import Puzzle
from solver_common.words import plural

HEADLINE = re.compile(r": [^:\n]{1,99}, proved [^\n]{1,200} best plans?\.(?:\n|$)")
MOST_SEMICOLONS = 20  # in the names of one trip


def says_unsolvable(puzzle: Puzzle, text: str) -> bool:
    return f"{text}\n".startswith(f"{puzzle.name}: unsolvable, proved.\n")


def read_printed(puzzle: Puzzle, text: str) -> list[Step] | None:
    """The plan, or None if the text is anything else."""
    if text.startswith(puzzle.name) and (headline := HEADLINE.match(text, len(puzzle.name))):
        text = text[headline.end() :].strip("\n")
    rows = [[cell.strip() for cell in line.split("|")] for line in text.split("\n")]
    if rows[0][:2] == [puzzle.places[0], "boat"] and all(len(row) > 2 for row in rows):
        return _read(puzzle, [row[1] for row in rows[1:] if row[1]])
    if len(rows) == 1 and ("->" in text or "<-" in text):
        return _read(puzzle, re.sub(r"  # [\d.e+-]{1,40}$", "", text).split("; "))
    return None


def _read(puzzle: Puzzle, pieces: list[str]) -> list[Step] | None:
    """A trip to each piece, or to several where a name holds a semicolon."""
    frames = list(_frames(puzzle))
    steps: list[Step] = []
    pending: list[str] = []
    riders = 0
    for piece in pieces:
        pending.append(piece)
        if step := _trip(puzzle, frames, "; ".join(pending)):
            steps.append(step)
            check_size(len(steps), riders := riders + len(step.load or ()))
            pending.clear()
        elif len(pending) > MOST_SEMICOLONS:
            break
    return None if pending else steps


def _trip(puzzle: Puzzle, frames: list[tuple[str, str, Step]], text: str) -> Step | None:
    for before, after, step in frames:
        if text.startswith(before) and text.endswith(after):
            riders = text[len(before) : len(text) - len(after)].split(", ")
            if load := _load(puzzle, riders):
                return replace(step, load=load)
    return None


def _frames(puzzle: Puzzle) -> Iterator[tuple[str, str, Step]]:
    """What `trip_words` puts before and after a load, for every boat and heading."""
    someone = puzzle.travellers[0].name
    rider = puzzle.roll({someone: 1})[0]
    for boat, (origin, landing) in product(puzzle.fleet, puzzle.passed):
        full = trip_words(puzzle, Trip(origin, landing, (someone,), boat))
        empty = trip_words(puzzle, Trip(origin, landing, (), boat))
        at = next(at for at in range(len(full)) if empty[:at] + rider + empty[at:] == full)
        says_origin = boat is not None or len(puzzle.places) == 2
        yield empty[:at], empty[at:], Step(None, origin if says_origin else None, landing, boat)


def _load(puzzle: Puzzle, riders: list[str]) -> tuple[str, ...] | None:
    """The inverse of `Puzzle.roll`."""
    load: list[str] = []
    for rider in riders:
        if rider in puzzle.by_name:
            load.append(rider)
            continue
        if not (counted := re.fullmatch(r"([0-9]{1,3}(?:,[0-9]{3})?) (.+)", rider)):
            return None
        heads = int(counted[1].replace(",", ""))
        kinds = (t.name for t in puzzle.travellers if t.count > 1)
        names = [name for name in kinds if counted[2] == (name if heads == 1 else plural(name))]
        if len(names) != 1:
            return None
        load += names * heads
        check_size(0, len(load))
    return tuple(load)
