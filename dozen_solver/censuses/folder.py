"""A census on disk: a manifest, and one CSV file a shard. Every write is whole or not at all.

A shard in progress is ``NNN.partial``; a finished one is ``NNN.csv``, and is never written again.
"""

from __future__ import annotations

import contextlib
import itertools
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from dozen_solver.errors import InputError
from dozen_solver.settings import check_count
from solver_common.files import write_atomically
from solver_common.text import decode

from .plan import MOST_COUNT, Plan, Record
from .shards import parse_shard, shard_text

FORMAT, VERSION = "dozen-census", 2
_SETTINGS = {
    1: ("deal", "count", "seed", "under", "width"),
    2: ("deal", "count", "seed", "under", "width", "method"),
}
"""The settings that each version's manifest holds."""
_MANIFEST, _LOCK = "manifest.json", ".lock"
_LARGEST_FILE = 8_000_000  # bytes; a shard that a census writes is under 2 MB


@dataclass(frozen=True)
class Folder:
    path: Path
    plan: Plan
    shard_size: int
    solver: str

    @classmethod
    def open(cls, path: Path) -> Folder:
        """Open for reading, whatever solver made it."""
        file = path / _MANIFEST
        if not file.is_file():
            raise InputError(f"{path} holds no census: it has no {_MANIFEST}")
        try:
            manifest = json.loads(_text_of(file))
            if manifest["format"] != FORMAT or manifest["version"] not in _SETTINGS:
                found = f"{manifest['format']!r} version {manifest['version']!r}"
                raise InputError(f"it is {found}, and this release reads {FORMAT} 1 to {VERSION}")
            check_count("shard_size", manifest["shard_size"] or 0, MOST_COUNT)
            plan = Plan(*(manifest["settings"][name] for name in _SETTINGS[manifest["version"]]))
            return cls(path, plan, manifest["shard_size"], manifest["solver"])
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f"it has no field {error}" if isinstance(error, KeyError) else error
            raise InputError(f"cannot read {file}: {cause}") from None

    @classmethod
    def for_run(cls, path: Path, plan: Plan, solver: str) -> Folder:
        """Start a census, or open the same one again."""
        if not (path / _MANIFEST).exists():
            manifest = {"format": FORMAT, "version": VERSION, "settings": asdict(plan)}
            manifest |= {"shard_size": plan.shard_size, "solver": solver}
            write_atomically(path / _MANIFEST, json.dumps(manifest, indent=2, default=int).encode())
        folder = cls.open(path)
        changes = [
            f"{name} {old}, not {getattr(plan, name)}"
            for name, old in asdict(folder.plan).items()
            if old != getattr(plan, name)
        ]
        if changes or folder.solver != solver:
            raise InputError(
                f"{path} holds a census with {'; '.join(changes) or 'other weights or search'}. "
                "Choose another folder, or read this one with --report"
            )
        (path / "shards").mkdir(exist_ok=True)
        return folder

    def shards(self) -> Iterator[range]:
        size, count = self.shard_size, self.plan.count
        return (range(start, min(start + size, count)) for start in range(0, count, size))

    def is_done(self, shard: range) -> bool:
        return self._file(shard, "csv").exists()

    def write(self, shard: range, records: list[Record]) -> None:
        done = len(records) == len(shard)
        file = self._file(shard, "csv" if done else "partial")
        write_atomically(file, shard_text(records).encode())
        if done:
            self._file(shard, "partial").unlink(missing_ok=True)

    def read(self, shard: range) -> list[Record]:
        """All the records of a shard that there are so far."""
        done = self.is_done(shard)
        file = self._file(shard, "csv" if done else "partial")
        try:
            records = parse_shard(_text_of(file), self.plan.under)
            _check_indices(records, shard if done else shard[: len(records)])
        except FileNotFoundError:
            return []
        except InputError as error:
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
    lock = filelock.FileLock(path / _LOCK)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"another census is running in {path}; wait for it, or follow it with --report"
        ) from None
    try:
        yield Folder.for_run(path, plan, solver)
    finally:
        lock.release()


def _text_of(file: Path) -> str:
    with file.open("rb") as stream:
        data = stream.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise InputError(f"it is over the limit of {_LARGEST_FILE // 10**6} MB")
    return decode(data, InputError)


def _check_indices(records: list[Record], wanted: range) -> None:
    for record, index in itertools.zip_longest(records, wanted):
        if index is None or (record and int(record["index"]) < index):
            raise InputError(f"board {record['index']} is repeated, or belongs to another shard")
        if record is None or int(record["index"]) > index:
            raise InputError(f"board {index} is missing")
