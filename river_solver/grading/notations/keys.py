"""A whole plan as nothing but names, such as the keys of the 1984 game.

    HFWHCFH        h f w h c f h        1,2 1 5,10 2 1,2        farmer hen, farmer, farmer wolf

The widest gap divides the trips: a comma and a space, or else a space, or else a comma. Where the
boat takes one passenger, names with no gap at all are a trip each.
"""

from __future__ import annotations

import re
from collections import Counter

from river_solver.grading.phrases import read_load
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.steps import Step, check_size
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

RIDER = rf"(?:[0-9]{{1,6}} ?(?:x ?)?)?{NAME}"
NAMES = grammar(rf"{RIDER}(?:(?: ?[,+&] ?|[-/ ])?{RIDER})*+")
EMPTY = grammar(r"(?<=, )(?:none|nothing|nobody|alone|empty)(?=,|$)")
GAPS = [", ", rf"(?<={NAME}) (?![+&,])", ","]


def read_keys(spelling: Spelling, text: str) -> list[Step] | None:
    """The trips of a line that stands alone, or None if it is not just names."""
    shape = spelling.shape(text, terse=True).strip(" .,")
    if re.fullmatch(r"\[[^][]*\]", shape):
        shape = shape[1:-1].strip()
    if rower := spelling.puzzle.sole_rower:  # In "hen, none, wolf", the farmer returns alone.
        shape = EMPTY.sub(spelling.symbol(rower), shape)
    if not NAMES.fullmatch(shape):
        return None
    pieces = [shape] if _is_one_load(spelling, text, shape) else _divided(spelling, shape)
    check_size(len(pieces))
    steps, riders = [], 0
    for piece in pieces:
        steps.append(Step(read_load(spelling, piece)))
        if len(pieces) > 1 and " " in piece and _names_someone_twice(spelling, steps[-1]):
            raise UnreadableError("cannot tell where each trip ends; put each on a line of its own")
        check_size(0, riders := riders + len(steps[-1].load or ()))
    return steps


def are_wrapped_keys(spelling: Spelling, texts: list[str]) -> bool:
    """Whether lines of initials are one string of keys, rather than a load to a line."""
    if not _one_at_a_time(spelling) or len(re.findall(r"\w", texts[0])) < 3:
        return False
    letters = "".join("".join(texts).split())
    shape = spelling.shape(" ".join(texts), terse=True).replace(" ", "")
    return len(shape) == len(letters) and bool(re.fullmatch(f"{NAME}+", shape))


def _divided(spelling: Spelling, shape: str) -> list[str]:
    for gap in GAPS:
        if len(pieces := re.split(gap, shape)) > 1:
            return pieces
    return re.findall(RIDER, shape) if _one_at_a_time(spelling) else [shape]


def _names_someone_twice(spelling: Spelling, step: Step) -> bool:
    heads = Counter(step.load)
    return any(spelling.puzzle.by_name[name].count == 1 < heads[name] for name in heads)


def _one_at_a_time(spelling: Spelling) -> bool:
    puzzle = spelling.puzzle
    return puzzle.sole_rower is not None and seats(spelling) == 2


def seats(spelling: Spelling) -> int:
    puzzle = spelling.puzzle
    return max(boat.capacity or puzzle.size for boat in puzzle.fleet.values())


def _is_one_load(spelling: Spelling, text: str, shape: str) -> bool:
    """Whether a line is different names that fit the boat: everyone, or a list with commas."""
    names = [spelling.name(symbol) for symbol in re.findall(NAME, shape)]
    if not len(set(names)) == len(names) <= seats(spelling):
        return False
    listed = len(re.findall("[,+&]", shape)) == len(names) - 1
    keys = _one_at_a_time(spelling) and not re.search(r"\w\w|[+&]", text)
    return len(names) == len(spelling.puzzle.travellers) or (listed and not keys)
