"""A table with a trip to each row, whose header says what the columns hold."""

from __future__ import annotations

import re
from dataclasses import replace

from river_solver.grading.drafts import Draft
from river_solver.grading.phrases import BANK
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.steps import Step, check_size
from solver_common.replies import Line, UnreadableError

from . import states
from .fields import Role, read_fields, role_of

POINTED = re.compile(r"[0-9]+ (?:[\u2190\u2192]|->|<-)")
NO_TRIP = re.compile(
    r"(?:0|start|initial(?: state)?|total\b.*|sum|end|final(?: state)?|goal|done)\W*"
)


def with_bare_tables(spelling: Spelling, lines: list[Line]) -> list[Line]:
    """Mark as tables the lines of cells that have a header, but no rule below it."""
    marked: list[Line] = []
    for line in lines:
        above = marked[-1] if marked else None
        if line.kind == "text" and "|" in line.text and line.text.count("|") < 20:
            cells = tuple(cell.strip() for cell in line.text.split("|"))
            if (
                above
                and above.cells
                and above.block == line.block
                and len(above.cells) == len(cells)
            ):
                line = replace(line, kind="row", cells=cells)
            elif _is_header(spelling, cells):
                line = replace(line, kind="header", cells=cells)
        marked.append(line)
    return marked


def _is_header(spelling: Spelling, cells: tuple[str, ...]) -> bool:
    is_titles = all(re.fullmatch(r"(?:[^\W\d]|[ #/()])*", cell) for cell in cells)
    has_names = re.search(NAME, spelling.shape(" ".join(cells)))
    return is_titles and not has_names and any(role_of(spelling, cell) == "trip" for cell in cells)


def take_rows(lines: list[Line], header: int) -> list[Line]:
    end = header + 1
    while end < len(lines) and lines[end].kind == "row":
        end += 1
    return lines[header + 1 : end]


def read_table(spelling: Spelling, header: Line, rows: list[Line]) -> list[Draft]:
    """The plan in a table, unless it is about something else."""
    draft = Draft(header.number, (rows or [header])[-1].number)
    if rows and all(POINTED.fullmatch(row.cells[0]) for row in rows) and not spelling.numeric:
        header = replace(header, cells=(header.cells[0], "direction", *header.cells[1:]))
        rows = [replace(row, cells=(*row.cells[0].split(), *row.cells[1:])) for row in rows]
    try:
        draft.steps = _trips(spelling, header, rows)
    except UnreadableError as error:
        draft.error = error
    return [draft] if draft.steps or draft.error else []


def _trips(spelling: Spelling, header: Line, rows: list[Line]) -> list[Step]:
    roles = [role_of(spelling, name) for name in header.cells]
    check_size(len(rows))
    for at, name in enumerate(header.cells):
        cells = (spelling.shape(row.cells[at]) for row in rows if at < len(row.cells))
        if roles[at] == "trip" and all(re.fullmatch(BANK, cell) for cell in cells):
            roles[at] = "figure"  # It says where the boat is.
        elif name.lower() in ("description", "what happens") and "trip" not in roles[1:]:
            roles[at] = "trip"
    if _is_numbering(spelling, header, rows):
        roles[0] = "figure"
    elif not {"heading", "landing"} & set(roles) and not _tells_of_trips(header):
        roles = ["remark" if role in ("trip", "count") else role for role in roles]
    if not {"trip", "count"} & set(roles):
        return states.read_columns(spelling, header, rows, roles)
    steps: list[Step] = []
    for row in rows:
        if (
            roles[0] == "figure"
            and NO_TRIP.fullmatch(row.cells[0].lower())
            and not _is_trip_zero(spelling, header, roles, row)
        ):
            continue
        try:
            steps += [
                replace(step, line=row.number) for step in _row(spelling, header, roles, row, rows)
            ]
        except UnreadableError as error:
            raise UnreadableError(error.reason, len(steps) + 1, row.number) from None
    return steps


def _is_numbering(spelling: Spelling, header: Line, rows: list[Line]) -> bool:
    """Whether the first column only numbers the rows."""
    cells = [row.cells[0].lower() for row in rows]
    cells = [cell for cell in cells if cell.strip("-\u2014") and not NO_TRIP.fullmatch(cell)]
    numbers = [re.fullmatch(r"(?:[a-z]+ |#)?([0-9]{1,6})[.)]?", cell) for cell in cells]
    counts = [int(number[1]) for number in numbers if number]
    is_cast = spelling.numeric and re.search(r"(?i)person|walker|who|people|load", header.cells[0])
    if is_cast or len(counts) < len(cells) or role_of(spelling, header.cells[0]) == "count":
        return False
    if counts != list(range(1, len(counts) + 1)):
        if re.search(r"(?i)step|trip|move|crossing|#", header.cells[0]) and len(header.cells) > 1:
            raise UnreadableError("the rows are not numbered in order", line=header.number)
        return False
    return True


def _tells_of_trips(header: Line) -> bool:
    """A table of "Person" and "Time" lists the travellers, not the trips."""
    return bool(re.search(r"(?i)load|boat|action|mov|trip|cross|step|passenger|cargo", header.text))


def _is_trip_zero(spelling: Spelling, header: Line, roles: list[Role], row: Line) -> bool:
    """Whether a row numbered 0, or called "Final", is a trip like the others."""
    if row.cells[0].lower().startswith(("total", "sum", "start", "initial")):
        return False
    try:
        return any(step.load for step in _row(spelling, header, roles, row, [row]))
    except UnreadableError:
        return False


def _row(
    spelling: Spelling, header: Line, roles: list[Role], row: Line, rows: list[Line]
) -> list[Step]:
    if len(row.cells) > len(roles):
        raise UnreadableError("the row has more cells than the header")
    steps = read_fields(spelling, list(zip(header.cells, roles, row.cells, strict=False)))
    is_numbered = roles[0] == "figure" and row.cells[0].strip("-\u2014")
    if not steps and is_numbered and row is not rows[0] and row is not rows[-1]:
        raise UnreadableError("the row names no trip")
    return steps
