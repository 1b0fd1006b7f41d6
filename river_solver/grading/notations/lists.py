"""A numbered or bulleted list with a step to each entry, and perhaps notes below each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from river_solver.grading.drafts import Draft
from river_solver.grading.phrases import BANK_LABEL
from river_solver.grading.remarks import Risk, describes, is_statement, is_title
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.steps import follows, retold
from river_solver.grading.trips.items import Item, read_item
from solver_common.replies import Line, UnreadableError

from .objects import read_line

OPENS = re.compile(r"(?i)\W*(?:start|begin|initial|everyone|everybody|all\b|leave|drop|unload)")
CLOSES = re.compile(r"(?i)\W*(?:done|finish|solved|success|goal|total|everyone|everybody|all\b)")
SECTION = re.compile(r"(?i)(?:phase|part|stage) \w+\b")
SIGNS = {"+": "-> ", "-": "<- "}


@dataclass
class Entry:
    line: Line
    notes: list[Line] = field(default_factory=list)


def take_list(lines: list[Line], at: int) -> list[Entry]:
    """The entries of the list that starts at this line, and so with it all the lines they span."""
    entries = [Entry(lines[at])]
    inner: Line | None = None  # the last numbered line among the notes
    for index in range(at + 1, len(lines)):
        line, above = lines[index], entries[-1].line
        if _is_next(above, line, inner):
            entries.append(Entry(line))
            inner = None
        elif _ends_list(above, line):
            break
        else:
            entries[-1].notes.append(line)
            inner = line if line.label else inner
    last = entries[-1]
    last.notes = _own_notes(last, like=entries[-2] if len(entries) > 1 else None)
    return entries


def _is_like(above: Line, line: Line) -> bool:
    if not above.label:
        return bool(line.bullet) and not line.label and line.depth <= above.depth
    is_worded = above.label[0].isalpha() == line.label[:1].isalpha()
    return bool(line.label) and is_worded and line.kind == above.kind


def _is_next(above: Line, line: Line, inner: Line | None) -> bool:
    if not _is_like(above, line):
        return False
    if above.count is None or line.count is None:
        return line.count != 1
    if inner and line.depth == inner.depth > above.depth and line.count == (inner.count or 0) + 1:
        return False
    adjoins = line.block == above.block and line.depth == above.depth
    return line.count == above.count + 1 or (adjoins and line.count >= above.count)


def _ends_list(above: Line, line: Line) -> bool:
    if not above.label:
        return line.depth < above.depth or (line.depth == above.depth and not line.fenced)
    return _is_like(above, line) and line.depth <= above.depth


def _own_notes(entry: Entry, like: Entry | None) -> list[Line]:
    """Of the lines after the last entry: those indented under it, or as many as the others have."""
    usual = len(like.notes) if like else 0
    own: list[Line] = []
    for line in entry.notes:
        is_under = line.depth > entry.line.depth and not line.label
        if line.kind == "heading" or not (is_under or len(own) < usual):
            break
        own.append(line)
    return own


def read_list(spelling: Spelling, entries: list[Entry]) -> Draft | None:
    """The plan in a list, or None if under half of its entries are trips."""
    if any(note.label for entry in entries for note in entry.notes):
        return None  # The entries are sections, with lists of their own.
    if all(BANK_LABEL.match(spelling.shape(entry.line.text[:99])) for entry in entries):
        return None
    if {entry.line.bullet for entry in entries} == SIGNS.keys():
        entries = [_signed(entry) for entry in entries]
    items: list[Item] = []
    for entry in entries:
        items.append(_read_entry(spelling, entry, items[-1].subject if items else ()))
    told = [at for at, item in enumerate(items) if item.steps or item.error or item.is_misspelt]
    if 2 * len(told) < len(entries):
        return None
    last = entries[-1]
    draft = Draft(entries[0].line.number, (last.notes or [last.line])[-1].number)
    draft.is_firm = bool(last.line.label)
    if (entries[0].line.count or 0) > 1:
        draft.refuse(UnreadableError("the list does not start at 1"), entries[0].line)
    for at, (entry, item) in enumerate(zip(entries, items, strict=True)):
        if at and _skips(entries[at - 1].line, entry.line):
            draft.suspect(entry.line, "the list is not numbered in order")
        if at and entries[at - 1].notes and _foretold(spelling, items[at - 1], item):
            draft.refuse(UnreadableError("a note above seems to tell of this trip too"), entry.line)
        if item.steps:
            draft.add_among_others(item, entry.line)
        else:
            _pass_over(spelling, draft, entry.line, item)
    return draft


def _foretold(spelling: Spelling, above: Item, item: Item) -> bool:
    if len(above.steps) < 2 or not item.steps:
        return False
    return retold(spelling.puzzle, above.steps[-1:], item.steps[:1]) is not None


def _signed(entry: Entry) -> Entry:
    """Where a list has both + and - for bullets, they are directions."""
    return Entry(replace(entry.line, text=SIGNS[entry.line.bullet] + entry.line.text), entry.notes)


def _skips(above: Line, line: Line) -> bool:
    if above.count is None or line.count is None or above.count == line.count == 1:
        return False
    return line.count != above.count + 1


def _pass_over(spelling: Spelling, draft: Draft, line: Line, item: Item) -> None:
    """An entry with no trip must say how things stand."""
    is_edge = OPENS.match(line.text) or CLOSES.match(line.text) or line.count == 0
    shape = spelling.shape(line.text)
    is_remark = describes(shape) and is_statement(shape) and not item.is_one_word
    if item.risk is Risk.HIGH or not (is_edge or is_remark):
        draft.refuse(item.complaint(spelling), line)
    elif not is_edge or item.risk is Risk.SOME:
        draft.suspect(line)


def _read_entry(spelling: Spelling, entry: Entry, subject: tuple[str, ...]) -> Item:
    """An entry with its notes, which may tell its trip again, or tell it if the entry does not."""
    item = read_line(spelling, entry.line, subject)
    titles = [] if item.steps or item.error else [item]
    for line in entry.notes:
        if line.cells or SECTION.match(line.text) or _is_caption(spelling, line):
            continue
        note = read_item(spelling, line.text, item.subject, item.steps[-1] if item.steps else None)
        if not note.steps and not item.steps and not note.error:
            titles.append(note)
        elif not item.steps and not item.error:
            item = note
        elif not note.steps:
            item.risk = max(item.risk, note.risk)
        else:
            _add_note(spelling, item, note)
    for title in titles:
        is_harmless = item.steps and is_title(spelling, spelling.shape(title.text), item.steps)
        item.risk = max(item.risk, Risk.NONE if is_harmless else title.risk)
    return item


def _is_caption(spelling: Spelling, line: Line) -> bool:
    """A heading that names nobody, or a note of who has crossed so far."""
    shape = spelling.shape(line.text)
    is_heading = line.kind == "heading" and len(shape.split()) < 4
    return bool(re.match("(?:across|over):", shape)) or (is_heading and not re.search(NAME, shape))


def _add_note(spelling: Spelling, item: Item, note: Item) -> None:
    item.risk = max(item.risk, note.risk)
    if same := retold(spelling.puzzle, item.steps, note.steps):
        item.steps, item.subject = same, note.subject
    elif item.steps and follows(item.steps[-1], note.steps[0]):
        item.steps += note.steps
    else:
        item.error = item.error or UnreadableError("a note under the step tells of another trip")
