"""Drawings, made of pieces of SVG. The same drawing serves a file, a PNG and a replay.

Lengths are in pixels, and y runs downwards. A colour is ``#rrggbb``, or ``#rrggbbaa`` if it is
translucent. Translucent tints and ``INK`` suit a light page and a dark one alike.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

INK = "currentColor"
"""Nearly black in a file. On a web page it is the colour of the page's own text."""
PAPER, GREY, ACCENT, NONE = "#ffffff", "#75808c", "#d9560b", "none"
FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif"
MOST_PIXELS, LONGEST_SIDE = 30e6, 30e3  # of a PNG

Point = tuple[float, float]


class Drawing(NamedTuple):
    """A picture. It shows itself in a notebook."""

    width: float
    height: float
    shapes: str

    def __repr__(self) -> str:
        return f"<Drawing {self.width:.0f} x {self.height:.0f}>"

    def element(self, attributes: str) -> str:
        return (
            f'<svg {attributes} viewBox="0 0 {self.width:.0f} {self.height:.0f}" '
            f'font-family="{FONTS}" text-anchor="middle" stroke-linecap="round">{self.shapes}</svg>'
        )

    def to_svg(self) -> str:
        size = f'width="{self.width:.0f}" height="{self.height:.0f}"'
        return self.element(f'xmlns="http://www.w3.org/2000/svg" {size} color="#1f2933"') + "\n"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def to_png(self, zoom: float = 1.5) -> bytes:
        """It needs the ``plot`` extra. matplotlib lends its font, for machines that have none."""
        import matplotlib
        import resvg_py

        area, side = self.width * self.height, max(self.width, self.height)
        zoom = min(zoom, math.sqrt(MOST_PIXELS / area), LONGEST_SIDE / side)
        fonts = [f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans{w}.ttf" for w in ("", "-Bold")]
        return resvg_py.svg_to_bytes(self.to_svg(), zoom=zoom, font_files=fonts)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def drawn(self, fill: str, stroke: str = NONE, thickness: float = 1, radius: float = 0) -> str:
        place = " ".join(f'{key}="{_n(value)}"' for key, value in self._asdict().items())
        return f'<rect {place} rx="{radius}"{_paints(fill, stroke, thickness)}/>'


def outline(
    start: Point,
    legs: Iterable[Sequence[Point]],
    fill: str = NONE,
    stroke: str = NONE,
    thickness: float = 1,
    *,
    dashed: bool = False,
) -> str:
    """A leg is the end of a straight line, or one or two control points and the end of a curve."""
    path = "".join("LQC"[len(leg) - 1] + " ".join(map(_point, leg)) for leg in legs)
    dashes = ' stroke-dasharray="3 4"' if dashed else ""
    return f'<path d="M{_point(start)}{path}"{_paints(fill, stroke, thickness)}{dashes}/>'


def arrowhead(tail: Point, tip: Point, colour: str, length: float = 9) -> str:
    heading = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [
        [(tip[0] - length * math.cos(heading + turn), tip[1] - length * math.sin(heading + turn))]
        for turn in (-0.42, 0.42)
    ]
    return outline(tip, barbs, colour)


def text(
    at: Point, words: str, size: float, colour: str = INK, *, bold: bool = False, left: bool = False
) -> str:
    """``at`` is the middle of the words or, with ``left``, of their left edge."""
    look = ' font-weight="bold"' * bold + ' text-anchor="start"' * left
    place = f'x="{_n(at[0])}" y="{_n(at[1] + 0.35 * size)}" font-size="{size}"'
    return f'<text {place} fill="{colour}"{look}>{escape(isolated(one_line(words)))}</text>'


def placed(x: float, y: float, shapes: str) -> str:
    """The shapes, with their origin moved to a point."""
    return f'<g transform="translate({_point((x, y))})">{shapes}</g>'


def moving(shapes: str, drawn_at: Point, stops: Sequence[Point]) -> str:
    """A replay slides these through four stops: at first, aboard, across and at last."""
    shifts = (
        f"--at{number}:translate({_n(x - drawn_at[0])}px,{_n(y - drawn_at[1])}px)"
        for number, (x, y) in enumerate(stops)
    )
    return f'<g class="moving" style="{";".join(shifts)}">{shapes}</g>'


def afterwards(shapes: str) -> str:
    """A replay shows these once the moving is over. A still picture leaves them out."""
    return f'<g class="afterwards" visibility="hidden">{shapes}</g>'


def _paints(fill: str, stroke: str, thickness: float) -> str:
    """Opacity is written apart, because many editors do not read ``#rrggbbaa``."""
    paints = "" if stroke == NONE else f' stroke-width="{thickness}"'
    for key, colour in {"fill": fill, "stroke": stroke}.items():
        if re.fullmatch(r"#\w{8}", colour):
            paints += f' {key}="{colour[:7]}" {key}-opacity="{int(colour[7:], 16) / 255:.2f}"'
        else:
            paints += f' {key}="{colour}"'
    return paints


def _point(point: Point) -> str:
    return f"{_n(point[0])},{_n(point[1])}"


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def one_line(value: object) -> str:
    """Any state or label as text that XML can hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(value))


def isolated(words: str) -> str:
    """Fence in each name that runs from right to left, or it would reverse the signs beside it."""
    letter = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
    return re.sub(rf"{letter}+(?: ?(?:{letter}|\d))*", "\u2068\\g<0>\u2069", words)


def text_width(words: str, size: float = 12) -> float:
    """A generous estimate, since the reader's font is not known."""
    return size * sum(map(_letter_width, words))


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
    lines, y, widest = "", margin, width
    for paragraph, size, bold in paragraphs:
        for line in wrapped(paragraph.split(), width / 1.1 if bold else width, size):
            lines += text((margin, y + size / 2), line, size, bold=bold, left=True)
            y, widest = y + 1.45 * size, max(widest, text_width(line, size))
    below = placed(margin + (widest - body.width) / 2, y + 14, body.shapes)
    full = widest + 2 * margin, y + 14 + body.height + margin
    return Drawing(*full, Box(0, 0, *full).drawn(PAPER) + lines + below)
