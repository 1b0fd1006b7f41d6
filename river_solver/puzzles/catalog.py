"""The classic puzzles, each built from the same few rules, and ``load``."""

import inspect
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from io import BufferedIOBase
from pathlib import Path
from typing import Any, BinaryIO

from river_solver.errors import PuzzleError, located
from river_solver.model.consistency import MOST_NAMES
from river_solver.model.parts import MOST_OF_A_KIND, Boat, Traveller
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart, Forbid, NotOutnumbered, WithinShare
from river_solver.model.rules import check_scope
from river_solver.model.values import Number, check_choice, check_list, check_number, whole
from solver_common.text import read_text
from solver_common.words import brief

from .files import from_data, from_text

Source = str | os.PathLike[str] | dict[str, Any] | BinaryIO | Puzzle
MOST_BYTES = 64 << 20  # of a file of many puzzles
ISLANDS: dict[str, list[tuple[str, ...]]] = {
    "none": [("left", "right")],
    "via": [("left", "island"), ("island", "right")],
    "direct": [("left", "island"), ("island", "right"), ("left", "right")],
    "passing": [("left", "island"), ("island", "right"), ("left", "island", "right")],
}
HARDEST = {
    4: (1, "BCA BDA"),
    5: (2, "ADB AEB CDB"),
    6: (3, "ABC AEC AEF BDE BFC"),
    7: (4, "AGC BGD CEA CEB DFB DFG EFB"),
    8: (3, "ACH AEH AFG AFH CDE CDH EGB EGF"),
    9: (3, "ADE ADH AGB AGI BHI CHF EFC EFH EGB"),
}
"""By size: how many can row, and the rules. BCA keeps B from C unless A is there."""
EVERYWHERE = "banks,boat,arrival"

CATALOG: dict[str, Callable[..., Puzzle]] = {}


def entry(build: Callable[..., Puzzle]) -> Callable[..., Puzzle]:
    """Add a puzzle. Its docstring is its line in ``river list``, its arguments its parameters."""
    CATALOG[build.__name__] = build
    return build


@entry
def farmer() -> Puzzle:
    """Wolf, hen and corn: Chris Howard Stone's Cross the River (1984)."""
    return Puzzle(
        ["farmer", "wolf", "hen", "corn"],
        Boat(2, rowers="farmer"),
        [
            Apart("wolf", "hen", unless="farmer", harm="ate"),
            Apart("hen", "corn", unless="farmer", harm="ate"),
        ],
    )


@entry
def conflicts(edges: Any = "a-b,b-c", items: Any = "", capacity: int = 2) -> Puzzle:
    """A ferryman, and items that may not be left together without him."""
    pairs = [_edge(edge) for edge in _split("edges", edges)]
    names = [name for pair in pairs for name in pair]
    names += [str(item).strip() for item in _split("items", items)]
    return Puzzle(
        ["ferryman", *dict.fromkeys(names)],
        Boat(capacity, rowers="ferryman"),
        [Apart(one, other, unless="ferryman") for one, other in pairs],
    )


@entry
def missionaries(
    missionaries: int = 3,
    cannibals: int = 3,
    capacity: int = 2,
    margin: int = 0,
    island: str = "none",
    scope: Any = EVERYWHERE,
) -> Puzzle:
    """Missionaries must never be outnumbered by cannibals."""
    sides = {
        "missionary": whole(0, MOST_OF_A_KIND)("missionaries", missionaries),
        "cannibal": whole(0, MOST_OF_A_KIND)("cannibals", cannibals),
    }
    rule = NotOutnumbered("missionary", "cannibal", margin, scope=scope)
    travellers = [Traveller(name, count) for name, count in sides.items() if count]
    return Puzzle(travellers, Boat(capacity), [rule] * all(sides.values()), **_river(island))


@entry
def couples(
    couples: int = 3, capacity: int = 2, island: str = "none", scope: Any = EVERYWHERE
) -> Puzzle:
    """No wife may be with another husband unless her own is there."""
    rule = Apart("wife", "husband", unless="partner", scope=scope)
    pairs = _pairs(couples, {"husband": "H", "wife": "W"})
    return Puzzle(pairs, Boat(capacity), [rule], **_river(island))


@entry
def actors(
    couples: int = 3, capacity: int = 2, island: str = "none", scope: Any = EVERYWHERE
) -> Puzzle:
    """The couples as agents and actors, as language-model benchmarks pose it."""
    rule = Apart("actor", "agent", unless="partner", scope=scope)
    pairs = _pairs(couples, {"agent": "A_", "actor": "a_"})
    return Puzzle(pairs, Boat(capacity), [rule], **_river(island))


@entry
def torch(times: Any = "1,2,5,10", capacity: int = 2) -> Puzzle:
    """A bridge by night with one torch, at the slowest walker's pace."""
    paces = _numbers("times", times)
    walkers = [
        Traveller(name, kind="walker", time=time)
        for name, time in zip(_named(paces), paces, strict=True)
    ]
    story = "It is night. A narrow bridge crosses the river, and there is just one torch."
    return Puzzle(walkers, Boat(capacity), objective="time", story=story)


@entry
def weights(weights: Any = "2,2,1,1", cargo: Any = "", limit: Number = 2) -> Puzzle:
    """Alcuin's heavy family, and a boat that bears only so much."""
    people, parcels = _numbers("weights", weights), _numbers("cargo", cargo)
    if not people:
        raise PuzzleError("weights needs at least one number")
    loads = people + parcels
    travellers = [
        Traveller(name, kind="person" if at < len(people) else "parcel", weight=loads[at])
        for at, name in enumerate(_named(loads))
    ]
    return Puzzle(travellers, Boat(weight_limit=check_number("limit", limit), rowers="person"))


@entry
def family() -> Puzzle:
    """Parents, four children, an officer and a thief: the "Japanese IQ test"."""
    return Puzzle(
        ["father", "mother", "officer", "thief", Traveller("son", 2), Traveller("daughter", 2)],
        Boat(2, rowers=["father", "mother", "officer"]),
        [
            Apart("father", "daughter", unless="mother"),
            Apart("mother", "son", unless="father"),
            Apart("thief", "anyone", unless="officer"),
        ],
    )


@entry
def monkeys() -> Puzzle:
    """Three humans and three monkeys, of which only the big one rows."""
    return Puzzle(
        [Traveller("human", 3), "big monkey", Traveller("small monkey", 2)],
        Boat(2, rowers=["human", "big monkey"]),
        [NotOutnumbered("human", ["big monkey", "small monkey"])],
    )


@entry
def soldiers(soldiers: int = 25) -> Puzzle:
    """Two boys ferry a detachment in a boat that bears one soldier."""
    number = whole(1, MOST_OF_A_KIND)("soldiers", soldiers)
    return Puzzle(
        [Traveller("soldier", number, weight=2), Traveller("boy", 2, weight=1, goal="left")],
        Boat(weight_limit=2, goal="left"),
    )


@entry
def axe() -> Puzzle:
    """Dudeney's three smugglers, none trusted alone with more than his share."""
    shares = {"Giles": 800, "Jasper": 500, "Timothy": 300}
    men = [Traveller(name, kind="man", numbers={"share": n}) for name, n in shares.items()]
    sacks = [Traveller(str(n), kind="sack", numbers={"value": n}) for n in shares.values()]
    return Puzzle([*men, *sacks], Boat(2, rowers="man"), [WithinShare("man", lone=True)])


@entry
def barge() -> Puzzle:
    """Each load must weigh nearly the same as the last (Florin Tulba)."""
    weights = {"Pip": 1, "Quill": 2, "Rook": 3, "Slab": 4}
    return Puzzle(
        [Traveller(name, weight=weight) for name, weight in weights.items()],
        Boat(2, weight_step=1),
        story="After a puzzle in Florin Tulba's collection RiverCrossing.",
    )


@entry
def daylight() -> Puzzle:
    """Larks row by day, owls by night, foxes always (Florin Tulba)."""
    return Puzzle(
        [Traveller("fox", 2), Traveller("owl", 2), Traveller("lark", 2)],
        Boat(2),
        [
            Forbid({"fox": 1, "anyone": 2}, scope="boat"),
            Forbid({"owl": 1, "lark": 1}, scope="boat"),
            Forbid({"fox": 0, "lark": 0}, scope="boat", on=[1, 2], every=4),
            Forbid({"fox": 0, "owl": 0}, scope="boat", on=[3, 4], every=4),
        ],
        story="A day lasts two crossings, and so does a night. Larks sleep by night and owls by "
        "day, and no two species share the boat. After a puzzle in Florin Tulba's collection "
        "RiverCrossing.",
    )


@entry
def oars() -> Puzzle:
    """The missionaries, with one oar on each bank (John McCarthy)."""
    people = [Traveller(name, 3, kind="person") for name in ("missionary", "cannibal")]
    starts = {"ash oar": "left", "elm oar": "right"}
    oars = [Traveller(name, kind="oar", start=at, goal="anywhere") for name, at in starts.items()]
    return Puzzle(
        [*people, *oars],
        Boat(rowers="person"),
        [
            NotOutnumbered("missionary", "cannibal"),
            Forbid({"oar": 0}, scope="boat"),
            Forbid({"person": 2, "oar": 1}, scope="boat"),
            Forbid({"person": "3.."}, scope="boat"),
        ],
        story="Everyone aboard needs an oar. After John McCarthy's paper Elaboration Tolerance.",
    )


@entry
def pipers() -> Puzzle:
    """The far bank may never hold three of a trade (problems.ru 65625)."""
    trades = ("piper", "drummer")
    return Puzzle(
        [Traveller(trade, 5) for trade in trades],
        Boat(2),
        [Forbid({trade: 3}, at="right", scope="banks") for trade in trades],
        story="After problem 65625 in the olympiad archive problems.ru.",
    )


@entry
def hardest(size: int = 6) -> Puzzle:
    """The longest plan known for two seats and rules "X not with Y unless Z"."""
    rowers, rules = HARDEST[whole(4, 9)("size", size)]
    names = ["Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gita", "Hugo", "Iris"][:size]
    apart = [Apart(*(names[ord(letter) - ord("A")] for letter in rule)) for rule in rules.split()]
    return Puzzle(names, Boat(2, rowers=names[:rowers]), apart)


def _river(island: str) -> dict[str, Any]:
    check_choice("island", island, ISLANDS)
    places = ("left", "right") if island == "none" else ("left", "island", "right")
    return {"places": places, "routes": ISLANDS[island]}


def _pairs(number: int, prefixes: dict[str, str]) -> list[Traveller]:
    numbers = range(1, whole(1, MOST_NAMES // 2)("couples", number) + 1)
    (first, his), (second, her) = prefixes.items()
    return [Traveller(f"{his}{n}", kind=first) for n in numbers] + [
        Traveller(f"{her}{n}", kind=second, partner=f"{his}{n}") for n in numbers
    ]


def _split(key: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, str):
        parts = re.split(r"[,;]", value.strip("[]() "))
        return tuple(part.strip() for part in parts if part.strip())
    return (value,) if isinstance(value, int | float) else check_list(key, value)


def _edge(edge: Any) -> tuple[str, str]:
    ends = edge.split("-") if isinstance(edge, str) else check_list("an edge", edge)
    names = [str(end).strip() for end in ends]
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        raise PuzzleError(f"edges: {brief(edge)} must join two different items, as in a-b")
    return names[0], names[1]


def _numbers(key: str, value: Any) -> list[Number]:
    parts = _split(key, ",".join(value.split()) if isinstance(value, str) else value)
    return [check_number(key, _number(part)) for part in parts]


def _number(value: Any) -> Any:
    """Text as the number that it spells. Anything else is left for a check to refuse."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,30}(\.\d+)?\s*", value):
        return float(value) if "." in value else int(value)
    return value


def _named(numbers: Iterable[Number]) -> list[str]:
    """``1, 4, 4`` are named ``1, 4a, 4b``."""
    times, seen, names = Counter(numbers), Counter[Number](), []
    for number in numbers:
        seen[number] += 1
        suffix, rest = "", seen[number] if times[number] > 1 else 0
        while rest:
            rest, letter = divmod(rest - 1, 26)
            suffix = chr(ord("a") + letter) + suffix
        names.append(f"{number}{suffix}")
    return names


COMMON = ("capacity", "limit", "deadline", "scope")
"""Parameters that every puzzle takes, files too. ``limit`` is every boat's weight limit."""
LISTS = ("edges", "items", "times", "weights", "cargo", "scope")
"""Parameters whose one value may hold commas."""


def defaults(name: str) -> dict[str, Any]:
    """A catalog entry's own parameters."""
    return {key: p.default for key, p in inspect.signature(CATALOG[name]).parameters.items()}


def load(source: Source = "catalog:farmer", /, **params: Any) -> Puzzle:
    """A puzzle from the catalog, a file, a binary stream or a dict. Values may be given as text."""
    puzzle = next(puzzles := load_all(source, **params))
    if next(puzzles, None):
        raise PuzzleError(
            f"{_label(source)}: it holds several puzzles; give one line of it, "
            "or give all to `grade`, `river solve` or load_all()"
        )
    return puzzle


def load_all(source: Source, /, **params: Any) -> Iterator[Puzzle]:
    """Every puzzle of a source that ``load`` takes, such as the lines from ``river generate``."""
    params = {key: value if key in LISTS else _number(value) for key, value in params.items()}
    name = _catalog_name(source)
    own = defaults(name) if name else {}
    with located(name or _label(source)):
        for key in params:
            check_choice("parameter", key, [*own, *COMMON])
        puzzles: Iterable[Puzzle]
        if name:
            puzzle = CATALOG[name](**{key: params[key] for key in params if key in own})
            puzzles = [replace(puzzle, name=name)]
        elif isinstance(source, Puzzle):
            puzzles = [source]
        elif isinstance(source, dict):
            puzzles = [from_data(source)]
        elif isinstance(source, str | os.PathLike):
            puzzles = from_text(_read(Path(source)), Path(source).stem)
        else:
            puzzles = from_text(_read(source), "puzzle")
        for puzzle in puzzles:
            yield _adjusted(puzzle, {key: params[key] for key in params if key not in own})


def _read(source: Path | BinaryIO) -> str:
    try:
        opened = source.expanduser().open("rb") if isinstance(source, Path) else nullcontext(source)
        with opened as file:
            return read_text(file, PuzzleError, MOST_BYTES)
    except PuzzleError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise PuzzleError(f"cannot read it: {getattr(error, 'strerror', error)}") from None


def _catalog_name(source: Source) -> str | None:
    """The catalog's puzzle that is meant, or None if the source is to be read."""
    if not isinstance(source, str):
        return None
    name, is_file = source.removeprefix("catalog:"), os.path.isfile(source)  # noqa: PTH113 (never raises)
    if source in CATALOG and is_file:
        raise PuzzleError(
            f"{name!r} is both a file here and a puzzle of the catalog; "
            f"write ./{name} for the file, or catalog:{name} for the catalog's"
        )
    if name == source and (is_file or not re.fullmatch(r"[\w -]*", name)):
        return None
    check_choice("puzzle", name, CATALOG)
    return name


def _label(source: object) -> str:
    """What a message calls a source."""
    if isinstance(source, str | os.PathLike):
        return str(source)
    if isinstance(source, dict | Puzzle):
        return "the puzzle"
    if isinstance(source, BufferedIOBase):
        return str(getattr(source, "name", "the stream"))
    raise PuzzleError(
        f"expected a catalog name, a path, a dict or a binary stream, not {brief(source)}"
    )


def _adjusted(puzzle: Puzzle, params: Mapping[str, Any]) -> Puzzle:
    """A puzzle with some of the common parameters changed."""
    if not params:
        return puzzle
    boat_keys = {"capacity": "capacity", "limit": "weight_limit"}
    puzzle = puzzle.with_boats(
        **{boat_keys[key]: params[key] for key in params if key in boat_keys}
    )
    rules = puzzle.rules
    if "scope" in params:
        scope = check_scope("scope", params["scope"])
        rules = tuple(r if isinstance(r, Forbid) else replace(r, scope=scope) for r in rules)
    return replace(puzzle, rules=rules, deadline=params.get("deadline", puzzle.deadline))
