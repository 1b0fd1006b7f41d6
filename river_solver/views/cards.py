"""A state as a small drawing: a panel for each place, and below them what is remembered."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, GREY, INK, PAPER, Box, Drawing, text_width, wrapped
from solver_common.words import plural

LAND, MOORED, FAINT = "#eaf3e2", "#cfe5fa", "#a5afba"
UNSAFE, UNSAFE_MOORED = "#e9ebee", "#d5dae0"
NOBODY = "-"
LONGEST_LABEL = 120
LINE, PAD, NARROWEST = 15, 6, 36
NUMBERED = re.compile(r"(?P<stem>[^\W\d]{1,2})(?P<first>[1-9]\d*)(?:\.\.(?P=stem)(?P<last>\d+))?")

Node = Hashable
Facts = Mapping[str, Any]


class Style(NamedTuple):
    wrap: float
    """The width at which a panel's words go on to another line."""
    codes: Mapping[str, str] | None = None
    """Short forms of names. With them the panels lie one above another, to save width."""


class _Panel(NamedTuple):
    lines: Sequence[str]
    fill: str
    least_width: float = NARROWEST


def cards(graph: nx.Graph[Any], style: Style, *, blank: bool) -> dict[Node, Drawing]:
    panels = {node: _panels(node, facts, style) for node, facts in graph.nodes(data=True)}
    if not blank:
        return {node: _card(graph.nodes[node], panels[node], style) for node in graph}
    # All are of one size, and a goal looks like any other state, which gives nothing away.
    lines = [line for each in panels.values() for panel in each for line in panel.lines]
    width, space = max(54, *map(text_width, lines)), [""] * (1 if style.codes else 2)
    blanks = {}
    for node, facts in graph.nodes(data=True):
        empty = [_Panel(space, panel.fill, width) for panel in panels[node]]
        blanks[node] = _framed(_joined(empty, style), "" if facts["crossings"] else "start", GREY)
    return blanks


def short_forms(graph: nx.Graph[Any]) -> dict[str, str]:
    """Each name's shortest beginning that no other name shares. A plural has its singular's."""
    banks = (facts.get("banks", "") for _, facts in graph.nodes(data=True))
    items = dict.fromkeys(item for text in banks for item in _items(text))
    words = dict.fromkeys(_counted(item)[1] for item in items)
    # A plural that stands with no number is somebody's name.
    singulars = {plural(w): w for w in words if plural(w) != w and plural(w) not in items}
    names = [word for word in words if word not in singulars]
    beginnings = Counter(name[:end] for name in names for end in range(1, len(name) + 1))
    codes = {}
    for name in names:
        # Numbers, short names and ranges such as H1..H4 are left as they are.
        if len(name) > 3 and name[0].isalpha() and ".." not in name:
            own = (name[:end] for end in range(1, len(name)) if beginnings[name[:end]] == 1)
            codes[name] = next(own, name)
    return {word: codes.get(singulars.get(word, word), word) for word in words}


def abridged(load: str, style: Style) -> str:
    """A load in the same forms as the states."""
    return ", ".join(_pieces(_items(load), style)) if style.codes else load


def key_words(codes: Mapping[str, str]) -> str:
    """``c = cannibal, m = missionary``."""
    meanings: dict[str, str] = {}
    for word in sorted(codes, key=len):
        meanings.setdefault(codes[word], word)
    return ", ".join(f"{code} = {word}" for code, word in sorted(meanings.items()) if code != word)


def shortened(text: object) -> str:
    line = drawing.one_line(text)
    return line if len(line) <= LONGEST_LABEL else line[: LONGEST_LABEL - 1] + "\u2026"


def _items(banks: str) -> list[str]:
    return [item for item in re.split(r", | \| ", banks) if item not in ("", NOBODY)]


def _counted(item: str) -> tuple[str, str]:
    """``2 hens`` is ``2`` and ``hens``, and ``wolf`` is nothing and ``wolf``."""
    number, _, name = item.partition(" ")
    return (number, name) if name and number.replace(",", "").isdigit() else ("", item)


def _panels(node: Node, facts: Facts, style: Style) -> list[_Panel]:
    safe = facts.get("safe", True)
    if "banks" not in facts:
        words = shortened(facts.get("label", node)).split()
        return [_Panel(wrapped(words, style.wrap) or [""], LAND if safe else UNSAFE)]
    panels = []
    for bank, boats in zip(facts["banks"].split(" | "), facts["boats"].split(" | "), strict=True):
        lines = wrapped(_pieces(_items(bank), style), style.wrap) or ["\u2013"]
        if boats not in (NOBODY, "boat"):
            lines += wrapped(f"({boats})".split(), style.wrap)
        land, mooring = (LAND, MOORED) if safe else (UNSAFE, UNSAFE_MOORED)
        panels.append(_Panel(lines, land if boats == NOBODY else mooring))
    return panels


def _pieces(items: Sequence[str], style: Style) -> list[str]:
    if style.codes is None:
        return [f"{item}," for item in items[:-1]] + list(items[-1:])
    pieces = []
    for item in _with_runs(items):
        number, name = _counted(item)
        code = style.codes.get(name, name)
        pieces.append(item if code == name else number + code)
    return pieces


def _with_runs(items: Sequence[str]) -> Iterator[str]:
    """Names that are numbered in a row, as a run: ``H1, H2, H3`` and ``H1..H3`` are ``H1-3``."""
    runs: list[tuple[str, str, str]] = []  # a stem, and the first and last number
    for item in items:
        match = NUMBERED.fullmatch(item)
        if not match:
            runs.append((item, "", ""))
            continue
        stem, first, last = match["stem"], match["first"], match["last"] or match["first"]
        if runs and (runs[-1][0], runs[-1][2]) == (stem, str(int(first) - 1)):
            first = runs.pop()[1]
        runs.append((stem, first, last))
    for stem, first, last in runs:
        yield stem + first if first == last else f"{stem}{first}\u2013{last}"


def _card(facts: Facts, panels: Sequence[_Panel], style: Style) -> Drawing:
    width, height, shapes = _joined(panels, style, INK if facts.get("safe", True) else GREY)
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


def _joined(panels: Sequence[_Panel], style: Style, ink: str = INK) -> Drawing:
    pad = PAD if style.codes else 2 * PAD
    widths = [max(p.least_width, *(text_width(line) + pad for line in p.lines)) for p in panels]
    tallest = LINE * max(len(panel.lines) for panel in panels) + PAD
    shapes, x, y = "", 0.0, 0.0
    for (lines, fill, _), own_width in zip(panels, widths, strict=True):
        width, height = (max(widths), LINE * len(lines)) if style.codes else (own_width, tallest)
        shapes += Box(x, y, width, height).drawn(fill, PAPER)
        shapes += _centred(lines, x + width / 2, y + height / 2, 12, ink)
        x, y = (0, y + height) if style.codes else (x + width, 0)
    return Drawing(x or width, y or height, shapes)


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
