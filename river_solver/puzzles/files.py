"""Puzzles as data: TOML files, and the same structure in JSON. Nothing in one is run as code."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import MISSING, fields, replace
from itertools import combinations
from typing import Any

import tomli_w

from river_solver.errors import PuzzleError, located
from river_solver.model.consistency import MOST_NAMES, check_distinct, check_size
from river_solver.model.parts import Boat, Traveller
from river_solver.model.patterns import Amount
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import RULE_TYPES, Forbid
from river_solver.model.rules import Cost, Rule
from river_solver.model.values import check_keyword, check_list, check_name, unknown, whole
from solver_common.text import records_in
from solver_common.words import brief

VERSION = 2
"""The latest. A puzzle is written in the earliest version that can say all of it."""
MOST_CHARACTERS = 1 << 20  # of one puzzle
SETTINGS = ("name", "story", "places", "routes", "one_way", "objective", "deadline")
TOP_KEYS = ("version", "travellers", "boat", "boats", "rules", "costs", *SETTINGS)
TRAVELLER_KEYS = ("count", "kind", "partner", "weight", "time", "start", "goal")
USUAL_NUMBERS = ("value", "share")
MEMORY_KEYS = ("rides", "rows")
"""A traveller's keys since version 2. In version 1 a rule may read numbers of these names."""
NEW_KEYS = {"boats", "one_way", "costs", "weight_step", "at", "on", "every", *MEMORY_KEYS}
AT_THE_TOP = "belongs at the top, above the first [table]"
HOW_TO_NAME = {
    Boat: "to name a boat, head its table [boats.NAME], with version = 2",
    Traveller: "to name a traveller, head its table [travellers.NAME]",
}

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
NOT_BLANK = re.compile(r"\S")
LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_KEY_PARTS}}}")


def from_text(text: str, name: str) -> Iterator[Puzzle]:
    """The puzzle of a TOML file, or of each JSON object in turn. ``name`` is for one with none."""
    text = re.sub(r"(?m)^```.*", "", records_in(text)).rstrip()  # as pasted from a page
    if not text:
        raise PuzzleError("it is empty")
    if not text.lstrip().startswith("{"):
        _check_length(len(text))
        _check_toml_is_shallow(text)
        with _syntax("TOML", text):
            data = tomllib.loads(text)
        yield from_data(data, name)
        return
    decoder, end, line = json.JSONDecoder(object_pairs_hook=_unique_keys), 0, 1
    while found := NOT_BLANK.search(text, end):
        line += text.count("\n", end, start := found.start())
        with located(f"the puzzle from line {line}") if end else nullcontext():
            with _syntax("JSON", text):
                data, end = decoder.raw_decode(text, start)
            _check_length(end - start)
            yield from_data(data, name)
        line += text.count("\n", start, end)


@contextmanager
def _syntax(language: str, text: str) -> Iterator[None]:
    """Turn a parser's complaint into ours."""
    try:
        yield
    except RecursionError:
        raise PuzzleError("its brackets are nested too deeply") from None
    except ValueError as error:
        hint = "; use straight quotes" if re.search("[\u201c\u201d\u2018\u2019]", text) else ""
        if "\xa0" in text:
            hint += "; replace its no-break spaces with plain ones"
        raise PuzzleError(f"not valid {language}: {error}{hint}") from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's parser would keep only the last value of a repeated key."""
    check_distinct("repeated key", (key for key, _ in pairs))
    return dict(pairs)


def _check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise PuzzleError("it is larger than the limit of 1 MB for a puzzle")


def _check_toml_is_shallow(text: str) -> None:
    """``tomllib`` is quadratic in the parts of a dotted key, and takes a kilobyte for a table."""
    bare = STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)
    if key := LONG_KEY.search(bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise PuzzleError(f"line {line}: a key has more than {MOST_KEY_PARTS} parts between dots")
    if sum(map(bare.count, "[{.")) > MOST_TABLES:
        raise PuzzleError(f"it has more than the limit of {MOST_TABLES:,} brackets and dots")


def check_version(data: dict[str, Any], latest: int = VERSION) -> int:
    if "version" not in data:
        raise PuzzleError(f"the key 'version' is missing; add version = {latest}")
    if isinstance(version := data["version"], int) and latest < version < 1000:
        raise PuzzleError(f"version is {version}, but this release reads only up to {latest}")
    return whole(1, latest)("version", version)


def from_data(data: object, name: str = "puzzle") -> Puzzle:
    """The puzzle of a definition, or of a line from ``generate`` or ``tasks`` that holds one."""
    match data:
        case {"definition": definition}:
            data = definition
        case {"metadata": {"source_dataset": "river", "puzzle": str(text), "id": str(task)}}:
            with _syntax("JSON", text):
                data = json.loads(text, object_pairs_hook=_unique_keys)
            return replace(from_data(data), name=task)
        case {"metadata": {"source_dataset": other}} if other != "river":
            raise PuzzleError(f"it is a task of the set {brief(other)}, and no river crossing")
    # The version comes before the keys, which a later version may add to.
    version = check_version(data) if isinstance(data, dict) and "version" in data else VERSION
    table = _table(data, Puzzle, TOP_KEYS, version)
    check_version(table)
    _require(table, ["travellers"] if "boats" in table else ["travellers", "boat"])
    settings = {key: table[key] for key in SETTINGS if key in table} | _fleet(table, version)
    settings.setdefault("name", name)
    numbers: list[str] = []
    for noun in ("rule", "cost"):
        lines = settings[f"{noun}s"] = []
        for number, item in enumerate(check_list(f"{noun}s", table.get(f"{noun}s", [])), 1):
            with located(f"{noun} {number}"):
                lines.append(_rule(item, version) if noun == "rule" else _part(Cost, item, version))
            numbers += lines[-1].numbers
    puzzle = Puzzle(_travellers(table["travellers"], numbers, version), **settings)
    if puzzle.objective == "cost" and version == 1:
        raise PuzzleError('objective = "cost" needs version = 2')
    return puzzle


def _table(value: object, kind: type, keys: Collection[str], version: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PuzzleError(f"expected a table of keys and values, not {brief(value)}")
    for key in value:
        if key in keys:
            if key in NEW_KEYS and version == 1:
                raise PuzzleError(f"the key {key!r} needs version = 2")
        elif key == "name":
            advice = HOW_TO_NAME.get(kind, "a rule or a cost has no name")
            raise PuzzleError(f"{advice}; the puzzle's own name {AT_THE_TOP}")
        elif key in TOP_KEYS:
            raise PuzzleError(f"the key {key!r} {AT_THE_TOP}")
        else:
            raise PuzzleError(unknown("key", key, keys))
    return value


def _require(table: dict[str, Any], keys: list[str]) -> None:
    for key in keys:
        if key not in table:
            raise PuzzleError(f"the key {key!r} is missing")


def _part(kind: Any, value: object, version: int) -> Any:
    """A boat, a rule or a cost. Its keys are the fields of its class."""
    field_of = {field.name.rstrip("_"): field for field in fields(kind)}
    table = _table(value, kind, field_of, version)
    _require(table, [key for key, field in field_of.items() if field.default is MISSING])
    return kind(**{field_of[key].name: item for key, item in table.items()})


def _fleet(table: dict[str, Any], version: int) -> dict[str, Any]:
    if "boats" not in table:
        with located("boat"):
            return {"boat": _part(Boat, table["boat"], version)}
    if "boat" in table:
        raise PuzzleError("give boat or boats, not both")
    if not isinstance(table["boats"], dict) or not table["boats"]:
        raise PuzzleError("boats must be a table of named boats, as in skiff = { capacity = 2 }")
    boats = {}
    for name, details in table["boats"].items():
        with located(f"boats.{check_name('boats: name', name)}"):
            boats[name] = _part(Boat, details, version)
    return {"boats": boats}


def _rule(item: object, version: int) -> Any:
    if not isinstance(item, dict) or "type" not in item:
        keys = [field.name for kind in RULE_TYPES.values() for field in fields(kind)]
        _table(item, Rule, ["type", *keys], VERSION)
        raise PuzzleError(f"the key 'type' is missing; choose from {', '.join(RULE_TYPES)}")
    kind = RULE_TYPES[check_keyword("type", item["type"], RULE_TYPES)]
    if kind is Forbid and version == 1:
        raise PuzzleError('type = "forbid" needs version = 2')
    return _part(kind, {key: value for key, value in item.items() if key != "type"}, version)


def _travellers(value: object, numbers: list[str], version: int) -> list[Traveller]:
    if isinstance(value, list | dict):
        check_size("travellers", value, 1, MOST_NAMES)
    if not isinstance(value, dict):
        names = check_list("travellers", value)
        with located("travellers"):
            if any(isinstance(name, dict) for name in names):
                raise PuzzleError("for details use a [travellers] table, with hen = { count = 2 }")
            return [Traveller(name) for name in names]
    keys = dict.fromkeys([*TRAVELLER_KEYS, *MEMORY_KEYS, *USUAL_NUMBERS, *numbers])
    own_keys = TRAVELLER_KEYS if version == 1 else (*TRAVELLER_KEYS, *MEMORY_KEYS)
    travellers = []
    for name, details in value.items():
        with located(f"travellers.{check_name('travellers: name', name)}"):
            # Typed below [travellers], deadline = 15 would be read as 15 travellers.
            is_count = isinstance(details, int) and name != "deadline"
            if name in TOP_KEYS and not is_count and not isinstance(details, dict):
                raise PuzzleError(
                    f"it {AT_THE_TOP}; for a traveller write {name} = {{ count = 1 }}"
                )
            details = details if isinstance(details, dict) else {"count": details}
            table = _table(details, Traveller, keys, VERSION)
            own = {key: table[key] for key in table if key in own_keys}
            extra = {key: table[key] for key in table if key not in own}
            for key in MEMORY_KEYS:
                if key in extra and key not in numbers:
                    raise PuzzleError(f"the key {key!r} needs version = 2")
            travellers.append(Traveller(name, numbers=extra, **own))
    return travellers


def to_data(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as plain data, with every default left out."""
    usual = {
        "story": "",
        "places": ("left", "right"),
        "routes": () if puzzle.one_way else tuple(combinations(puzzle.places, 2)),
        "one_way": (),
        "objective": "crossings",
        "deadline": None,
    }
    data: dict[str, Any] = {"version": puzzle.version, "name": puzzle.name}
    for key, default in usual.items():
        if (value := getattr(puzzle, key)) != default:
            data[key] = [*map(_plain, value)] if isinstance(value, tuple) else value
    read = {*USUAL_NUMBERS, *(k for line in (*puzzle.rules, *puzzle.costs) for k in line.numbers)}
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
        if field.name not in skipped and value != field.default:
            changed[field.name.rstrip("_")] = _plain(value)
    return changed


def _plain(value: Any) -> Any:
    if isinstance(value, Amount):
        ends = [["" if end is None else end for end in span] for span in value.spans]
        value = tuple(low if low == high else f"{low}..{high}" for low, high in ends)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return value[0] if len(value) == 1 else list(value)
    return value


def to_toml(puzzle: Puzzle) -> str:
    return tomli_w.dumps(to_data(puzzle), indent=2)
