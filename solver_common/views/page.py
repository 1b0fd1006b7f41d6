"""Web pages that need no other file: replays, sheets and games."""

import json
from collections.abc import Iterable
from html import escape
from os import PathLike
from pathlib import Path
from string import Template

from solver_common.files import write_atomically

from .drawing import isolated

HERE = Path(__file__).parent
MOST_BYTES = 4_000_000  # of a game


def page(title: str, body: str, script: str = "") -> bytes:
    return filled(HERE / "page.html", title=escape(title), body=body, script=script).encode()


def write_game(
    path: str | PathLike[str], title: str, parts: Path, data: object, script: str, **words: str
) -> None:
    """``parts`` has the puzzle's own controls and style, in which ``words`` are filled in.

    ``game.js`` says what the puzzle's ``script`` must add.
    """
    body = filled(
        HERE / "game.html",
        style=contents(HERE / "shared.css", HERE / "game.css"),
        title=as_text(title),
        parts=filled(parts, **words),
        rules=words.get("rules", ""),
        data=as_json(data),
    )
    write_atomically(Path(path), page(title, body, contents(HERE / "game.js") + script))


def filled(template: Path, **parts: object) -> str:
    return Template(contents(template)).substitute(parts)


def contents(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


def as_text(words: str) -> str:
    """HTML that shows the words, whatever users' names they hold."""
    return escape(isolated(words))


def as_json(data: object) -> str:
    """It has no ``<``, so no name can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{as_text(words)}</p>" for words in texts if words)
