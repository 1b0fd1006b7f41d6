"""One line of a board file: its label, its cells and the separators between them."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import NamedTuple

from dozen_solver.board import HIGHEST, LOWEST, Board, cell_name
from dozen_solver.errors import InputError

from .text import quoted

_DECORATION = re.compile(
    r"""</?(?:table|tbody|thead|tr|td|th)\b[^<>]{0,200}>|\\hline|\*\*|["'`\ufeff\u200b]"""
)
_TOKEN = re.compile(r"[^\s,;|/\\&:=()\[\]{}\u2500-\u257f]+")
_NUMBER = re.compile(r"[-+]?\d{1,30}(?:\.\d{0,30})?(?:[eE][-+]?\d{1,3})?")
_NUMBERLIKE = re.compile(r"[-+\u2212.]?\d")
_PREFIX = re.compile(r"\s*(?:([^:=,;|]{1,60})[:=]|(\d{1,9})[.)](?=\s+\d+[^.\d]))")
_DECIMAL_COMMAS = re.compile(r"\s*(?:[A-Z]?[;\t] *)?(?:\d+(?:,\d+)? *(?:[;\t] *|$)){5,}")
_SHEET_ERROR = re.compile(r"#?\bN/A\b|#(?:DIV/0|VALUE|REF|NAME|NUM|NULL|SPILL|CALC)[!?]", re.I)
_RULE = re.compile(r"[\s\-+=_~:|`\u2500-\u257f]*|\\(?:begin|end)\{.*")


class Row(NamedTuple):
    line: int
    label: str
    cells: list[str]
    gaps: list[str]
    """The separators between the cells, without their spaces."""


def _unmasked(text: str) -> str:
    """A spreadsheet's ``#N/A`` or ``#DIV/0!`` is one bad cell, and not a comment or two cells."""
    return _SHEET_ERROR.sub(lambda error: re.sub("[#/]", "", error[0]), text)


def is_rule(text: str) -> bool:
    """Whether a line is only a comment, a table's border or markup."""
    bare = _DECORATION.sub("", _unmasked(text).partition("#")[0])
    return (bool(text.strip(" \t,;")) and bool(_RULE.fullmatch(bare))) or text.startswith("```")


def split_row(line: int, text: str) -> Row:
    text = _DECORATION.sub(" ", re.sub(r"(?:^|(?<=\s))#(?!\d+:).*", "", _unmasked(text)))
    if _DECIMAL_COMMAS.fullmatch(text):
        text = text.replace(",", ".")
    label = ""
    prefix = _PREFIX.match(text)
    if prefix and ":" not in text[prefix.end() :] and len(_TOKEN.findall(prefix[0])) < 5:
        label, text = (prefix[1] or prefix[2]).strip(), text[prefix.end() :]
    cells = _TOKEN.findall(text)
    gaps = ["".join(gap.split()) for gap in _TOKEN.split(text)[1:-1]]
    words = next((at for at, cell in enumerate(cells) if _NUMBERLIKE.match(cell)), 0)
    if words and len(cells) - words in (5, 25):
        return Row(line, " ".join(cells[:words]), cells[words:], gaps[words:])
    if words == 1 and cells[0] in tuple("FGHIJ") and len(cells) != 30:
        return Row(line, cells[0], cells[1:], gaps[1:])
    return Row(line, label, cells, gaps)


def is_words(row: Row) -> bool:
    """Whether a line reads as a title or a header, and not as cells with a mistake in them."""
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in row.cells)
    if not numbers or (2 * numbers <= len(row.cells) and numbers < 5):
        return True
    titled = row.label not in ("", *"FGHIJ") or not _NUMBERLIKE.match(row.cells[0])
    return titled and numbers < 4


def without_index(row: Row) -> Row:
    return Row(row.line, row.cells[0], row.cells[1:], row.gaps[1:])


def check_separators(row: Row) -> None:
    """Refuse a line whose separators group its cells otherwise than in fives."""
    inside = {gap for at, gap in enumerate(row.gaps) if at % 5 != 4}
    if len(inside) <= 1 and len(set(row.gaps[4::5])) <= 1:
        return
    common = max(row.gaps, key=row.gaps.count)
    at = next((at for at, gap in enumerate(row.gaps) if gap != common and at % 5 != 4), 4)
    raise InputError(
        f"the separators are uneven after {quoted(row.cells[at])}, number {at + 1} on the line: "
        "a row may be too short or long, or a cell empty or a fraction"
    )


def cell_value(text: str, at: int) -> int:
    if _NUMBER.fullmatch(text) and LOWEST <= (value := Decimal(text)) <= HIGHEST and value % 1 == 0:
        return int(value)
    raise InputError(f"cell {cell_name(at)} is {quoted(text)}, not a whole number from 1 to 99")


def board_on_line(row: Row) -> Board:
    if len(row.cells) == 30 and [cell.upper() for cell in row.cells[::6]] == list("FGHIJ"):
        return Board([cell_value(row.cells[at + 1 + at // 5], at) for at in range(25)])
    if len(row.cells) != 25:
        odd = next((cell for cell in row.cells if not _NUMBER.fullmatch(cell)), None)
        note = f", and {quoted(odd)} is not a number" if odd else ""
        raise InputError(f"a board has 25 cells, but this line has {len(row.cells)}{note}")
    board = Board([cell_value(cell, at) for at, cell in enumerate(row.cells)])
    check_separators(row)
    return board
