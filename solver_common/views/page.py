"""What replays and games have in common: one web page, which needs no other file."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from .drawing import isolated

HERE = Path(__file__).parent


def page(title: str, body: str, script: str) -> str:
    return filled(HERE / "page.html", title=escape(title), body=body, script=script)


def filled(template: Path, **parts: object) -> str:
    return Template(contents(template)).substitute(parts)


def contents(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


def as_text(words: str) -> str:
    """HTML that shows the words, whatever users' names they hold."""
    return escape(isolated(words))


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{as_text(words)}</p>" for words in texts if words)
