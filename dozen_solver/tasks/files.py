"""The file of tasks that `tasks` writes, and the file of replies that a user brings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

import river_solver
from dozen_solver.errors import InputError
from dozen_solver.notation.text import quoted
from solver_common.records import Record, is_blank
from solver_common.tasks import VERSION, Entry, TaskSet

from .tables import ID_KEYS, Row, read_rows
from .task_set import Tasks

TASK_SETS: dict[str, type[TaskSet]] = {kind.DATASET: kind for kind in (Tasks, river_solver.Tasks)}
REPLY_KEYS = ("response", "reply", "completion", "output", "plan", "messages")


def task_line(entry: Entry) -> Record:
    """An entry as a line of the file. The line is itself an entry."""
    return {"version": VERSION, "id": entry["metadata"]["id"], **entry}


def task_set_of(entry: Entry) -> type[TaskSet]:
    return TASK_SETS[entry["metadata"]["source_dataset"]]


def read_tasks(file: BinaryIO) -> dict[str, Entry]:
    """The entries by id. Any fault in this file is an error, as it would bias every figure."""
    entries: dict[str, Entry] = {}
    for place, entry, fault in read_rows(file):
        try:
            if fault:
                raise InputError(fault)
            _check_entry(entry)
            if (name := _id_of(entry)) is None:
                raise InputError("the task has no 'id'")
            if name in entries:
                raise InputError(f"the id {quoted(name)} was used before")
        except (InputError, river_solver.PuzzleError) as error:
            raise InputError(f"{place}: {error}") from None
        entries[name] = entry
    if not entries:
        raise InputError("it holds no tasks")
    return entries


def _check_entry(entry: Entry) -> None:
    if "definition" in entry:
        raise InputError("these puzzles are from `river generate`, which `river verify` grades")
    if (version := entry.get("version", VERSION)) != VERSION:
        raise InputError(f"version is {version!r:.40}, but this release reads version {VERSION}")
    if not isinstance(metadata := entry.get("metadata"), dict):
        raise InputError("there is no object 'metadata'; first give the file that `tasks` wrote")
    if str(metadata.get("source_dataset")) not in TASK_SETS:
        raise InputError(f"'source_dataset' must be one of {', '.join(TASK_SETS)}")
    task_set_of(entry).check(entry)


class Problem(NamedTuple):
    """A row of the replies that is not scored."""

    place: str
    kind: str
    """``bad_row``, ``unknown_id`` or ``duplicate``."""
    reason: str


@dataclass
class Replies:
    by_id: dict[str, object] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def read_replies(file: BinaryIO, tasks: Mapping[str, Entry]) -> Replies:
    """The first reply to each task, and all the rows that are left over."""
    rows = list(read_rows(file))
    keys = REPLY_KEYS if any(map(_answer_is_the_tasks_own, rows)) else (*REPLY_KEYS, "answer")
    replies, places = Replies(), dict[str, str]()
    for place, record, fault in rows:
        name, problem = _id_of(record), None
        present = [record[key] for key in keys if key in record]
        if fault or name is None:
            problem = Problem(place, "bad_row", fault or "it has no 'id'")
        elif name not in tasks:
            problem = Problem(place, "unknown_id", f"no task has the id {name!r:.100}")
        elif not present and "question" in record:
            continue  # a copy of the task's line, to which no reply was added
        elif not present:
            problem = Problem(place, "bad_row", f"it has none of the keys {', '.join(keys)}")
        elif name in places:
            problem = Problem(place, "duplicate", f"{name!r:.100} was answered at {places[name]}")
        else:
            places[name] = place
            replies.by_id[name] = next((reply for reply in present if not is_blank(reply)), None)
        if problem:
            replies.problems.append(problem)
    return replies


def _answer_is_the_tasks_own(row: Row) -> bool:
    """Whether a row has a reply beside its "answer", which must then never stand in for one."""
    replies = [row.record[key] for key in REPLY_KEYS if key in row.record]
    if replies and ("question" in row.record or "metadata" in row.record):
        return True
    return not is_blank(row.record.get("answer")) and not all(map(is_blank, replies))


def _id_of(record: Record) -> str | None:
    metadata = record.get("metadata")
    names = [*map(record.get, ID_KEYS), metadata.get("id") if isinstance(metadata, dict) else None]
    written = (str(name).strip() for name in names if isinstance(name, str | int))
    return next(filter(None, written), None)
