"""The frame that both puzzles' games share. ``game.js`` says what a puzzle's script must add."""

import json
from pathlib import Path

from solver_common.files import write_atomically

from .page import HERE, as_text, contents, filled, page
from .saving import FileName

MOST_BYTES = 4_000_000


def as_json(data: object) -> str:
    """It has no ``<``, so no name can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def write_game(
    path: FileName, title: str, parts: Path, data: object, script: str, **words: str
) -> None:
    """``parts`` has the puzzle's own controls and style, in which ``words`` are filled in."""
    body = filled(
        HERE / "game.html",
        style=contents(HERE / "shared.css", HERE / "game.css"),
        title=as_text(title),
        parts=filled(parts, **words),
        rules=words.get("rules", ""),
        data=as_json(data),
    )
    write_atomically(Path(path), page(title, body, contents(HERE / "game.js") + script).encode())
