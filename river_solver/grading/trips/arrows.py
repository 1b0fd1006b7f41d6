"""One trip as a list of names, with or without a heading.

farmer, hen ->        <- 2C        L -> R: hen        W1 W2 -> island (skiff)        (0, 2)
"""

from __future__ import annotations

import re
from dataclasses import replace

from river_solver.grading.phrases import BANK, LOAD, NOBODY, VESSEL, WAY, read_heading, read_load
from river_solver.grading.spelling import PLACE, Spelling
from river_solver.grading.steps import Step, check_size
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

COUNTS = r"[0-9]{1,6}(?:(?:, ?| )[0-9]{1,6})++"
HEADING = rf"""(?:[ ,:]{{0,2}}[(\[]?(?:[<>]|--++|{WAY}|(?:(?:to|from|at|onto) )?{BANK}|{VESSEL}
    |the (?:river|bridge)|alone|together|only
    |again|trip(?! ?[0-9])|with (?:the )?torch)[)\]]?){{0,7}}"""
TRIP = grammar(
    rf"""(?P<before>{HEADING}?)[ :,]{{0,3}}(?:with )?
    (?:(?P<open>[(\[{{] ?)?(?:(?P<load>{LOAD})|(?P<counts>{COUNTS})|(?P<nobody>{NOBODY}))?,?
      (?(open) ?[)\]}}]))
    (?P<after>{HEADING})[ .,;!]{{0,3}}"""
)
ONLY_A_BANK = grammar(rf"{BANK}[ :(\[{{]*")


def read_trip(spelling: Spelling, shape: str) -> Step | None:
    """The trip that a terse shape is, or None. Its load is None if it is only a heading."""
    if shape not in spelling.trips:
        spelling.trips[shape] = _read(spelling, shape)
    return spelling.trips[shape]


def _read(spelling: Spelling, shape: str) -> Step | None:
    if not (match := TRIP.fullmatch(shape)) or not shape.strip(" .,;:!"):
        return None
    heading = f"{match['before']} {match['after']}"
    if ONLY_A_BANK.fullmatch(match["before"].strip()) and not re.search("[<>]|to ", heading):
        return None  # "Left: wolf, corn" says who is there.
    if len(re.findall("[<>]", heading)) > 1 and len(re.findall(PLACE, heading)) < 2:
        return None
    load: tuple[str, ...] | None = None
    if match["load"]:
        load = read_load(spelling, match["load"])
        if {",", "/"} <= set(match["load"]) or ("alone" in match["before"] and len(load) > 1):
            return None  # These are the banks.
    elif match["counts"]:
        if re.match(rf"[ ,]*{PLACE}", match["after"]):
            return None  # (3, 1, R) is a position.
        if (load := counted_load(spelling, re.findall("[0-9]+", match["counts"]))) is None:
            return None
    elif match["nobody"] or match["open"] or "alone" in heading:
        load = ()
    if load and "alone" in heading and len(Step(load).aboard(spelling.puzzle)) > len(load):
        raise UnreadableError(f"it is not clear whether the {spelling.puzzle.sole_rower} goes too")
    return replace(read_heading(spelling, heading), load=load)


def counted_load(spelling: Spelling, counts: list[str]) -> tuple[str, ...] | None:
    """So many of each kind, in order, where the puzzle has counted kinds."""
    puzzle = spelling.puzzle
    if len(counts) != len(puzzle.travellers) or puzzle.size == len(counts):
        return None
    check_size(0, sum(map(int, counts)))
    pairs = zip(spelling.order, counts, strict=True)
    return tuple(name for name, count in pairs for _ in range(int(count)))
