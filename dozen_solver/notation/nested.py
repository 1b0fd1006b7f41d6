"""A file as lines, and what may span them: JSON, Python's lists, NumPy's arrays and HTML."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from dozen_solver.errors import InputError
from solver_common.text import BAD_BYTE, NOT_TEXT, SAVE_AS_UTF8, decode_stream, records_in
from solver_common.words import brief

from .lines import Line, clean_line

LONGEST_ROW = 100_000
LONGEST_LINE = 4_000_000
_ENDLESS_LINE = 64 * LONGEST_LINE

_OPENING = re.compile(
    r"""[\s\ufeff]*+ (?:\w++\s*=\s*)?                        # "board ="
        (?: [\w.]*(?:array|Board)\( (?=\[)                   # "np.array("
          | (?= \{ | \[\s*(?:[\[{("]|np\.) | \[[^\]]*$ ) )   # all but a flat list on one line
    """,
    re.VERBOSE,
)
_TAG = re.compile(r"<(table|tr)\b", re.IGNORECASE)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_MORE_TO_COME = re.compile(r"""(?:[\[{(:]|[\]})"'],)$""")


class Value(NamedTuple):
    """What the brackets that open at a line hold, or else why that line cannot be read."""

    line: int
    data: Any = None
    fault: str = ""


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, so that a pipe can be answered board by board.

    A line over the limit is cut just past it, and its rest is skipped without being held.
    """
    text = decode_stream(stream)
    while line := text.readline(LONGEST_LINE + 1):
        if line.startswith("<!DOCTYPE"):  # the boards of a sheet are in its records
            yield from records_in(line + text.read(_ENDLESS_LINE)).split("\n")
            continue
        yield line.removesuffix("\n")
        length = len(line)
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE) if length > LONGEST_LINE else ""
            length += len(line)
            if length > _ENDLESS_LINE:
                raise InputError(NOT_TEXT)


def scan(texts: Iterable[str]) -> Iterator[Line | Value]:
    """Each line. Brackets come as their value, and an HTML table as lines divided by tabs."""
    held: list[str] = []
    start = depth = size = 0
    tag = ""
    for number, text in enumerate(texts, 1):
        if held and _is_cut_off(held[-1], text):
            yield from _unclosed(start, held)
            held = []
        if not held:
            bracket, markup = _OPENING.match(text), _TAG.search(text)
            if not bracket and not markup:
                yield from _plain(number, text)
                continue
            tag = markup[1].lower() if markup and not bracket else ""
            text = text[bracket.end() :] if bracket else text
            start, depth, size = number, 0, 0
        held.append(text)
        depth, size = depth + _depth(text, tag), size + len(text) + 1
        if depth <= 0:
            whole, held = "\n".join(held), []
            yield from _html_lines(start, whole) if tag else [_value(start, whole)]
        elif size > LONGEST_LINE:
            raise InputError(f"line {start}: brackets or tags may hold {LONGEST_LINE:,} characters")
    if held:
        yield from _unclosed(start, held)


def _plain(number: int, text: str) -> Iterator[Line | Value]:
    if len(text) > LONGEST_ROW:
        yield Value(number, fault=f"the limit is {LONGEST_ROW:,} characters a line")
    elif "\0" in text:
        yield Value(number, fault=NOT_TEXT)
    elif re.search(rf"\d{BAD_BYTE}+\d", text):
        yield Value(number, fault=f"what stands between the numbers is not Unicode; {SAVE_AS_UTF8}")
    elif line := clean_line(number, text):
        yield line


def _depth(text: str, tag: str = "") -> int:
    """How many more brackets, or tags of this name, a line opens than it closes."""
    if tag:
        return text.lower().count(f"<{tag}") - text.lower().count(f"</{tag}")
    bare = _STRING.sub("", text)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _is_cut_off(line: str, following: str) -> bool:
    """Whether what is open ends here, because the following line is a record of its own."""
    if re.match(r"[\s<]", following) or _depth(following) or _MORE_TO_COME.search(line.rstrip()):
        return False
    return following.startswith("{") or len(re.findall(r"\d+", following)) >= 25


def _unclosed(start: int, held: list[str]) -> Iterator[Line | Value]:
    yield Value(start, fault="a bracket or tag is not closed")
    for number, text in enumerate(held[1:], start + 1):
        yield from _plain(number, text)


def _value(line: int, text: str) -> Value:
    if '"' not in text:  # Python and NumPy print nearly JSON
        text = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text[: max(map(text.rfind, "]}")) + 1])
        text = re.sub(r"(?<=\d)\.(?!\d)", "", text.translate(str.maketrans("({;)}", "[[,]]")))
        text = re.sub(r",\s*\]", "]", re.sub(r"(?<=[\w\]])\s+(?=[-\w\[])", ",", text))
    try:
        return Value(line, json.loads(text, object_pairs_hook=_unique))
    except InputError as error:
        return Value(line, fault=str(error))
    except json.JSONDecodeError as error:
        near = text[max(error.pos - 9, 0) : error.pos + 9]
        return Value(line, fault=f"cannot read the brackets near {brief(near)}")
    except (RecursionError, ValueError):
        return Value(line, fault="the brackets are too deep, or a number is too long")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    counts = Counter(key for key, _ in pairs)
    for key in ["board"] if "board" in counts else counts:
        if counts[key] > 1:
            raise InputError(f"the object has two fields named {brief(key)}")
    return dict(pairs)


def _html_lines(number: int, text: str) -> Iterator[Line | Value]:
    if re.search(r"""(?i)(col|row)span=["']?(?!1\b)\d""", text):
        yield Value(number, fault="the table has merged cells; split them")
        return
    for row in re.split(r"(?i)(?=<tr\b|</table\b)", re.sub(r"(?s)<!--.*?(-->|$)", "", text)):
        cells = re.split(r"(?i)<t[dh]\b[^<>]*>", row)[1:]
        words = (html.unescape(re.sub(r"<[^<>]*>", " ", cell)).split() for cell in cells)
        yield from _plain(number, "\t".join(map(" ".join, words)))
        number += row.count("\n")
