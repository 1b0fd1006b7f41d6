"""Puzzles as data: TOML files, and the same structure in JSON. Nothing in one is run as code."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, fields
from itertools import combinations
from pathlib import Path
from typing import Any

import tomli_w

from river_solver.errors import (
    LONGEST_NAME,
    PuzzleError,
    brief,
    check_keyword,
    check_list,
    check_whole,
    located,
    unknown,
)
from river_solver.model.consistency import MOST_NAMES
from river_solver.model.costs import Cost
from river_solver.model.parts import Boat, Traveller
from river_solver.model.patterns import Amount
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import RULE_TYPES, Forbid
from river_solver.model.rules import Rule

from .reading import read_text

VERSION = 2
"""The latest. A puzzle is written in the earliest version that can say all of it."""
MOST_BYTES = 1 << 20
SETTINGS = ("name", "story", "places", "routes", "one_way", "objective", "deadline")
TRAVELLER_KEYS = ("count", "kind", "partner", "weight", "time", "start", "goal")
MEMORY_KEYS = ("rides", "rows")
"""A traveller's keys since version 2. In version 1 a rule may read numbers of these names."""
NEW_KEYS = {"boats", "one_way", "costs", "weight_step", "at", "on", "every", *MEMORY_KEYS}
TOP_KEYS = ("version", "travellers", "boat", "boats", "rules", "costs", *SETTINGS)

MOST_KEY_PARTS, MOST_TABLES = 4, 100_000
# A string that is never closed runs to the end, so that no text is scanned twice.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_KEY_PARTS}}}")


def read_puzzle(path: Path) -> Puzzle:
    """A TOML file, or one JSON object: a definition, or a generated puzzle that holds one."""
    text = re.sub(r"(?m)^```.*", "", read_text(path, MOST_BYTES))  # as pasted from a page
    is_json = text.lstrip().startswith("{")
    if not is_json:
        _check_toml_is_shallow(text)
    try:
        data = json.loads(text) if is_json else tomllib.loads(text)
    except RecursionError:
        raise PuzzleError("its brackets are nested too deeply") from None
    except ValueError as error:
        hint = "; use straight quotes" if re.search("[\u201c\u201d\u2018\u2019]", text) else ""
        if "\xa0" in text:
            hint += "; replace its no-break spaces with plain ones"
        raise PuzzleError(f"not valid {'JSON' if is_json else 'TOML'}: {error}{hint}") from None
    return from_data(data.get("definition", data) if is_json else data, name=path.stem)


def _check_toml_is_shallow(text: str) -> None:
    """``tomllib`` is quadratic in the parts of a dotted key, and takes a kilobyte for a table."""
    bare = STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)
    if key := LONG_KEY.search(bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise PuzzleError(f"line {line}: a key has more than {MOST_KEY_PARTS} parts between dots")
    if sum(map(bare.count, "[{.")) > MOST_TABLES:
        raise PuzzleError(f"it has more than the limit of {MOST_TABLES:,} brackets and dots")


def check_version(data: dict[str, Any], latest: int) -> int:
    if "version" not in data:
        raise PuzzleError(f"the key 'version' is missing; add version = {latest}")
    version = check_whole("version", data["version"], 0)
    if not 1 <= version <= latest:
        known = "version 1" if latest == 1 else f"versions 1 to {latest}"
        raise PuzzleError(f"version is {version}, but this release reads only {known}")
    return version


def from_data(data: object, name: str = "puzzle") -> Puzzle:
    version = VERSION
    if isinstance(data, dict) and "version" in data:
        version = check_version(data, VERSION)  # before the keys, which a later version may add to
    table = _table(data, TOP_KEYS, version)
    check_version(table, VERSION)
    _require(table, ["travellers"])
    rules = _lines(table, "rule", lambda item: _rule(item, version))
    costs = _lines(table, "cost", _cost)
    numbers = [key for line in (*rules, *costs) for key in line.numbers]
    settings: dict[str, Any] = {"name": name, "rules": rules, "costs": costs}
    settings |= _fleet(table, version)
    settings |= {key: table[key] for key in SETTINGS if key in table}
    puzzle = Puzzle(_travellers(table["travellers"], numbers, version), **settings)
    if puzzle.objective == "cost" and version == 1:
        raise PuzzleError('objective = "cost" needs version = 2')
    return puzzle


def _table(value: object, keys: Collection[str], version: int = VERSION) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PuzzleError(f"expected a table of keys and values, not {brief(value)}")
    for key in value:
        if key not in keys:
            if key in (*SETTINGS, "version", "rules", "costs"):
                raise PuzzleError(f"the key {key!r} belongs at the top, above the first [table]")
            raise PuzzleError(unknown("key", key, keys))
        if key in NEW_KEYS and version == 1:
            raise PuzzleError(f"the key {key!r} needs version = 2")
    return value


def _lines(table: dict[str, Any], noun: str, read: Callable[[object], Any]) -> list[Any]:
    """The list of rules, or of costs."""
    lines = []
    for number, item in enumerate(check_list(f"{noun}s", table.get(f"{noun}s", [])), 1):
        with located(f"{noun} {number}"):
            lines.append(read(item))
    return lines


def _fleet(table: dict[str, Any], version: int) -> dict[str, Any]:
    keys = [field.name for field in fields(Boat)]
    if "boats" not in table:
        _require(table, ["boat"])
        with located("boat"):
            return {"boat": Boat(**_table(table["boat"], keys, version))}
    if "boat" in table:
        raise PuzzleError("give boat or boats, not both")
    if not isinstance(table["boats"], dict) or not table["boats"]:
        raise PuzzleError("boats must be a table of named boats, as in skiff = { capacity = 2 }")
    boats = {}
    for name, details in table["boats"].items():
        with located(f"boats.{_quoted(name)}"):
            boats[name] = Boat(**_table(details, keys))
    return {"boats": boats}


def _quoted(name: str) -> str:
    """A key as it can safely stand in a message."""
    return name if name.isprintable() and len(name) <= LONGEST_NAME else brief(name)


def _cost(item: object) -> Cost:
    field_of = {field.name.rstrip("_"): field.name for field in fields(Cost)}
    table = _table(item, field_of)
    _require(table, ["cost"])
    return Cost(**{field_of[key]: value for key, value in table.items()})


def _require(table: dict[str, Any], keys: Iterable[str]) -> None:
    for key in keys:
        if key not in table:
            raise PuzzleError(f"the key {key!r} is missing")


def _rule(item: object, version: int) -> Rule:
    if not isinstance(item, dict) or "type" not in item:
        _table(item, ["type", *(f.name for kind in RULE_TYPES.values() for f in fields(kind))])
        raise PuzzleError(f"the key 'type' is missing; choose from {', '.join(RULE_TYPES)}")
    kind = RULE_TYPES[check_keyword("type", item["type"], RULE_TYPES)]
    if kind is Forbid and version == 1:
        raise PuzzleError('type = "forbid" needs version = 2')
    table = _table(item, ["type", *(field.name for field in fields(kind))], version)
    _require(table, [field.name for field in fields(kind) if field.default is MISSING])
    return kind(**{key: value for key, value in table.items() if key != "type"})


def _travellers(value: object, numbers: list[str], version: int) -> list[Traveller]:
    if isinstance(value, list | dict) and len(value) > MOST_NAMES:
        raise PuzzleError(f"travellers needs 1 to {MOST_NAMES:,} names, not {len(value):,}")
    if not isinstance(value, dict):
        names = check_list("travellers", value)
        with located("travellers"):
            if any(isinstance(name, dict) for name in names):
                raise PuzzleError("for details use a [travellers] table, with hen = { count = 2 }")
            return [Traveller(name) for name in names]
    keys = dict.fromkeys([*TRAVELLER_KEYS, *MEMORY_KEYS, "value", "share", *numbers])
    own_keys = TRAVELLER_KEYS if version == 1 else (*TRAVELLER_KEYS, *MEMORY_KEYS)
    travellers = []
    for name, details in value.items():
        with located(f"travellers.{_quoted(name)}"):
            table = _table(details if isinstance(details, dict) else {"count": details}, keys)
            own = {key: table[key] for key in table if key in own_keys}
            extra = {key: table[key] for key in table if key not in own}
            for key in MEMORY_KEYS:
                if key in extra and key not in numbers:
                    raise PuzzleError(f"the key {key!r} needs version = 2")
            travellers.append(Traveller(name, numbers=extra, **own))
    return travellers


def to_data(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as plain data, with every default left out."""
    data: dict[str, Any] = {"version": puzzle.version, "name": puzzle.name}
    if puzzle.story:
        data["story"] = puzzle.story
    if puzzle.places != ("left", "right"):
        data["places"] = list(puzzle.places)
    if puzzle.routes != (() if puzzle.one_way else tuple(combinations(puzzle.places, 2))):
        data["routes"] = [list(route) for route in puzzle.routes]
    if puzzle.one_way:
        data["one_way"] = [list(route) for route in puzzle.one_way]
    if puzzle.objective != "crossings":
        data["objective"] = puzzle.objective
    if puzzle.deadline is not None:
        data["deadline"] = puzzle.deadline
    lines: list[Rule | Cost] = [*puzzle.rules, *puzzle.costs]
    read = {"value", "share", *(key for line in lines for key in line.numbers)}
    cast = {
        t.name: _changed(t, "name", "numbers") | {k: n for k, n in t.numbers.items() if k in read}
        for t in puzzle.travellers
    }
    data["travellers"] = cast if any(cast.values()) else list(cast)
    if puzzle.boats:
        data["boats"] = {name: _changed(boat) for name, boat in puzzle.boats.items()}
    else:
        data["boat"] = _changed(puzzle.boat)
    if puzzle.rules:
        data["rules"] = [_rule_data(rule) for rule in puzzle.rules]
    if puzzle.costs:
        data["costs"] = [_changed(line) for line in puzzle.costs]
    return data


def _rule_data(rule: Rule) -> dict[str, Any]:
    data = {"type": rule.TYPE} | _changed(rule, "scope")
    if rule.scope != rule.usual_scope:
        data["scope"] = _plain(rule.scope)
    return data


def _changed(item: Any, *skipped: str) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults, in its constructor's order."""
    changed = {}
    for field in sorted(fields(item), key=lambda field: field.kw_only is True):
        value = getattr(item, field.name)
        if field.name not in skipped and value not in (field.default, (field.default,)):
            changed[field.name.rstrip("_")] = _plain(value)
    return changed


def _plain(value: Any) -> Any:
    if isinstance(value, Amount):
        return value.to_data()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return value[0] if len(value) == 1 else list(value)
    return value


def to_toml(puzzle: Puzzle) -> str:
    return tomli_w.dumps(to_data(puzzle), indent=2)
