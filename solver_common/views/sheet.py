"""A sheet to print for a class: the puzzles with room to work, then the key on pages of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from solver_common.files import write_atomically

from .drawing import Drawing
from .page import HERE, as_json, as_text, filled, page, paragraphs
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
    puzzles, key = "", ""
    for number, (_, words, picture, lines, verdict, steps) in enumerate(exercises, 1):
        heading = f"\n<section><h2>Puzzle {number}</h2>"
        puzzles += heading + picture.element('role="img" aria-label="The start"')
        puzzles += f'{paragraphs(words)}<ol class="room">{"<li></li>" * lines}</ol></section>'
        items = "".join(f"<li>{as_text(step)}</li>" for step in steps)
        key += f"{heading}{paragraphs([verdict])}<ol>{items}</ol></section>"
    body = filled(
        HERE / "sheet.html",
        title=as_text(title),
        puzzles=paragraphs(instructions) + puzzles,
        key=key,
        records="\n".join(as_json(exercise.record) for exercise in exercises),
    )
    write_atomically(Path(path), page(title, body))
