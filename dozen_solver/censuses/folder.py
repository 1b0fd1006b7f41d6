"""A census on disk: a manifest, and one CSV file a shard. Every write is whole or not at all.

A shard in progress is ``NNN.partial``; a finished one is ``NNN.csv``, and is never written again.
"""

import contextlib
import csv
import io
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from dozen_solver.errors import InputError
from solver_common.files import write_atomically
from solver_common.text import read_text
from solver_common.words import brief, whole_number

from .plan import COLUMNS, MOST_COUNT, OUTCOMES, Plan, Record

FORMAT, VERSION = "dozen-census", 2
_MANIFEST, _LOCK = "manifest.json", ".lock"

_WHOLE = "[0-9]{1,18}"
_EVERY_RECORD = {
    "board": "[1-9][0-9]?( [1-9][0-9]?){24}",
    "outcome": "|".join(OUTCOMES),
    "seconds": r"[0-9]{1,9}(\.[0-9]+)?([eE]-[0-9]{1,2})?",
    **dict.fromkeys(("index", "lower_bound", "width", "nodes"), _WHOLE),
}
_BY_OUTCOME = {
    "under": {"length": _WHOLE},
    "over": {"length": _WHOLE, "moves": "([A-J][-+*/][1-9]( |$))+"},
    "unsolvable": {"proof_rows": "[F-J]+", "proof_columns": "[A-E]+", "proof_states": _WHOLE},
}
"""The forms of the fields that a report needs."""


@dataclass(frozen=True)
class Folder:
    path: Path
    plan: Plan
    shard_size: int
    solver: str

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open for reading, whatever solver made it."""
        file = path / _MANIFEST
        if not file.is_file():
            raise InputError(f"{path} holds no census: it has no {_MANIFEST}")
        try:
            manifest = json.loads(_text_of(file))
            if manifest["format"] != FORMAT or manifest["version"] not in (1, VERSION):
                found = f"{manifest['format']!r} version {manifest['version']!r}"
                raise InputError(f"it is {found}, and this release reads {FORMAT} 1 to {VERSION}")
            size = whole_number("shard_size", manifest["shard_size"], 1, MOST_COUNT, InputError)
            plan = Plan(**manifest["settings"])  # version 1 has no method, and means the beam
            return cls(path, plan, size, manifest["solver"])
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f"it has no field {error}" if isinstance(error, KeyError) else error
            raise InputError(f"cannot read {file}: {cause}") from None

    def shards(self) -> Iterator[range]:
        size, count = self.shard_size, self.plan.count
        return (range(start, min(start + size, count)) for start in range(0, count, size))

    def is_done(self, shard: range) -> bool:
        return self._file(shard, "csv").exists()

    def write(self, shard: range, records: list[Record]) -> None:
        done = len(records) == len(shard)
        file = self._file(shard, "csv" if done else "partial")
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
        write_atomically(file, text.getvalue().encode())
        if done:
            self._file(shard, "partial").unlink(missing_ok=True)

    def read(self, shard: range) -> list[Record]:
        """All the records of a shard that there are so far."""
        done = self.is_done(shard)
        file = self._file(shard, "csv" if done else "partial")
        try:
            records = _records(_text_of(file), self.plan.under)
            _check_indices(records, shard if done else shard[: len(records)])
        except FileNotFoundError:
            return []
        except (InputError, csv.Error) as error:
            raise InputError(
                f"{file}: {error}. Delete the file, and the same census makes it again"
            ) from None
        return records

    def _file(self, shard: range, suffix: str) -> Path:
        return self.path / "shards" / f"{shard.start:010}.{suffix}"


@contextlib.contextmanager
def running_in(path: Path, plan: Plan, solver: str) -> Iterator[Folder]:
    """Start or resume a census, and keep any other out of its folder meanwhile.

    The lock is the operating system's, so it goes with the process, even after ``kill -9``.
    """
    import filelock

    path.mkdir(parents=True, exist_ok=True)
    names = [entry.name for entry in path.iterdir() if not entry.name.startswith(".")]
    if names and _MANIFEST not in names:
        raise InputError(f"{path} is not empty and holds no census; choose another folder")
    try:
        with filelock.FileLock(path / _LOCK, timeout=0):
            if not (path / _MANIFEST).exists():
                manifest = {"format": FORMAT, "version": VERSION, "settings": asdict(plan)}
                manifest |= {"shard_size": plan.shard_size, "solver": solver}
                text = json.dumps(manifest, indent=2, default=int)
                write_atomically(path / _MANIFEST, text.encode())
            folder = Folder.open(path)
            stored, asked = asdict(folder.plan), asdict(plan)
            changes = [f"{k} {stored[k]}, not {asked[k]}" for k in asked if stored[k] != asked[k]]
            if changes or folder.solver != solver:
                raise InputError(
                    f"{path} holds a census with {'; '.join(changes) or 'other weights or search'}"
                    ". Choose another folder, or read this one with --report"
                )
            (path / "shards").mkdir(exist_ok=True)
            yield folder
    except filelock.Timeout:
        raise InputError(
            f"another census is running in {path}; wait for it, or follow it with --report"
        ) from None


def _text_of(file: Path) -> str:
    with file.open("rb") as stream:
        return read_text(stream, InputError)


def _records(text: str, under: int) -> list[Record]:
    """A shard's records in order. A spreadsheet may have sorted them and changed the delimiter."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows, records = csv.reader(text.splitlines(), delimiter=delimiter), []
    if sorted(names := next(rows, [])) != sorted(COLUMNS):
        raise InputError(f"line 1 is not the header that a census writes, {','.join(COLUMNS)}")
    for row in filter(any, rows):
        if len(row) != len(COLUMNS):
            raise InputError(f"line {rows.line_num} has {len(row)} fields, not {len(COLUMNS)}")
        record = dict(zip(names, row, strict=True))
        record["seconds"] = record["seconds"].replace(",", ".")
        if fault := _fault(record, under):
            raise InputError(f"line {rows.line_num}: {fault}")
        records.append(record)
    return sorted(records, key=lambda record: int(record["index"]))


def _check_indices(records: list[Record], wanted: range) -> None:
    for record, index in itertools.zip_longest(records, wanted):
        if index is None or (record and int(record["index"]) < index):
            raise InputError(f"board {record['index']} is repeated, or belongs to another shard")
        if record is None or int(record["index"]) > index:
            raise InputError(f"board {index} is missing")


def _fault(record: Record, under: int) -> str | None:
    outcome, length = record["outcome"], record["length"]
    for name, form in (_EVERY_RECORD | _BY_OUTCOME.get(outcome, {})).items():
        if not re.fullmatch(form, record[name]):
            return f"a census does not write {name} as {brief(record[name])}"
    if outcome in ("under", "over") and (int(length) < under) != (outcome == "under"):
        return f"a length of {length} is not {outcome} the mark of {under}"
    if outcome == "over" and len(record["moves"].split()) != int(length):
        return f"the length is {length}, but that is not the number of moves"
    return None
