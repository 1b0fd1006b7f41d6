"""A drawing is a list of plain shapes, so that one layout serves SVG, PNG and the replay.

Lengths are in pixels, and y runs downwards. A colour is ``#rrggbb``, or ``#rrggbbaa`` if it is
translucent. Translucent tints and ``INK`` suit a light page and a dark one alike.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

INK = "#1f2933"
"""On a web page it becomes the colour of the page's own text."""
PAPER, GREY, ACCENT = "#ffffff", "#75808c", "#d9560b"
NONE = "none"

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = NONE
    stroke: str = NONE
    thickness: float = 1
    radius: float = 0


class Outline(NamedTuple):
    start: Point
    legs: tuple[tuple[Point, ...], ...]
    """Each is the end of a straight line, or one or two control points and the end of a curve."""
    fill: str = NONE
    stroke: str = NONE
    thickness: float = 1
    dashed: bool = False


class Text(NamedTuple):
    x: float
    y: float
    """The middle of the letters' height."""
    text: str
    size: float = 12
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


class Moving(NamedTuple):
    """Shapes that a replay slides along a path. A still picture has them where they are drawn."""

    shapes: tuple[Shape, ...]
    path: tuple[Point, Point, Point, Point]
    """Four shifts: at first, after boarding, after crossing and at last."""


class Afterwards(NamedTuple):
    """Shapes that a replay shows once the moving is over. A still picture leaves them out."""

    shapes: tuple[Shape, ...]


Shape = Box | Outline | Text | Moving | Afterwards


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: tuple[Shape, ...]


def placed(x: float, y: float, shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    """The shapes, with their origin moved to a point."""

    def shifted(point: Point) -> Point:
        return point[0] + x, point[1] + y

    def moved(shape: Shape) -> Shape:
        if isinstance(shape, Box | Text):
            return shape._replace(x=shape.x + x, y=shape.y + y)
        if isinstance(shape, Outline):
            legs = tuple(tuple(map(shifted, leg)) for leg in shape.legs)
            return shape._replace(start=shifted(shape.start), legs=legs)
        return shape._replace(shapes=placed(x, y, shape.shapes))

    return tuple(map(moved, shapes))


def arrowhead(tail: Point, tip: Point, colour: str, length: float = 9) -> Outline:
    heading = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [
        (tip[0] - length * math.cos(heading + turn), tip[1] - length * math.sin(heading + turn))
        for turn in (-0.42, 0.42)
    ]
    return Outline(tip, tuple((barb,) for barb in barbs), colour)


def text_width(text: str, size: float = 12) -> float:
    """A generous estimate, since the reader's font is not known."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:;!|'-()fijlrtI":
        return 0.37
    if letter in "mwMW@%&":
        return 0.97
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.2
    return 0.63 if letter.isascii() and not letter.isupper() else 0.75


def wrapped(words: Iterable[str], width: float, size: float = 12) -> list[str]:
    """Words, or longer pieces, in lines. A piece that is too wide has a line to itself."""
    lines: list[str] = []
    for word in words:
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def headed(body: Drawing, title: str, notes: Iterable[str], margin: float = 24) -> Drawing:
    """A finished picture: a title and some sentences, above a drawing, on white."""
    width = max(body.width, 460)
    paragraphs = [(title, 18, True), *((note, 13, False) for note in notes)]
    lines, y = [], margin
    for paragraph, size, bold in paragraphs:
        for line in wrapped(paragraph.split(), width / 1.1 if bold else width, size):
            lines.append(Text(margin, y + size / 2, line, size, bold=bold, anchor="start"))
            y += 1.45 * size
    width = max([width, *(text_width(line.text, line.size) for line in lines)])
    top = y + 14
    below = placed(margin + (width - body.width) / 2, top, body.shapes)
    full = width + 2 * margin, top + body.height + margin
    return Drawing(*full, (Box(0, 0, *full, PAPER), *lines, *below))
