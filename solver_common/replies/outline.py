"""An answer as a list of lines, each with its place in the structure and without its markup.

markdown-it-py tells what each line is part of. The words always come from the line itself, so
that nothing can be lost where a writer's Markdown is not quite right.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from .errors import UnreadableError
from .literals import bracketed, parse_literal
from .markup import BREAK, plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_LINES = 100_000
MOST_CELLS = 1_000_000

ORDINAL = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|"
    "thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
ORDINALS = ORDINAL.split("|")
NOUN = r"(?:step|trip|move|crossing|turn|round|leg)"
STOP = r"(?:\ ?[.:)](?!\d)|\ ?[-\u2013\u2014](?=\ )|\ ?\u2014|$|(?=\ \())"
LABEL = re.compile(
    rf"""(?: {NOUN}\ ?\#?(\d{{1,6}}){STOP} | (?:step|trip)\ ?\#?(\d{{1,6}})(?=\ )
      | (\d{{1,6}})(?:\.\)|[.:)](?!\d)|\u20e3) | \#(\d{{1,6}})[.:)]?(?=\ |$)
      | [(\[](\d{{1,6}})[)\]](?=\ [^\W\d])
      | (?:(\d{{1,3}})(?:st|nd|rd|th)|({ORDINAL})|final|last)\ {NOUN}{STOP} )\ ?""",
    re.IGNORECASE | re.VERBOSE,
)
MARKER = re.compile(r"\s*(?:(?P<heading>#{1,6})|(?P<bullet>[-*+\u2022\u25e6]))\s+")
RULE = re.compile(r"[-=_*\s]{3,}|[-=:|+\s]*")
FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*(?:[a-z]{2,12}|json5)?\s*")


@dataclass(frozen=True)
class Line:
    """A line that says something."""

    number: int
    """Its place in the reply, from 1."""
    text: str
    """Its words, without bullet, label, emphasis or LaTeX, and with single spaces."""
    kind: Literal["text", "heading", "header", "row"] = "text"
    """A table has one header, and then rows."""
    label: str = ""
    """Such as "3.", "Step 3:" or "Final move:"."""
    count: int | None = None
    """The number in the label."""
    bullet: str = ""
    depth: int = 0
    """The number of lists that it is in."""
    block: int = 0
    """Shared by lines with no blank line, rule or fence between them."""
    fenced: bool = False
    cells: tuple[str, ...] = ()
    data: Any = None
    """The list or object that it holds, in JSON or Python. One of several lines becomes one."""


def outline(text: str, first_line: int = 1) -> list[Line]:
    """The lines of a text. A label that stands alone is joined to the line below it."""
    if text.count("\n") + text.count("\\\\") > MOST_LINES:
        raise UnreadableError(f"the answer is longer than {MOST_LINES:,} lines")
    rows = list(_rows(_unquoted(text), first_line))
    lines: list[Line] = []
    for line in _lines(rows):
        above = lines[-1] if lines else None
        if above and above.label and not above.text and not line.label and not line.cells:
            lines[-1] = replace(above, text=line.text, data=line.data)
        else:
            lines += _run_in(line)
    return lines


def _unquoted(text: str) -> str:
    """Without the marks of block quotes, unless they could be arrows."""
    if re.search(r"(?m)^ {0,3}<(?![-=]|\w+>)", text):
        return text
    return re.sub(r"(?m)^ {0,3}>(?: |$)", "", text)


def _rows(text: str, number: int) -> Iterator[Line]:
    """The lines as written, but for lists and objects, which are parsed and put on one line."""
    pieces, values, done = [], {}, 0
    row = 0
    joined: Counter[int] = Counter()  # the line ends taken out of each row
    for start, end in bracketed(text):
        if (value := parse_literal(text[start:end])) is None:
            continue
        row += text.count("\n", done, start)
        values[row] = None if row in values else value  # two on a line are left to be read as text
        joined[row] += text.count("\n", start, end)
        pieces += [text[done:start], text[start:end].replace("\n", " ")]
        done = end
    for row, written in enumerate(("".join(pieces) + text[done:]).split("\n")):
        yield Line(number, written, data=values.get(row))
        number += 1 + joined[row]


def _lines(rows: list[Line]) -> Iterator[Line]:
    block, fenced = 0, False
    for row, line in zip(rows, _placed(rows), strict=True):
        if len(row.text) < 80 and FENCE.fullmatch(row.text):
            block, fenced = block + 1, not fenced
        elif not row.text.strip() or (RULE.fullmatch(row.text) and _is_rule(row.text)):
            block += "|" not in row.text
        else:
            yield from _cleaned(replace(line, block=block, fenced=fenced))


def _is_rule(text: str) -> bool:
    return any(mark * 3 in text for mark in "-=_*") or text.count("|") > 2


def _placed(rows: list[Line]) -> list[Line]:
    """The rows, each with its kind, depth and cells."""
    if len(rows) == 1 or all(row.text[:1].isalpha() or not row.text for row in rows):
        return rows  # There is no structure, so the parser need not be imported.
    if max(row.text.count("|") for row in rows) * len(rows) > MOST_CELLS:
        raise UnreadableError(f"the answer's tables may have over {MOST_CELLS:,} cells")
    # Without its fences, a list or table inside one is parsed too.
    texts = ["" if len(row.text) < 80 and FENCE.fullmatch(row.text) else row.text for row in rows]
    placed, depth, in_header = list(rows), 0, False
    for token in _parser().parse("\n".join(texts)):
        if token.type.endswith(("_list_open", "_list_close")):
            depth += token.nesting
        elif token.type in ("thead_open", "thead_close"):
            in_header = token.nesting > 0
        elif token.map and token.type == "tr_open" and "|" in texts[token.map[0]]:
            at = token.map[0]
            placed[at] = replace(rows[at], kind="header" if in_header else "row", depth=depth)
        elif token.map and token.type in ("paragraph_open", "heading_open") and depth:
            for at in range(*token.map):
                placed[at] = replace(rows[at], depth=depth)
    return placed


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # The other rules either hide text or can take quadratic time.
    return MarkdownIt("zero").enable(["list", "table", "heading"]).disable("inline")


def _cleaned(line: Line) -> Iterator[Line]:
    """A line without its markup. It is several lines if it has breaks of LaTeX or HTML."""
    text = line.text
    if line.kind in ("header", "row"):
        text = plain(text).replace(BREAK, "; ").strip()
        cells = text.removeprefix("|").removesuffix("|").split("|")
        yield replace(line, text=text, cells=tuple(" ".join(c.split()) for c in cells), data=None)
        return
    if marker := MARKER.match(text):
        kind = "heading" if marker["heading"] else line.kind
        line, text = replace(line, kind=kind, bullet=marker["bullet"] or ""), text[marker.end() :]
    parts = [text] if line.data is not None and "\\n" in text else plain(text).split(BREAK)
    for part in parts:
        if words := " ".join(part.split()):
            yield _labelled(replace(line, text=words))


def _labelled(line: Line) -> Line:
    """Move the label out of the text. Of "1. Step 1:", the number is taken from the first."""
    for _ in range(2):
        label = LABEL.match(line.text)
        if not label or (line.label and label[0][0] in "0123456789(["):
            break
        written = next((group for group in label.groups() if group), "").lower()
        count = ORDINALS.index(written) + 1 if written in ORDINALS else int(written or -1)
        line = replace(
            line,
            text=line.text[label.end() :],
            label=f"{line.label} {label[0]}".strip(),
            count=line.count if line.label or count < 0 else count,
        )
    return line


def _run_in(line: Line) -> list[Line]:
    """Split a numbered list that was written on one line."""
    intro = []
    if not line.label and not line.cells and (colon := re.search(r": (?=1[.)] )", line.text)):
        intro = [replace(line, text=line.text[: colon.start() + 1], data=None)]
        listed = _labelled(replace(line, text=line.text[colon.end() :]))
    else:
        listed = line
    if listed.count != 1 or "1" not in listed.label:
        return [line]
    before, _, after = listed.label.partition("1")
    pattern = rf"[()]|(?<=[\s,;]){re.escape(before)}(\d{{1,6}}){re.escape(after)} "
    items: list[tuple[str, str]] = []
    label, start, depth = listed.label, 0, 0
    for mark in re.finditer(pattern, listed.text):
        if depth or not mark[1]:
            depth = max(0, depth + mark[0].count("(") - mark[0].count(")"))
        elif int(mark[1]) == len(items) + 2:
            items.append((label, listed.text[start : mark.start()]))
            label, start = mark[0].strip(), mark.end()
    if not items or not all(text.strip() for _, text in items):
        return [line]
    items.append((label, listed.text[start:]))
    return intro + [
        replace(listed, text=text.strip(" ,;"), label=label, count=count, data=None)
        for count, (label, text) in enumerate(items, 1)
    ]
