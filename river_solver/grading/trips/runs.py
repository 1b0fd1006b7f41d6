"""Several terse trips on one line, in one style from end to end.

CC> <C CC>        FH> F< FW>        +{1,2} -{1}        (F, H) (F)        H -> F -> W
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from river_solver.grading.phrases import BANK, LOAD
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.steps import Step, check_size
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

from .arrows import read_trip

GROUP = r"[(\[{][^(\[{)\]}<>]*+[)\]}]"
CARGO = rf"(?:{GROUP}|{LOAD})"
STYLES = [
    grammar(rf"{CARGO} ?[<>](?: ?{BANK})?"),  # arrows after their loads
    grammar(rf"[<>] ?{CARGO}"),  # arrows before them
    grammar(rf"{GROUP}(?: ?>| \(?(?:to )?{BANK}\)?)?|< ?{GROUP}"),
    grammar(rf"{LOAD} \({BANK}\)"),
    grammar(rf"{GROUP}(?:,? (?:(?:go|from|to) ){{0,2}}{BANK}){{1,2}}"),  # places after the load
    grammar(rf"to {BANK}: ?{GROUP}"),  # a landing before it
    grammar(rf"(?:send|return) {GROUP}"),
]
VERBS = grammar(r"^send |\bgo (?=to )")
SIGNED = grammar(rf"([-+])(?: ?({GROUP})|([^-+ ](?:[^-+]|(?<! )\+)*+))")
DIVIDER = re.compile(r"[-+;|<>(\[{]|then")
"""Every style has one of these, and most prose has none."""
GAP = re.compile(r"[ ,]*")


def read_run(spelling: Spelling, shape: str) -> list[Step] | None:
    """The trips of a line, or None if it is in none of the styles."""
    if not DIVIDER.search(shape):
        return None
    shape = shape.strip(" .")
    readings = []
    for pieces in _divisions(shape):
        check_size(len(pieces))
        steps = _trips(spelling, pieces)
        if steps and steps not in readings:
            readings.append(steps)
    if len(readings) > 1:
        raise UnreadableError("cannot tell where each trip ends; put each on a line of its own")
    return readings[0] if readings else None


def _trips(spelling: Spelling, pieces: list[str]) -> list[Step] | None:
    steps, riders = [], 0
    for piece in pieces:
        step = read_trip(spelling, piece.strip(" ,"))
        if step is None or (step.load is None and step.is_bare):
            return None
        steps.append(step)
        check_size(len(steps), riders := riders + len(step.load or ()))
    return steps


def _divisions(shape: str) -> Iterator[list[str]]:
    """The line as each style would divide it."""
    if re.search(r"[;|]|\bthen\b", shape):
        parts = [part.strip(" ,") for part in re.split(r"[;|]|\b(?:and )?then\b", shape)]
        parts = [part for part in parts if part]
        if all(part[0] in "+-" for part in parts) and len({part[0] for part in parts}) > 1:
            parts = [_arrowed(part) for part in parts]
        # Two or three groups between bars are more likely the banks, and perhaps the boat.
        if "|" not in shape or len(parts) > 3 or all(re.search("[<>]", part) for part in parts):
            yield parts
        return
    if shape.startswith(("+", "-")) and (signed := _tiled(SIGNED, shape)):
        yield [_arrowed(piece) for piece in signed]
    if ">" in shape and "<" not in shape and not shape.endswith(">"):
        chain = [piece.strip() for piece in shape.split(">")]  # The arrows only separate.
        if len(chain) > 2 and all(re.search(rf"{NAME}|[0-9]", piece) for piece in chain):
            yield chain
    for style in STYLES:
        if (pieces := _tiled(style, shape)) and len(pieces) > 1:
            yield [VERBS.sub("", piece) for piece in pieces]
    if "<" in shape and ">" in shape and (pieces := _from_the_tails(shape)):
        yield pieces


def _arrowed(signed: str) -> str:
    return (">" if signed[0] == "+" else "<") + signed[1:]


def _tiled(style: re.Pattern[str], shape: str) -> list[str] | None:
    """The pieces of a line that is nothing but one style over and over."""
    pieces, at = [], 0
    while at < len(shape):
        if not (piece := style.match(shape, at)):
            return None
        pieces.append(piece[0])
        gap = GAP.match(shape, piece.end())
        at = gap.end() if gap else piece.end()
    return pieces


def _from_the_tails(shape: str) -> list[str] | None:
    """Arrows that point away from their loads, so that two loads meet: ``CC> <C CC>``."""
    pieces = []
    for part in re.split(r"(?<=>)|(?=<)", shape):
        part = part.strip(" ,")
        if part.startswith("<") and part.endswith(">"):
            if not (halves := _halves(part)):
                return None
            pieces += halves
        elif part.startswith("<") or part.endswith(">"):
            pieces.append(part)
        elif part:
            return None
    return pieces


def _halves(part: str) -> list[str] | None:
    """Divide ``<C CC>`` at its one gap, which is a comma, a space or the end of a bracket."""
    inner = part[1:-1].strip()
    brackets = list(re.finditer(r"(?<=[)\]}])[ ,]*(?=[(\[{])", inner))
    commas = list(re.finditer(r", ?", inner))
    spaces = list(re.finditer(rf"(?<={NAME}) (?=[0-9]|{NAME})", inner))
    wide = [comma for comma in commas if comma[0] == ", "]
    if len(commas) == len(spaces) == 1 and not brackets:
        return None
    for gaps in (brackets, commas, spaces, wide):
        if len(gaps) == 1:
            return ["<" + inner[: gaps[0].start()], inner[gaps[0].end() :] + ">"]
    return None
