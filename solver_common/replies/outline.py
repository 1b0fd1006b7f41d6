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
from .labels import label_pattern, split_labels
from .literals import bracketed, parse_literal
from .markup import BREAK, plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_LINES = 100_000
MOST_CELLS = 1_000_000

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
    unlabelled = list(_lines(list(_rows(_unwrapped(_unquoted(text)), first_line))))
    pattern = label_pattern([line.text for line in unlabelled])
    lines: list[Line] = []
    for line in (part for whole in unlabelled for part in _labelled(whole, pattern)):
        above = lines[-1] if lines else None
        if above and above.label and not above.text and not line.label and not line.cells:
            lines[-1] = replace(above, text=line.text, data=line.data)
        else:
            lines.append(line)
    return lines


def _unquoted(text: str) -> str:
    """Without the marks of block quotes, unless they could be arrows."""
    if re.search(r"(?m)^ {0,3}<(?![-=]|\w+>)", text):
        return text
    return re.sub(r"(?m)^ {0,3}>(?: |$)", "", text)


def _unwrapped(text: str) -> str:
    """Without square brackets around the whole of a text that is not data."""
    inner = text.strip()
    is_wrapped = inner[:1] == "[" and next(bracketed(inner), None) == (0, len(inner))
    is_divided = re.search(r"[\n;|:<>(]| then ", inner)
    if not is_wrapped or not is_divided or parse_literal(inner) is not None:
        return text
    start, end = text.index("["), text.rindex("]")
    return text[:start] + text[start + 1 : end]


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
    if re.fullmatch(r"\*[^\W\d][^*]{0,40}(?:\*\d)?", text.strip()):
        raise UnreadableError(
            "a line that starts with a star may be a correction", line=line.number
        )
    if marker := MARKER.match(text):
        kind = "heading" if marker["heading"] else line.kind
        line, text = replace(line, kind=kind, bullet=marker["bullet"] or ""), text[marker.end() :]
    parts = [text] if line.data is not None and "\\n" in text else plain(text).split(BREAK)
    for part in parts:
        if words := " ".join(part.split()):
            yield replace(line, text=words)


def _labelled(line: Line, pattern: re.Pattern[str]) -> list[Line]:
    """The line with its label taken out of its text, or the steps of a list run into one line."""
    if line.cells:
        return [line]
    parts = split_labels(line.text, pattern)
    data = line.data if len(parts) == 1 else None
    return [replace(line, label=p.label, count=p.count, text=p.text, data=data) for p in parts]
