"""A drawing as SVG: a file of its own, or a part of a web page."""

from __future__ import annotations

from html import escape

from .drawing import (
    INK,
    NONE,
    Afterwards,
    Box,
    Drawing,
    Moving,
    Outline,
    Point,
    Shape,
    Text,
)

_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif"
_LEG_COMMANDS = {1: "L", 2: "Q", 3: "C"}


def svg_file(drawing: Drawing) -> str:
    size = f'width="{drawing.width:.0f}" height="{drawing.height:.0f}"'
    return _svg(drawing, f'xmlns="http://www.w3.org/2000/svg" {size} color="{INK}"') + "\n"


def svg_element(drawing: Drawing, description: str) -> str:
    """It takes its size and its ink from the page. A screen reader says the description."""
    return _svg(drawing, f'role="img" aria-label="{escape(description)}"')


def _svg(drawing: Drawing, attributes: str) -> str:
    return (
        f'<svg {attributes} viewBox="0 0 {drawing.width:.0f} {drawing.height:.0f}" '
        f'font-family="{_FONTS}" text-anchor="middle" fill="currentColor" stroke-linecap="round">'
        f"{_elements(drawing.shapes)}</svg>"
    )


def _elements(shapes: tuple[Shape, ...]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height):
            place = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
            corners = f' rx="{_n(shape.radius)}"' if shape.radius else ""
            return f"<rect {place}{corners}{_fill_and_stroke(shape)}/>"
        case Outline(start, legs):
            path = "".join(_LEG_COMMANDS[len(leg)] + " ".join(map(_point, leg)) for leg in legs)
            dashes = ' stroke-dasharray="3 4"' if shape.dashed else ""
            return f'<path d="M{_point(start)}{path}"{_fill_and_stroke(shape)}{dashes}/>'
        case Text():
            return _text(shape)
        case Moving(shapes, path):
            stops = (f"--at{i}:translate({_n(x)}px,{_n(y)}px)" for i, (x, y) in enumerate(path))
            return f'<g class="moving" style="{";".join(stops)}">{_elements(shapes)}</g>'
        case Afterwards(shapes):
            return f'<g class="afterwards" visibility="hidden">{_elements(shapes)}</g>'


def _text(text: Text) -> str:
    attributes = f'x="{_n(text.x)}" y="{_n(text.baseline)}" font-size="{_n(text.size)}"'
    if text.colour != INK:
        attributes += _paint("fill", text.colour)
    if text.bold:
        attributes += ' font-weight="bold"'
    if text.anchor != "middle":
        attributes += f' text-anchor="{text.anchor}"'
    return f"<text {attributes}>{escape(text.text)}</text>"


def _fill_and_stroke(shape: Box | Outline) -> str:
    fill = _paint("fill", shape.fill)
    if shape.stroke == NONE:
        return fill
    return f'{fill}{_paint("stroke", shape.stroke)} stroke-width="{_n(shape.thickness)}"'


def _paint(attribute: str, colour: str) -> str:
    """Opacity is written apart, because many editors do not read ``#rrggbbaa``."""
    if colour == INK:
        return f' {attribute}="currentColor"'
    solid, alpha = colour[:7], colour[7:]
    opacity = f' {attribute}-opacity="{int(alpha, 16) / 255:.2f}"' if alpha else ""
    return f' {attribute}="{solid}"{opacity}'


def _point(point: Point) -> str:
    return f"{_n(point[0])},{_n(point[1])}"


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
