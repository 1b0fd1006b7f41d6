"""Text as lines without comments or markup. An HTML table becomes lines divided by tabs."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html.parser import HTMLParser
from typing import TypeVar

from dozen_solver.errors import InputError

from . import nested
from .grids import Entry
from .labels import find_series
from .lines import Line
from .text import LONGEST_LINE, NOT_TEXT

T = TypeVar("T")

LONGEST_ROW = 100_000

_COMMENT = re.compile(r"(?<!\S)(?<![a-z] (?=#\d))#(?! *[,;|\t]|\d+:|N/A|[A-Z/0]{3,6}[!?]).*")
_MARKUP = re.compile(r"\\hline|\*\*|[\ufeff\u200b]|\\\\ *$")
_RULE = re.compile(r"[\s|:]*+[-+=_~*\u2500-\u257f][-+=_~*\u2500-\u257f\s|:]*|\\[a-z]+.*|```.*")
_TAG = re.compile(r"<(table|tr)\b", re.IGNORECASE)


def scan(texts: Iterable[str]) -> Iterator[Line | Entry]:
    """Each line. What stands in brackets comes as boards, and what is not text as an error."""
    [lines] = itertools.tee(enumerate(texts, 1), 1)
    searched = 0  # the last line that was searched in vain for a closing bracket or tag
    for number, text in lines:
        bracket, tag = nested.opening(text), _TAG.search(text)
        if bracket is None and tag is None:
            yield from _plain(number, text)
            continue
        depth = partial(_tag_depth, tag[1]) if tag and not bracket else nested.depth_change
        following = ahead(lines) if number > searched else iter(())
        parts, is_closed = _enclosed(number, bracket or text, following, depth)
        if not is_closed:
            searched = max(searched, number + len(parts) - 1)
            yield Entry(number, None, f"a {'bracket' if bracket else 'tag'} is not closed")
            continue
        for _ in parts[1:]:
            next(lines)
        read = nested.boards_in if bracket else _html_lines
        yield from read(number, "\n".join(parts))


def ahead(items: Iterator[T]) -> Iterator[T]:
    """What an iterator from ``itertools.tee`` will give, without using it up."""
    return itertools.tee(items)[1]


def _plain(number: int, text: str) -> Iterator[Line | Entry]:
    if len(text) > LONGEST_ROW:
        yield Entry(number, None, f"the limit is {LONGEST_ROW:,} characters a line")
    elif "\0" in text:
        yield Entry(number, None, NOT_TEXT)
    elif re.search(r"\d\ufffd+\d", text):
        yield Entry(number, None, "the characters between the numbers are not UTF-8")
    elif text.startswith("# ") and _is_only_labels(Line(number, text[2:])):
        yield Line(number, text[2:])  # how numpy.savetxt writes a header
    else:
        bare = _bare(text)
        if not _RULE.fullmatch(bare) and (bare.strip() or "#" not in text):
            yield Line(number, bare)


def _is_only_labels(line: Line) -> bool:
    return not line.numbers and len(find_series(line.words).places) == len(line.words) >= 4


def _bare(text: str) -> str:
    text = _MARKUP.sub("", _COMMENT.sub("", text))
    text = re.sub(r"[│┃║]", "|", re.sub(r"[^\S\t ]", " ", text))
    if text.count(";") + text.count("\t") >= 4:
        text = re.sub(r'(?<=\d),00?(?="? *([;\t]|$))', "", text)  # decimal commas
    bordered = re.fullmatch(r" *\|(.*)\| *", text)
    return bordered[1] if bordered else text


def _enclosed(
    number: int, first: str, following: Iterator[tuple[int, str]], depth: Callable[[str], int]
) -> tuple[list[str], bool]:
    """The lines up to the one that closes the first, and whether one does."""
    parts, level, size = [first], depth(first), len(first)
    while level > 0:
        _, text = next(following, (0, None))
        if text is None or nested.is_cut_off(parts[-1], text):
            return parts, False
        parts.append(text)
        level, size = level + depth(text), size + len(text) + 1
        if size > LONGEST_LINE:
            limit = f"{LONGEST_LINE:,} characters"
            raise InputError(f"line {number}: brackets or tags may hold up to {limit}")
    return parts, True


def _tag_depth(name: str, text: str) -> int:
    name, text = name.lower(), text.lower()
    return text.count(f"<{name}") - text.count(f"</{name}")


def _html_lines(number: int, html: str) -> Iterator[Line | Entry]:
    parser = _TableParser()
    try:
        parser.feed(html)
    except (AssertionError, ValueError) as error:  # html.parser refuses "<![x" with the first
        cause = error if isinstance(error, InputError) else "the HTML cannot be read"
        yield Entry(number, None, str(cause))
        return
    for offset, fields in parser.rows:
        texts = (" ".join("".join(field).split()) for field in fields)
        yield from _plain(number + offset, "\t".join(texts))


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[list[str]]]] = []
        self._field: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if any(name in ("colspan", "rowspan") and value != "1" for name, value in attrs):
            raise InputError("the table has merged cells; split them")
        if tag == "tr":
            self.rows.append((self.getpos()[0] - 1, []))
        elif tag in ("td", "th") and self.rows:
            self._field = []
            self.rows[-1][1].append(self._field)
        else:
            self._field.append(" ")  # "1<br>2" is not twelve

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._field = []
        if tag == "table":
            self.rows += [(self.getpos()[0] - 1, [])] * 2  # two blank lines end any grid

    def handle_data(self, data: str) -> None:
        self._field.append(data)
