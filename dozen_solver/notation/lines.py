"""Text as lines of fields, without the comments, borders and markup that stand around cells."""

from __future__ import annotations

import csv
import re
from decimal import Decimal
from functools import lru_cache

_NUMBER = re.compile(r"[-+]?\d{1,30}(?:\.\d{0,30})?(?:[eE][-+]?\d{1,3})?")
_TWO_WORD_NAME = r"\b(?i:col|column|cell) (?:\d+|[A-Ea-e])\b"
_DATE = r"(?<![\d/])\d+/\d+/\d+(?![\d/])"
_WORD = re.compile(rf"""{_TWO_WORD_NAME}|{_DATE}|[^\s,;|/\\&:=()\[\]{{}}"'`]+""")
_BETWEEN_SPACES = re.compile(rf'{_TWO_WORD_NAME}|"[^"]*"|\S+')
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) +(?=\d)")
_BETWEEN_ROWS = (r"[\])}][ ,]*[\[({]", "/", r"\\\\", ";", r"\|", ",", "\t", _BETWEEN_NUMBERS)
_LABEL = re.compile(
    r"""\s*+ ( [^,;|\t":=]{1,80} (?: (?<!\d)[:=] | [:=](?=\s) )   # "Board 7:", "x ="
             | \d{1,9}\)                                         # "7)"
             | [F-J] (?=\ +\d+,)                                 # "F"
             | row\ [1-5] (?=(?:\ +[\d.]+){5}) )                  # "Row 3"
        \s*+ (?=[\[(\ ]*\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_AROUND_CELLS = " \t\"'`[](){}"
_RULE = re.compile(r"[\s|:]*+[-+=_~*\u2500-\u257f][-+=_~*\u2500-\u257f\s|:]*|\\[a-z]+.*|```.*")
_REWRITES = [
    (re.compile(r"[^\S\t ]"), " "),
    (re.compile(r"[│┃║]"), "|"),
    (re.compile(r"(?<=\S) ++#(?![ \d]*[,;|\t:]|N/A|[A-Z/0]{3,6}[!?])(?<![a-z] #).*"), ""),  # remark
    (re.compile(r"\\hline|\\\\ *$|\*\*|[\ufeff\u200b\x1a]"), ""),  # LaTeX, bold, invisible marks
    (re.compile(r"^ *[-*+•>] +(?=\w)"), ""),  # a bullet
    (re.compile(r"^ *\|(.*)\| *$"), r"\1"),  # the sides of a box
    (re.compile(r"\[,(\d+)\]"), r"  c\1"),  # R's labels
    (re.compile(r"^ *\[(\d+),\]"), r"r\1"),
    (re.compile(r"^ *(\d+)\.(?= +\d+[^.\d])"), r"\1)"),  # the number in a list, which is no cell
    (re.compile(r"Unnamed: [\d.]+"), "index"),  # a frame that pandas has saved twice
    (re.compile(r"^Board\.parse"), ""),
]
_DECIMAL_COMMA = re.compile(r'(?<=\d),0+(?="? *(?:[;\t]|$))')


@lru_cache(maxsize=256)
def integer(text: str) -> int | None:
    """The value of ``12``, ``12.0`` or ``1.2e1``."""
    if _NUMBER.fullmatch(text) and (value := Decimal(text)) == int(value):
        return int(value)
    return None


def is_number(text: str) -> bool:
    return text.isdecimal() or bool(_NUMBER.fullmatch(text))


class Line:
    """A line of text. Its words tell what kind of line it is, and its fields hold the cells."""

    def __init__(self, number: int, text: str, is_comment: bool = False) -> None:
        self.number, self.text, self.is_comment = number, text, is_comment
        self.words: list[str] = _WORD.findall(text)
        self.numbers = list(filter(is_number, self.words))
        commonest = max("\t;,|&", key=text.count)
        self.delimiter = commonest if commonest in text else ""

    @property
    def is_title(self) -> bool:
        """Whether it is words, and not cells with a mistake among them."""
        numbers, others = len(self.numbers), len(self.words) - len(self.numbers)
        return self.is_comment or (others > 0 and (numbers < 4 or numbers <= min(others, 20)))

    def fields(self, delimiter: str = "", may_have_label: bool = True) -> list[str]:
        """Divided at the delimiter or else at spaces. An empty field keeps its place."""
        label = _LABEL.match(self.text) if may_have_label else None
        text = self.text[label.end() :] if label else self.text
        if mark := delimiter or self.delimiter:
            [fields] = csv.reader([text], delimiter=mark, skipinitialspace=True)
        else:
            fields = _BETWEEN_SPACES.findall(text.strip(" '`[](){}"))
        if not delimiter and len(fields) <= 2:  # "F | 6 12 56 88 96", "6 12 56 88 96;"
            fields = [part for field in fields for part in _BETWEEN_NUMBERS.split(field)]
        return ([label[1]] if label else []) + [field.strip(_AROUND_CELLS) for field in fields]

    def rows(self) -> list[Line]:
        """The rows, if a mark such as a slash stands between runs of numbers."""
        for mark in _BETWEEN_ROWS:
            texts = re.split(mark, self.text.strip(" ,;|\t"))
            if len(texts) > 1 and all(re.search(r"\d[ ,;|&\t]+\d", text) for text in texts):
                return [Line(self.number, text) for text in texts]
        return []


def clean_line(number: int, text: str) -> Line | None:
    """A line without its decoration, or None if it is a border."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if text.count(";") + text.count("\t") >= 4:
        text = _DECIMAL_COMMA.sub("", text)
    if _RULE.fullmatch(text):
        return None
    line = Line(number, text)
    if hashes := re.match(r" *#+(?! *[,;|\t]) ?", text):
        rest = Line(number, text[hashes.end() :], is_comment=True)
        # Otherwise the sign belongs to a row's first field, as in "#2" or "#N/A".
        is_struck_out = rest.words == rest.numbers and len(rest.words) in (0, 5, 25)
        if hashes[0].endswith(" ") or is_struck_out or line.is_title:
            return rest
    return line
