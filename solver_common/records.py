"""Reading JSON Lines so that one bad line costs only itself."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import Any, TextIO

Record = dict[str, Any]

LONGEST_LINE = 8 << 20


def json_lines(text: TextIO) -> Iterator[tuple[int, Record | str]]:
    """Each line's number, with its object or else what is wrong with it."""
    for number, line in enumerate(_lines(text), 1):
        if line is None:
            yield number, f"line {number} is longer than the limit of {LONGEST_LINE >> 20} MB"
            continue
        line = line.strip().strip("\ufeff\x1a")
        if not line or line.startswith(("```", "#", "//")):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield number, f"line {number} is not one whole JSON object: {json_fault(error)}"
        else:
            is_object = isinstance(record, dict)
            yield number, record if is_object else f"line {number} is not a JSON object"


def _lines(text: TextIO) -> Iterator[str | None]:
    """The lines, with None for each that is too long to hold."""
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) <= LONGEST_LINE:
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
        yield None


def json_fault(error: ValueError | RecursionError) -> str:
    return getattr(error, "msg", "a number or a nest of brackets is too large")


def is_blank(value: object) -> bool:
    """Whether a field is empty, in any of the ways that tables write it: null, NaN or no text."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))
