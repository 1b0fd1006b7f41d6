"""The file of tasks, from `tasks` or `river generate`, and the file of replies to them."""

import ast
import json
import math
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from dozen_solver.errors import InputError
from river_solver import PuzzleError, TooLargeError
from solver_common.tasks import VERSION, Entry, Facts, TaskSet
from solver_common.text import BAD_BYTE, SAVE_AS_UTF8
from solver_common.words import brief, listed

from .tables import Row, Table, field_name
from .task_set import task_set_of

ID_FIELDS = ("id", "task_id")
REPLY_FIELDS = ("response", "reply", "completion", "output", "plan", "messages")
NAME_FIELDS = (
    "name",
    "names",
    "full_name",
    "first_name",
    "last_name",
    "surname",
    "pupil",
    "pupil_name",
    "student",
    "student_name",
)
PARTS_OF_A_REPLY = ("messages", "conversations", "turns", "moves", "steps", "trips", "crossings")
"""A list under any other plural, such as "responses", is several replies."""
MOST_FIELDS_LISTED = 20


class StoredTask(NamedTuple):
    task_set: type[TaskSet]
    facts: Facts
    is_generated: bool
    """Whether it is from `river generate`."""


def task_line(entry: Entry) -> Entry:
    """An entry as a line of the file. The line is itself an entry."""
    return {"version": VERSION, "id": entry["metadata"]["id"], **entry}


def read_tasks(rows: Iterable[Row]) -> dict[str, StoredTask]:
    """The tasks by id. Any fault in this file is an error, as it would bias every figure."""
    tasks: dict[str, StoredTask] = {}
    for place, entry, fault in rows:
        try:
            if fault:
                raise InputError(fault)
            task = _stored_task(entry)
            if (task_id := _id_of(entry)) is None:
                raise InputError("the task has no 'id'")
            if task_id in tasks:
                raise InputError(f"the id {brief(task_id)} was used before")
        except (InputError, PuzzleError, TooLargeError) as error:
            raise InputError(f"{place}: {error}") from None
        tasks[task_id] = task
    if not tasks:
        raise InputError("it holds no tasks")
    return tasks


def _stored_task(entry: Entry) -> StoredTask:
    if (version := entry.get("version", VERSION)) != VERSION:
        raise InputError(f"version is {brief(version)}, but this release reads version {VERSION}")
    task_set = task_set_of(entry)
    facts = task_set.facts_of(entry)
    task_set.puzzle_of(facts.puzzle)  # so that a damaged one is refused with its line
    return StoredTask(task_set, facts, "definition" in entry)


class Reply(NamedTuple):
    place: str
    value: object


class Problem(NamedTuple):
    """A row of the replies that is not scored."""

    place: str
    kind: str
    """``bad_row``, ``unknown_id``, or ``duplicate`` for a pupil's second answer to a task."""
    reason: str


class Replies:
    """The replies in a table, by pupil and task, and the rows that are left over.

    Args:
        fields: where a row has its reply. The first that is not blank counts.
        names: the fields that together name a pupil. With none, the replies are one model's.
    """

    def __init__(
        self,
        table: Table,
        tasks: Mapping[str, StoredTask],
        fields: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        self._tasks = tasks
        self._ids = {field_name(task_id): task_id for task_id in tasks}
        rows = [part for row in table.rows for part in self._by_task(_without_stored_answer(row))]
        present = dict.fromkeys(name for row in rows for name in row.fields)
        usual_names = [name for name in present if name in NAME_FIELDS and table.is_csv]
        self.names = _chosen(names, present) or usual_names
        self.fields = _chosen(fields, present) or _usual_fields(rows, present, self.names)
        self.by_pupil: dict[str | None, dict[str, list[Reply]]] = {} if self.names else {None: {}}
        self.problems: list[Problem] = []
        self._spellings: dict[str, str] = {}
        for row in rows:
            if fault := self._add(row):
                self.problems.append(Problem(row.place, *fault))

    def _by_task(self, row: Row) -> Iterator[Row]:
        """A row with a column for each task, as a form gives, becomes a row for each task."""
        columns = [name for name in row.fields if name in self._ids]
        if not columns or _id_of(row.fields) in self._tasks:
            yield row
            return
        rest = {name: value for name, value in row.fields.items() if name not in self._ids}
        for column in columns:
            fields = rest | {"id": column, REPLY_FIELDS[0]: row.fields[column]}
            yield Row(f"{row.place}, {self._ids[column]}", fields)

    def _add(self, row: Row) -> tuple[str, str] | None:
        """Keep the row's replies, or return the kind of problem that it has and the reason."""
        if row.fault or (written := _id_of(row.fields)) is None:
            return "bad_row", row.fault or "it has no 'id'"
        task_id = written if written in self._tasks else self._ids.get(field_name(written))
        if task_id is None:
            return "unknown_id", f"no task has the id {brief(written)}"
        fields = [field for field in self.fields if field in row.fields]
        if not fields:
            is_skipped = row.fields.keys() & {"question", "definition"}
            return None if is_skipped else ("bad_row", f"it has no {_quoted(self.fields, 'or')}")
        if self._tasks[task_id].is_generated and "plan" in fields:
            fields.insert(0, "plan")  # as the format of answers to generated puzzles says
        field = next((field for field in fields if not _is_blank(row.fields[field])), fields[0])
        replies = _replies_in(row, field)
        if self.names:
            return self._add_for_pupil(row, task_id, replies)
        self.by_pupil[None].setdefault(task_id, []).extend(replies)
        return None

    def _add_for_pupil(
        self, row: Row, task_id: str, replies: list[Reply]
    ) -> tuple[str, str] | None:
        parts = [str(part) for part in map(row.fields.get, self.names) if not _is_blank(part)]
        name = " ".join(" ".join(parts).split())
        if not name:
            return "bad_row", f"it has no name under {_quoted(self.names, 'or')}"
        if BAD_BYTE in name:
            return "bad_row", f"the name is not Unicode text; {SAVE_AS_UTF8}"
        pupil = unicodedata.normalize("NFKC", name).casefold().replace(".", "")
        name = self._spellings.setdefault(pupil, name)
        answers = self.by_pupil.setdefault(name, {})
        for reply in replies:
            if reply.value is None:
                continue  # an empty cell is a task that the pupil left out
            if task_id in answers:
                first = answers[task_id][0].place
                return "duplicate", f"{brief(name)} answered {brief(task_id)} at {first}"
            answers[task_id] = [reply]
        return None


def _without_stored_answer(row: Row) -> Row:
    """In a copy of a task's own line, "answer" is the solution, which is never a reply."""
    fields, answer = row.fields, row.fields.get("answer")
    is_generated = fields.keys() & {"definition", "text"} and "optimal_plans" in str(answer)
    if is_generated or "source_dataset" in str(fields.get("metadata")):
        return row._replace(fields={name: fields[name] for name in fields if name != "answer"})
    return row


def _chosen(written: Sequence[str], present: Collection[str]) -> list[str]:
    """The fields that the user has named."""
    names = list(dict.fromkeys(map(field_name, written)))
    for name in names:
        if name not in present:
            stored = ", but for the tasks' stored answers" if name == "answer" else ""
            raise InputError(f"no row has {brief(name)}{stored}. The fields are {_quoted(present)}")
    return names


def _usual_fields(rows: list[Row], present: Collection[str], names: list[str]) -> list[str]:
    """The fields that hold the replies, where there can be no doubt.

    Users keep solutions under "answer" as often as replies. So it counts only if it never stands
    beside a field that could be the reply.
    """
    usual = [field for field in REPLY_FIELDS if field in present]
    beside_answer = {name for row in rows if "answer" in row.fields for name in row.fields}
    generated = ("version", "family", "text", "definition")
    if beside_answer and beside_answer <= {"answer", *ID_FIELDS, *names, *generated}:
        return [*usual, "answer"]
    is_filled = any(not _is_blank(row.fields.get(field)) for row in rows for field in usual)
    if is_filled or not present or (usual and not beside_answer):
        return usual
    cause = "'answer' may hold the solutions" if beside_answer else "no usual field has replies"
    raise InputError(
        f"{cause}, so name the field of the replies with --field. The fields are {_quoted(present)}"
    )


def _replies_in(row: Row, field: str) -> list[Reply]:
    value = row.fields[field]
    is_plural = field.endswith("s") and field not in PARTS_OF_A_REPLY
    if is_plural and (several := _as_list(value)) is not None:
        return [Reply(f"{row.place}, reply {n}", each) for n, each in enumerate(several, 1)]
    return [Reply(row.place, None if _is_blank(value) else value)]


def _as_list(value: object) -> list[object] | None:
    """A list, also where a cell of a CSV holds it as JSON or as pandas writes it."""
    for parse in (json.loads, ast.literal_eval):
        if isinstance(value, str) and value.startswith("["):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                value = parse(value)
    return value if isinstance(value, list) else None


def _id_of(fields: Mapping[str, Any]) -> str | None:
    metadata = fields.get("metadata")
    ids = [*map(fields.get, ID_FIELDS), metadata.get("id") if isinstance(metadata, dict) else None]
    written = (str(each).strip() for each in ids if isinstance(each, str | int))
    return next(filter(None, written), None)


def _is_blank(value: object) -> bool:
    """Whether a field is empty, in any of the ways that tables write it: null, NaN or no text."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def _quoted(names: Collection[str], joiner: str = "and") -> str:
    shown = [brief(name) for name in names][:MOST_FIELDS_LISTED]
    return listed([*shown, "more"] if len(names) > len(shown) else shown or ["none"], joiner)
