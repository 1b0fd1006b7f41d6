"""A drawing as PNG, painted by matplotlib. That is an extra, so import this module late."""

from __future__ import annotations

import io
from collections.abc import Iterator

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as Label

from .drawing import Box, Drawing, Moving, Outline, Shape, Text

MOST_PIXELS, LONGEST_SIDE = 30e6, 30e3
_POINTS_AN_INCH = 72  # so a pixel of the drawing is a point of the figure
_LEG_CODES = {1: Path.LINETO, 2: Path.CURVE3, 3: Path.CURVE4}
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def png_file(drawing: Drawing, zoom: float = 1.5) -> bytes:
    width, height = drawing.width, drawing.height
    figure = Figure(figsize=(width / _POINTS_AN_INCH, height / _POINTS_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for order, artist in enumerate(_artists(drawing.shapes)):
        artist.set_zorder(order)
        axes.add_artist(artist)
    zoom = min(zoom, (MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height))
    figure.savefig(buffer := io.BytesIO(), format="png", dpi=_POINTS_AN_INCH * zoom)
    return buffer.getvalue()


def _artists(shapes: tuple[Shape, ...]) -> Iterator[Artist]:
    for shape in shapes:
        if isinstance(shape, Moving):
            yield from _artists(shape.shapes)
        elif isinstance(shape, Box | Outline | Text):
            yield _artist(shape)


def _artist(shape: Box | Outline | Text) -> Artist:
    match shape:
        case Box(x, y, width, height, fill, stroke, thickness, radius):
            corners = f"round,pad=0,rounding_size={radius}"
            return FancyBboxPatch((x, y), width, height, corners, fc=fill, ec=stroke, lw=thickness)
        case Outline(start, legs, fill, stroke, thickness, dashed):
            points = [start, *(point for leg in legs for point in leg)]
            codes = [Path.MOVETO, *(_LEG_CODES[len(leg)] for leg in legs for _ in leg)]
            style = "--" if dashed else "-"
            return PathPatch(Path(points, codes), fc=fill, ec=stroke, lw=thickness, ls=style)
        case Text(x, _, text, size, colour, bold, anchor):
            font = {"size": size, "weight": "bold" if bold else "normal", "color": colour}
            label = Label(x, shape.baseline, text, parse_math=False, usetex=False)
            label.set(**font, family="sans-serif", horizontalalignment=_ALIGNMENTS[anchor])
            return label
