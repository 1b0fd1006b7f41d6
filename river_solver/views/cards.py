"""A state as a small drawing: a panel for each place, and below them what is remembered."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, GREY, INK, PAPER, Box, Drawing, text_width, wrapped

LAND, MOORED, FAINT = "#eaf3e2", "#cfe5fa", "#a5afba"
UNSAFE, UNSAFE_MOORED = "#e9ebee", "#d5dae0"
NOBODY = "-"
LONGEST_LABEL = 120
LINE, PAD, NARROWEST = 15, 6, 36

Node = Hashable
Facts = Mapping[str, Any]


class _Panel(NamedTuple):
    lines: Sequence[str]
    fill: str
    least_width: float = NARROWEST


def cards(graph: nx.Graph[Any], wrap: float, *, blank: bool) -> dict[Node, Drawing]:
    """``wrap`` is the width at which a panel's words go on to another line."""
    panels = {node: _panels(node, facts, wrap) for node, facts in graph.nodes(data=True)}
    if not blank:
        return {node: _card(graph.nodes[node], panels[node]) for node in graph}
    # All are of one size, and a goal looks like any other state, which gives nothing away.
    lines = [line for each in panels.values() for panel in each for line in panel.lines]
    width, space = max(54, *map(text_width, lines)), ["", ""]
    blanks = {}
    for node, facts in graph.nodes(data=True):
        empty = [_Panel(space, panel.fill, width) for panel in panels[node]]
        blanks[node] = _framed(_joined(empty), "" if facts["crossings"] else "start", GREY)
    return blanks


def shortened(text: object) -> str:
    line = drawing.one_line(text)
    return line if len(line) <= LONGEST_LABEL else line[: LONGEST_LABEL - 1] + "\u2026"


def _panels(node: Node, facts: Facts, wrap: float) -> list[_Panel]:
    safe = facts.get("safe", True)
    if "banks" not in facts:
        words = shortened(facts.get("label", node)).split()
        return [_Panel(wrapped(words, wrap) or [""], LAND if safe else UNSAFE)]
    panels = []
    for bank, boats in zip(facts["banks"].split(" | "), facts["boats"].split(" | "), strict=True):
        lines = wrapped(re.split("(?<=,) ", "\u2013" if bank == NOBODY else bank), wrap)
        if boats not in (NOBODY, "boat"):
            lines += wrapped(f"({boats})".split(), wrap)
        land, mooring = (LAND, MOORED) if safe else (UNSAFE, UNSAFE_MOORED)
        panels.append(_Panel(lines, land if boats == NOBODY else mooring))
    return panels


def _card(facts: Facts, panels: Sequence[_Panel]) -> Drawing:
    width, height, shapes = _joined(panels, INK if facts.get("safe", True) else GREY)
    if memory := facts.get("memory"):
        lines = wrapped(memory.split(), max(width, 70), 10)
        wider = max(width, *(text_width(line, 10) + PAD for line in lines))
        below = 12 * len(lines) + 4
        shapes = drawing.placed((wider - width) / 2, 0, shapes)
        shapes += _centred(lines, wider / 2, height + below / 2, 10, INK)
        width, height = wider, height + below
    heading = "goal" if facts["goal"] else "" if facts["crossings"] else "start"
    border = ACCENT if facts["best"] else INK if heading else FAINT
    return _framed(Drawing(width, height, shapes), heading, border)


def _joined(panels: Sequence[_Panel], ink: str = INK) -> Drawing:
    height = LINE * max(len(panel.lines) for panel in panels) + PAD
    shapes, x = "", 0.0
    for lines, fill, least_width in panels:
        width = max(least_width, *(text_width(line) + 2 * PAD for line in lines))
        shapes += Box(x, 0, width, height).drawn(fill, PAPER)
        shapes += _centred(lines, x + width / 2, height / 2, 12, ink)
        x += width
    return Drawing(x, height, shapes)


def _centred(lines: Sequence[str], x: float, y: float, size: float, ink: str) -> str:
    pitch = size * 1.25
    top = y - pitch * (len(lines) - 1) / 2
    rows = ((top + at * pitch, line) for at, line in enumerate(lines) if line)
    return "".join(drawing.text((x, middle), line, size, ink) for middle, line in rows)


def _framed(body: Drawing, heading: str, border: str) -> Drawing:
    width, height, shapes = body
    if heading:
        words = drawing.text((width / 2, LINE / 2), heading, 11, PAPER, bold=True)
        shapes = Box(0, 0, width, LINE).drawn(border) + words + drawing.placed(0, LINE, shapes)
        height += LINE
    return Drawing(width, height, shapes + Box(0, 0, width, height).drawn("none", border, 1.4, 2))
