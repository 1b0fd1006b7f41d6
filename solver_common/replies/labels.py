"""The labels of steps: "3.", "Step 3:", "#3", "Third move:" and the like."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

ORDINAL = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|"
    "thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
ORDINALS = ORDINAL.split("|")
NOUN = r"(?:step|trip|move|crossing|turn|round|leg)"
STOP = r"(?:\ ?[.:)](?![0-9])|\ ?[-\u2013\u2014](?=\ )|\ ?\u2014|$|(?=\ \())"
NUMBER = r"([0-9]{1,6})"
PLAIN = rf"""{NOUN}\ ?\#?{NUMBER}{STOP} | (?:step|trip|crossing)\ ?\#?{NUMBER}(?=\ )
    | {NUMBER}(?:\.\)|[.:)](?![0-9])|\u20e3) | \#{NUMBER}[.:)]?(?=\ |$)
    | (?:{NUMBER}(?:st|nd|rd|th)|({ORDINAL})|final|last)\ {NOUN}{STOP}"""
DOUBTFUL = [rf"\({NUMBER}\)(?=\ )", rf"\[{NUMBER}\](?=\ )", rf"move\ \#?{NUMBER}(?=\ )"]
"""These could be a load or a count, so they are labels only where they count 1, 2, 3."""
TRAILER = re.compile(r"(?:[,;|.]? (?:and )?then|[,;|])$")


@dataclass(frozen=True)
class Labelled:
    label: str
    count: int | None
    text: str


def label_pattern(texts: list[str]) -> re.Pattern[str]:
    """The labels that a text with these lines may have."""
    return _compiled("|".join([PLAIN, *(form for form in DOUBTFUL if _counts_up(form, texts))]))


@cache
def _compiled(forms: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{forms})\ ?", re.IGNORECASE | re.VERBOSE)


def _counts_up(form: str, texts: list[str]) -> bool:
    pattern = _compiled(form)
    starts = [label for text in texts if (label := pattern.match(text))]
    if len(starts) == 1:
        starts = list(pattern.finditer(starts[0].string))
    counts = [int(label[1]) for label in starts]
    is_whole_text = len(counts) == 2 and len(texts) < 3 and "move" not in form
    return counts[:3] == [1, 2, 3] or (counts == [1, 2] and is_whole_text)


def split_labels(text: str, pattern: re.Pattern[str]) -> list[Labelled]:
    """A line's label and text, or those of each step if a whole list is run into it."""
    line = _first(text, pattern)
    if line.label:
        return _run_in(line)
    intro, colon, rest = text.partition(": ")
    if colon and (listed := _first(rest, pattern)).count == 1 and listed.text:
        return [Labelled("", None, f"{intro}:"), *_run_in(listed)]
    return [line]


def _first(text: str, pattern: re.Pattern[str]) -> Labelled:
    """The label at the start. Of "1. Step 1:", the number is taken from the first."""
    if not (label := pattern.match(text)):
        return Labelled("", None, text)
    written = next((group for group in label.groups() if group), "").lower()
    count = ORDINALS.index(written) + 1 if written in ORDINALS else None
    count = int(written) if written.isdigit() else count
    end = label.end()
    if text[end : end + 1].isalpha() and (again := _compiled(PLAIN).match(text, end)):
        end = again.end()
    return Labelled(text[:end].strip(), count, text[end:])


def _run_in(line: Labelled) -> list[Labelled]:
    """Divide a line at the labels that follow its own, other than those inside parentheses."""
    if line.count != 1 or "1" not in line.label:
        return [line]
    before, _, after = map(re.escape, line.label.partition("1"))
    steps: list[Labelled] = []
    label, start, depth = line.label, 0, 0
    for mark in re.finditer(rf"(?<=[\s,;]){before}{NUMBER}{after} |[()]", line.text):
        if depth or not mark[1]:
            depth = max(0, depth + mark[0].count("(") - mark[0].count(")"))
        elif int(mark[1]) == len(steps) + 2:
            text = TRAILER.sub("", line.text[start : mark.start()].strip()).strip()
            steps.append(Labelled(label, len(steps) + 1, text))
            label, start = mark[0].strip(), mark.end()
    steps.append(Labelled(label, len(steps) + 1, line.text[start:]))
    return steps if all(step.text for step in steps) else [line]
