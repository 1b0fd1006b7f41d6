"""The frame that both puzzles' replays share: a web page, a notebook's output or one picture.

A puzzle hands over its positions ready drawn. The script only chooses which of them is shown.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from .drawing import Drawing, headed, placed, text, text_width
from .page import HERE, as_text, contents, filled, page, paragraphs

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
    heading: str = ""
    """A passage with a heading has no steps: it introduces those that follow."""


@dataclass(frozen=True)
class Replay:
    title: str
    summary: Sequence[str]
    """A headline, and then any further sentences."""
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

    def page(self) -> bytes:
        """A whole web page, which needs no other file."""
        start = 'startReplay(document.querySelector(".replay"), document);'
        return page(self.title, self._player(), contents(HERE / "replay.js") + start)

    def notebook_output(self, fallback: str) -> str:
        """Where no script may run, as in an untrusted notebook, the fallback's HTML is shown."""
        player, script = escape(self._player()), contents(HERE / "replay.js")
        return filled(HERE / "notebook.html", player=player, script=script, fallback=fallback)

    def sheet(self) -> Drawing:
        """Every step side by side."""
        panels = [(self.start.label, self.start.scene)]
        for number, step in enumerate(self.steps, 1):
            panels.append((f"{self.noun} {number}: {step.label}", step.scene))
        if self.end:
            panels.append((self.end.label, self.end.scene))
        return headed(grid(panels), self.title, self.summary)

    def _player(self) -> str:
        return filled(
            HERE / "player.html",
            style=contents(HERE / "shared.css", HERE / "replay.css"),
            title=as_text(self.title),
            headline=paragraphs(self.summary[:1]),
            rules=paragraphs(self.rules),
            noun=self.noun,
            noun_in_text=self.noun.lower(),
            seconds=self.seconds,
            scene_width=round(self.start.scene.width),
            scene_height=round(self.start.scene.height),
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
        if self.summary[1:]:
            yield f"<li>{paragraphs(self.summary[1:])}</li>"
        number = 0
        for passage in self.passages:
            buttons = []
            for step in passage.steps:
                number += 1
                buttons.append(
                    f'<button type="button" data-step="{number}" tabindex="-1">'
                    f"<small>{number}</small> {as_text(step.label)}</button>"
                )
            why = paragraphs([passage.explanation])
            head = f"<h2>{as_text(passage.heading)}</h2>" if passage.heading else " ".join(buttons)
            yield f'<li class="{"explained" if why else "bare"}">{head}{why}</li>'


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
    caption = f"<strong>{as_text(heading)}</strong> <span>{as_text(step.caption)}</span>"
    scene = step.scene.element(f'role="img" aria-label="{escape(step.position)}"')
    return f'<figure class="{role}">{scene}<figcaption>{caption}</figcaption></figure>'
