"""A sheet to print for a class: the puzzles with room to work, then the key on pages of its own."""

import json
import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from solver_common.files import write_atomically

from .drawing import Drawing
from .saving import FileName


class Exercise(NamedTuple):
    """One puzzle of a sheet. All its words are plain text."""

    record: dict[str, Any]
    """Its line of the file of puzzles. The page carries it unseen, so that `grade` can read it."""
    paragraphs: Sequence[str]
    picture: Drawing
    lines: int
    """How many numbered lines there are to write on."""
    verdict: str
    steps: Sequence[str]
    """With the verdict, the key."""


def save_sheet(
    path: FileName, title: str, instructions: Sequence[str], exercises: Sequence[Exercise]
) -> None:
    template = Template(files(__package__).joinpath("sheet.html").read_text("utf-8"))
    page = template.substitute(
        title=escape(title),
        instructions=_tagged("p", instructions),
        puzzles="\n".join(_puzzle(*each) for each in enumerate(exercises, 1)),
        key="\n".join(_key(*each) for each in enumerate(exercises, 1)),
        records="\n".join(json.dumps(each.record) for each in exercises).replace("<", r"\u003c"),
    )
    write_atomically(Path(path), page.encode())


def records_in(text: str) -> str:
    """The JSON Lines that a sheet carries, on the lines where they stand. Other text is kept."""
    found = re.match(r'(?s)(\s*<!DOCTYPE.*?<script type="application/jsonl"[^>]*>)([^<]*)', text)
    return "\n" * found[1].count("\n") + found[2] if found else text


def _puzzle(number: int, exercise: Exercise) -> str:
    picture = exercise.picture.element('role="img" aria-label="The start"')
    return (
        f"<section><h2>Puzzle {number}</h2>{picture}{_tagged('p', exercise.paragraphs)}"
        f'<ol class="room">{_tagged("li", [""] * exercise.lines)}</ol></section>'
    )


def _key(number: int, exercise: Exercise) -> str:
    return (
        f"<section><h2>Puzzle {number}</h2>{_tagged('p', [exercise.verdict])}"
        f"<ol>{_tagged('li', exercise.steps)}</ol></section>"
    )


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
