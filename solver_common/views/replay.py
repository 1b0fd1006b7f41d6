"""The frame that both puzzles' replays share: a web page, a notebook's output or one picture.

A puzzle hands over its positions ready drawn. The script only chooses which of them is shown.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from .drawing import Drawing, headed, placed, text, text_width

SHEET_WIDTH = 1700
"""A picture of all the steps has as many abreast as fit in so many pixels."""


class Step(NamedTuple):
    label: str
    """The move in its own notation: ``F+2``."""
    caption: str
    """The move in a sentence."""
    scene: Drawing
    position: str
    """The scene in words, for those who cannot see it."""


class Passage(NamedTuple):
    """Steps that belong together, and what they achieve."""

    steps: Sequence[Step]
    explanation: str = ""


@dataclass(frozen=True)
class Replay:
    title: str
    summary: Sequence[str]
    rules: Sequence[str]
    noun: str
    """What a step is called: ``Move`` or ``Crossing``."""
    seconds: float
    """How long a step is shown when the replay plays."""
    start: Step
    passages: Sequence[Passage]
    end: Step | None = None
    """For paper, if the last step's scene shows the final position only once it has moved."""

    @property
    def steps(self) -> list[Step]:
        return [step for passage in self.passages for step in passage.steps]

    def page(self) -> str:
        """A whole web page, which needs no other file."""
        return _filled("page.html", title=escape(self.title), player=self._player())

    def notebook_output(self, fallback: str) -> str:
        """Where no script may run, as in an untrusted notebook, the fallback's HTML is shown."""
        return _filled("notebook.html", player=escape(self._player()), fallback=fallback)

    def sheet(self) -> Drawing:
        """Every step side by side."""
        panels = [(self.start.label, self.start.scene)]
        for number, step in enumerate(self.steps, 1):
            panels.append((f"{self.noun} {number}: {step.label}", step.scene))
        if self.end:
            panels.append((self.end.label, self.end.scene))
        return headed(grid(panels), self.title, self.summary)

    def _player(self) -> str:
        return _filled(
            "player.html",
            title=escape(self.title),
            summary=_paragraphs(self.summary),
            rules=_paragraphs(self.rules),
            noun=self.noun,
            noun_in_text=self.noun.lower(),
            seconds=self.seconds,
            scene_width=round(self.start.scene.width),
            scene_shape=round(self.start.scene.width / self.start.scene.height, 3),
            last=len(self.steps),
            figures="\n".join(self._figures()),
            outline="\n".join(self._outline()),
        )

    def _figures(self) -> Iterator[str]:
        yield _figure(self.start, self.start.label)
        total = len(self.steps)
        for number, step in enumerate(self.steps, 1):
            yield _figure(step, f"{self.noun} {number} of {total}: {step.label}")
        if self.end:
            yield _figure(self.end, self.end.label, role="ending")

    def _outline(self) -> Iterator[str]:
        number = 0
        for passage in self.passages:
            buttons = []
            for step in passage.steps:
                number += 1
                buttons.append(
                    f'<button type="button" data-step="{number}" tabindex="-1">'
                    f"<small>{number}</small> {escape(step.label)}</button>"
                )
            why = _paragraphs([passage.explanation]) if passage.explanation else ""
            yield f'<li class="{"explained" if why else "bare"}">{" ".join(buttons)}{why}</li>'


def grid(panels: Sequence[tuple[str, Drawing]]) -> Drawing:
    """Scenes in rows, each under its label."""
    label_size, label_height, gap = 14, 26, 22
    width = gap + max(max(scene.width, text_width(name, label_size + 2)) for name, scene in panels)
    height = gap + label_height + max(scene.height for _, scene in panels)
    rows = math.ceil(len(panels) / max(1, SHEET_WIDTH // width))
    abreast = math.ceil(len(panels) / rows)
    shapes = []
    for at, (name, scene) in enumerate(panels):
        x, y = at % abreast * width, at // abreast * height
        shapes.append(text((x + (width - gap) / 2, y + 10), name, label_size, bold=True))
        shapes.append(placed(x + (width - gap - scene.width) / 2, y + label_height, scene.shapes))
    return Drawing(abreast * width - gap, rows * height - gap, "".join(shapes))


def _figure(step: Step, heading: str, role: str = "step") -> str:
    caption = f"<strong>{escape(heading)}</strong> <span>{escape(step.caption)}</span>"
    scene = step.scene.element(f'role="img" aria-label="{escape(step.position)}"')
    return f'<figure class="{role}">{scene}<figcaption>{caption}</figcaption></figure>'


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(words)}</p>" for words in texts)


def _filled(template: str, **parts: object) -> str:
    files = {"template": template, "script": "replay.js", "style": "replay.css"}
    texts = {key: Path(__file__).with_name(name).read_text("utf-8") for key, name in files.items()}
    return Template(texts["template"]).substitute(texts, **parts)
