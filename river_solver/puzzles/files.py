"""Puzzles as data: TOML files, and the same structure in JSON. Nothing in one is run as code."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import MISSING, fields
from itertools import combinations
from pathlib import Path
from typing import Any

import tomli_w

from river_solver.errors import PuzzleError, brief, check_choice, check_list, check_whole, located
from river_solver.model.puzzle import MOST_NAMES, Boat, Puzzle, Traveller
from river_solver.model.rules import RULE_TYPES, Rule

from .reading import read_text

VERSION = 1
MOST_BYTES = 1 << 20
SETTINGS = ("name", "story", "places", "routes", "objective", "deadline")
TRAVELLER_KEYS = ("count", "kind", "partner", "weight", "time", "start", "goal")


def read_puzzle(path: Path) -> Puzzle:
    """A TOML file, or one JSON object: a definition, or a generated puzzle that holds one."""
    text = re.sub(r"(?m)^```.*", "", read_text(path, MOST_BYTES))  # as pasted from a page
    is_json = text.lstrip().startswith("{")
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


def check_version(data: dict[str, Any], version: int) -> None:
    if "version" not in data:
        raise PuzzleError(f"the key 'version' is missing; add version = {version}")
    if check_whole("version", data["version"], 0) != version:
        raise PuzzleError(
            f"version is {brief(data['version'])}, but this release reads only version {version}"
        )


def from_data(data: object, name: str = "puzzle") -> Puzzle:
    if isinstance(data, dict) and "version" in data:
        check_version(data, VERSION)  # before the keys, which a later version may add to
    table = _table(data, ["version", "travellers", "boat", "rules", *SETTINGS])
    check_version(table, VERSION)
    _require(table, ["travellers", "boat"])
    rules = []
    for number, item in enumerate(check_list("rules", table.get("rules", [])), 1):
        with located(f"rule {number}"):
            rules.append(_rule(item))
    with located("boat"):
        boat = Boat(**_table(table["boat"], [field.name for field in fields(Boat)]))
    numbers = [key for rule in rules for key in rule.numbers]
    settings: dict[str, Any] = {"name": name}
    settings |= {key: table[key] for key in SETTINGS if key in table}
    return Puzzle(_travellers(table["travellers"], numbers), boat, rules, **settings)


def _table(value: object, keys: Iterable[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PuzzleError(f"expected a table of keys and values, not {brief(value)}")
    known = list(keys)
    for key in value:
        if key not in known and key in (*SETTINGS, "version", "rules"):
            raise PuzzleError(f"the key {key!r} belongs at the top, above the first [table]")
        check_choice("key", key, known)
    return value


def _require(table: dict[str, Any], keys: Iterable[str]) -> None:
    for key in keys:
        if key not in table:
            raise PuzzleError(f"the key {key!r} is missing")


def _rule(item: object) -> Rule:
    if not isinstance(item, dict) or "type" not in item:
        _table(item, ["type", *(f.name for kind in RULE_TYPES.values() for f in fields(kind))])
        raise PuzzleError(f"the key 'type' is missing; choose from {', '.join(RULE_TYPES)}")
    check_choice("type", item["type"], RULE_TYPES)
    kind = RULE_TYPES[item["type"]]
    table = _table(item, ["type", *(field.name for field in fields(kind))])
    _require(table, [field.name for field in fields(kind) if field.default is MISSING])
    return kind(**{key: value for key, value in table.items() if key != "type"})


def _travellers(value: object, numbers: list[str]) -> list[Traveller]:
    if isinstance(value, list | dict) and len(value) > MOST_NAMES:
        raise PuzzleError(f"travellers needs 1 to {MOST_NAMES:,} names, not {len(value):,}")
    if not isinstance(value, dict):
        names = check_list("travellers", value)
        with located("travellers"):
            if any(isinstance(name, dict) for name in names):
                raise PuzzleError("for details use a [travellers] table, with hen = { count = 2 }")
            return [Traveller(name) for name in names]
    travellers = []
    for name, details in value.items():
        with located(f"travellers.{name if name.isprintable() else brief(name)}"):
            if not isinstance(details, dict):
                details = {"count": details}
            table = _table(details, [*TRAVELLER_KEYS, "value", "share", *numbers])
            own = {key: table[key] for key in table if key in TRAVELLER_KEYS}
            extra = {key: table[key] for key in table if key not in own}
            travellers.append(Traveller(name, numbers=extra, **own))
    return travellers


def to_data(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as plain data, with every default left out."""
    data: dict[str, Any] = {"version": VERSION, "name": puzzle.name}
    if puzzle.story:
        data["story"] = puzzle.story
    if puzzle.places != ("left", "right"):
        data["places"] = list(puzzle.places)
    if puzzle.routes != tuple(combinations(puzzle.places, 2)):
        data["routes"] = [list(route) for route in puzzle.routes]
    if puzzle.objective != "crossings":
        data["objective"] = puzzle.objective
    if puzzle.deadline is not None:
        data["deadline"] = puzzle.deadline
    read = {"value", "share", *(key for rule in puzzle.rules for key in rule.numbers)}
    cast = {
        t.name: _changed(t, "name", "numbers") | {k: n for k, n in t.numbers.items() if k in read}
        for t in puzzle.travellers
    }
    data["travellers"] = cast if any(cast.values()) else list(cast)
    data["boat"] = _changed(puzzle.boat)
    if puzzle.rules:
        data["rules"] = [{"type": rule.TYPE} | _changed(rule) for rule in puzzle.rules]
    return data


def _changed(item: Any, *skipped: str) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    changed = {}
    for field in sorted(fields(item), key=lambda field: field.name == "scope"):
        value = getattr(item, field.name)
        if field.name not in skipped and value not in (field.default, (field.default,)):
            if isinstance(value, tuple):
                value = value[0] if len(value) == 1 else list(value)
            changed[field.name] = value
    return changed


def to_toml(puzzle: Puzzle) -> str:
    return tomli_w.dumps(to_data(puzzle), indent=2)
