"""A census on disk: a manifest, and one CSV file a shard. Every write is whole or not at all.

A shard in progress is ``NNN.partial``; a finished one is ``NNN.csv``, and is never written again.
"""

from __future__ import annotations

import csv
import io
import json
import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from dozen_solver.errors import InputError
from dozen_solver.settings import check_count
from solver_common.files import write_atomically

from .plan import COLUMNS, MOST_COUNT, OUTCOMES, Plan, Record

FORMAT, VERSION = "dozen-census", 1
_MANIFEST = "manifest.json"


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
            with file.open("rb") as stream:
                manifest = json.loads(stream.read(100_000))
            if (manifest["format"], manifest["version"]) != (FORMAT, VERSION):
                found = f"{manifest['format']!r} version {manifest['version']!r}"
                raise InputError(f"it is {found}, and this release reads {FORMAT} {VERSION}")
            check_count("shard_size", manifest["shard_size"] or 0, MOST_COUNT)
            plan = Plan(*(manifest["settings"][field.name] for field in fields(Plan)))
            return cls(path, plan, manifest["shard_size"], manifest["solver"])
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f"it has no field {error}" if isinstance(error, KeyError) else error
            raise InputError(f"cannot read {file}: {cause}") from None

    @classmethod
    def for_run(cls, path: Path, plan: Plan, solver: str) -> Folder:
        """Start a census, or open the same one again."""
        if not (path / _MANIFEST).exists():
            path.mkdir(parents=True, exist_ok=True)
            if any(not entry.name.startswith(".") for entry in path.iterdir()):
                raise InputError(f"{path} is not empty and holds no census; choose another folder")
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
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
        done = len(records) == len(shard)
        write_atomically(self._file(shard, "csv" if done else "partial"), text.getvalue().encode())
        if done:
            self._file(shard, "partial").unlink(missing_ok=True)

    def read(self, shard: range) -> list[Record]:
        """All the records of a shard that there are so far."""
        done = self.is_done(shard)
        file = self._file(shard, "csv" if done else "partial")
        try:
            with file.open(encoding="utf-8-sig", newline="") as stream:
                records = list(csv.DictReader(stream, strict=True))
            whole = len(records) == len(shard) if done else len(records) < len(shard)
            if whole and all(map(_is_sound, records, shard)):
                return records
        except FileNotFoundError:
            return []
        except (ValueError, csv.Error):
            pass
        raise InputError(f"{file} is damaged: delete it, and the same census makes it again")

    def _file(self, shard: range, suffix: str) -> Path:
        return self.path / "shards" / f"{shard.start:010}.{suffix}"


def _is_sound(record: Record, index: int) -> bool:
    if tuple(record) != COLUMNS or None in record.values() or record["outcome"] not in OUTCOMES:
        return False
    needed = {"unsolvable": "proof_states", "unknown": "width"}.get(record["outcome"], "length")
    numbers = [int(record[name]) for name in ("index", "lower_bound", "width", "nodes", needed)]
    cells, timed = record["board"].split(), 0 <= float(record["seconds"]) < math.inf
    return numbers[0] == index and timed and all(map(str.isdecimal, cells))
