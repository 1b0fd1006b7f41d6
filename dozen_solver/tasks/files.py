"""The file of tasks, from `tasks` or a `generate`, and the file of replies to them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dozen_solver.errors import InputError
from river_solver import PuzzleError, TooLargeError
from solver_common.tasks import Facts, TaskSet
from solver_common.text import BAD_BYTE, SAVE_AS_UTF8
from solver_common.words import brief, listed

from .tables import Row, field_name
from .task_set import task_set_of

ID_FIELDS = ("id", "task_id")
REPLY_FIELDS = ("response", "reply", "completion", "output", "plan", "messages")
NAME = re.compile(r"((full|first|last|pupil|student|your)_|sur)?names?|pupil|student|child")
NUMBERED = re.compile(r"(?:(?:puzzle|board|question|answer|q)_?)?#?([0-9]{1,9})\.?")
"""How a class names a task by its number on the sheet. A model's file might count from 0."""
CHATS = ("messages", "conversations", "turns")
PARTS_OF_A_REPLY = (*CHATS, "moves", "actions", "steps", "trips", "crossings")
"""A list under any other plural, such as "responses", is several replies."""

Answers = dict[str, list[tuple[str, object]]]
"""For each task's id, the replies with their places in the file."""


class StoredTask(NamedTuple):
    task_set: type[TaskSet]
    facts: Facts
    is_generated: bool
    """Whether it is from `river generate`."""


def read_tasks(rows: Iterable[Row]) -> dict[str, StoredTask]:
    """The tasks by id. Any fault in this file is an error, as it would bias every figure."""
    tasks: dict[str, StoredTask] = {}
    for place, entry, fault, *_ in rows:
        try:
            if fault:
                raise InputError(fault)
            task_set = task_set_of(entry)
            facts = task_set.facts_of(entry)
            task_set.puzzle_of(facts.puzzle)  # so that a damaged one is refused with its line
            task = StoredTask(task_set, facts, "definition" in entry)
            if (task_id := _id_of(entry)) is None or tasks.setdefault(task_id, task) != task:
                raise InputError(f"the id {brief(task_id)} was used before, or is missing")
        except (InputError, PuzzleError, TooLargeError) as error:
            raise InputError(f"{place}: {error}") from None
    if not tasks:
        raise InputError("it holds no tasks")
    return tasks


def is_header(cells: list[str], tasks: Collection[str], names: Sequence[str]) -> bool:
    """Whether a row of a CSV heads the replies to these tasks."""
    has_names = any(NAME.fullmatch(cell) or cell in map(field_name, names) for cell in cells)
    has_ids = not {*ID_FIELDS, *map(field_name, tasks)}.isdisjoint(cells)
    return has_ids or (has_names and any(map(NUMBERED.fullmatch, cells)))


class Replies:
    """The replies in a table, by pupil and task, and the rows that are left over.

    Args:
        fields: where a row has its reply. The first that is not blank counts.
        names: the fields that together name a pupil. With none, the replies are one model's.
    """

    def __init__(
        self,
        rows: list[Row],
        tasks: Mapping[str, StoredTask],
        fields: Sequence[str],
        names: Sequence[str],
    ) -> None:
        headings = dict.fromkeys(name for row in rows if row.is_csv for name in row.fields)
        self.names = _chosen(names, rows) or [*filter(NAME.fullmatch, headings)]
        self._tasks = tasks
        self._ids = {field_name(task_id): task_id for task_id in tasks}
        self._numbers = dict(enumerate(tasks, 1)) if self.names else {}
        rows = [part for row in rows for part in self._by_task(_without_stored_answer(row))]
        self.fields = _chosen(fields, rows) or _usual_fields(rows, self.names)
        self.by_pupil: dict[str | None, Answers] = {} if self.names else {None: {}}
        self.problems: list[dict[str, str]] = []
        self._first_seen: dict[str, tuple[str, str]] = {}
        for row in rows:
            if fault := self._add(row):
                self.problems.append({"place": row.place, "kind": fault[0], "reason": fault[1]})

    def _by_task(self, row: Row) -> Iterator[Row]:
        """A row with a column for each task, as a form gives, becomes a row for each task."""
        # Any heading with a digit counts, so that "Puzzle 2 (bonus)" is reported and not dropped.
        numbered = {c for c in row.fields if self.names and re.search(r"\d", c)} - {*self.names}
        columns = [c for c in row.fields if c in self._ids or c in numbered]
        has_tasks = any(c in self._ids or NUMBERED.fullmatch(c) for c in columns)
        if not has_tasks or _id_of(row.fields) in self._tasks:
            yield row
            return
        rest = {name: value for name, value in row.fields.items() if name not in columns}
        for column in columns:
            fields = rest | {"id": column, REPLY_FIELDS[0]: row.fields[column]}
            yield Row(f"{row.place}, under {brief(column)}", fields, part_of=row.place)

    def _add(self, row: Row) -> tuple[str, str] | None:
        """Keep the row's replies, or return the kind of problem that it has and the reason."""
        if row.fault or (written := _id_of(row.fields)) is None:
            return "bad_row", row.fault or "it has no 'id'"
        task_id = written if written in self._tasks else self._ids.get(field_name(written))
        if not task_id and (number := NUMBERED.fullmatch(field_name(written))):
            task_id = self._numbers.get(int(number[1]))
        if not task_id:
            return "unknown_id", f"no task has the id {brief(written)}"
        fields = [field for field in self.fields if field in row.fields]
        if not fields:
            is_skipped = row.fields.keys() & {"question", "definition"}
            return None if is_skipped else ("bad_row", f"it has no {_quoted(self.fields, 'or')}")
        if self._tasks[task_id].is_generated and "plan" in fields:
            fields.insert(0, "plan")  # as the format of answers to generated puzzles says
        field = next((field for field in fields if not _is_blank(row.fields[field])), None)
        reply = row.fields[field] if field else None
        is_plural = field and field.endswith("s") and field not in PARTS_OF_A_REPLY
        if is_plural and str(reply).startswith("[") and (row.is_csv or self.names):
            return "bad_row", "it has a list of replies; give each a row of its own"
        if self.names:
            return self._add_for_pupil(row, task_id, reply)
        replies = self.by_pupil[None].setdefault(task_id, [])
        if is_plural and isinstance(reply, list):
            replies += [(f"{row.place}, reply {n}", each) for n, each in enumerate(reply, 1)]
        else:
            replies.append((row.place, reply))
        return None

    def _add_for_pupil(self, row: Row, task_id: str, reply: object) -> tuple[str, str] | None:
        parts = [str(part) for part in map(row.fields.get, self.names) if not _is_blank(part)]
        if not (name := " ".join(" ".join(parts).split())):
            return "bad_row", f"it has no name under {_quoted(self.names, 'or')}"
        if BAD_BYTE in name:
            return "bad_row", f"the name is not Unicode text; {SAVE_AS_UTF8}"
        pupil = unicodedata.normalize("NFKC", name).casefold().replace(".", "")
        name, first_line = self._first_seen.setdefault(pupil, (name, row.part_of or row.place))
        answers = self.by_pupil.setdefault(name, {})
        if reply is not None:  # an empty cell is a task that the pupil left out
            if row.part_of and row.part_of != first_line:
                return "duplicate", f"{brief(name)} is at {first_line} too; names must differ"
            if earlier := answers.get(task_id):
                return "duplicate", f"{brief(name)} answered {brief(task_id)} at {earlier[0][0]}"
            answers[task_id] = [(row.place, reply)]
        return None


def _without_stored_answer(row: Row) -> Row:
    """In a copy of a task's own line, "answer" is the solution, which is never a reply."""
    fields, answer = row.fields, row.fields.get("answer")
    is_generated = fields.keys() & {"definition", "text"} and "optimal_plans" in str(answer)
    if is_generated or "source_dataset" in str(fields.get("metadata")):
        return row._replace(fields={name: fields[name] for name in fields if name != "answer"})
    return row


def _chosen(written: Sequence[str], rows: list[Row]) -> list[str]:
    """The fields that the user has named."""
    names = list(dict.fromkeys(map(field_name, written)))
    for name in names:
        if not any(name in row.fields for row in rows):
            stored = ", but for the tasks' stored answers" if name == "answer" else ""
            raise InputError(f"no row has {brief(name)}{stored}. {_fields_of(rows)}")
    return names


def _usual_fields(rows: list[Row], names: list[str]) -> list[str]:
    """The fields that hold the replies, where there can be no doubt.

    Users keep solutions under "answer" as often as replies. So it counts only if it never stands
    beside a field that could be the reply. Nor does any other field that is filled beside a reply.
    """
    filled = [[f for f in REPLY_FIELDS if not _is_blank(row.fields.get(f))] for row in rows]
    rivals = {field for fields in filled for field in fields[1:]} - {"plan"}
    usual = [f for f in REPLY_FIELDS if f not in rivals and any(f in row.fields for row in rows)]
    beside_answer = {name for row in rows if "answer" in row.fields for name in row.fields}
    generated = ("version", "family", "text", "definition")
    if beside_answer and beside_answer <= {"answer", *ID_FIELDS, *names, *generated}:
        return [*usual, "answer"]
    if any(filled) or not any(row.fields for row in rows) or (usual and not beside_answer):
        return usual
    cause = "'answer' may hold the solutions" if beside_answer else "no usual field has replies"
    raise InputError(f"{cause}, so name the field of the replies with --field. {_fields_of(rows)}")


def _id_of(fields: Mapping[str, Any]) -> str | None:
    metadata = fields.get("metadata")
    ids = [*map(fields.get, ID_FIELDS), metadata.get("id") if isinstance(metadata, dict) else None]
    written = (str(each).strip() for each in ids if isinstance(each, str | int))
    return next(filter(None, written), None)


def _is_blank(value: object) -> bool:
    """Whether a field is empty, in any of the ways that tables write it: null, NaN or no text."""
    return value is None or value != value or (isinstance(value, str) and not value.strip())


def _fields_of(rows: list[Row]) -> str:
    present = dict.fromkeys(name for row in rows for name in row.fields)
    return f"Its fields include {_quoted([*present][:20])}" if present else "It has no fields"


def _quoted(names: Iterable[str], joiner: str = "and") -> str:
    return listed(map(brief, names), joiner)
