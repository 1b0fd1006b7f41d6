"""Reading a plan, however it was written.

    H F W H C F H        HFWHCFH              1. farmer, hen ->      [["A_1", "a_1"], ["A_1"]]
    CC> <C CC>           +{1,21} -{1}         W1 W2 -> island        The farmer returns alone.

Text is cut into lines, a line into trips, and a trip is read as names and a heading.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from river_solver.errors import brief
from river_solver.model.plans import Trip
from river_solver.model.puzzle import Puzzle
from solver_common.words import plural

from .cutting import Tokens, cut
from .lexer import Lexer, Token, UnreadableError

MOST_CHARACTERS = 1_000_000
MOST_TRIPS = 20_000
MOST_RIDERS = 2_000_000  # over a whole plan

IMPOSSIBLE = re.compile(
    r"""\W*(?:(?:this|the|that|it|there)\b(?:'s|\ puzzle|\ problem|\ one)?\ *(?:is|has|are)?\ *)?
    (?:impossible|unsolvable|insoluble|infeasible|not\ (?:possible|solvable)
      |no\ (?:valid\ |possible\ )?(?:solutions?|plans?)|can(?:not|'t)\ be\ (?:solved|done))
    (?:\ (?:exists?|is\ possible|to\ solve))?\W*""",
    re.IGNORECASE | re.VERBOSE,
)
LABEL = re.compile(r"\b(?:moves|plan|answer|solution|steps|trips)\** ?[:=](?!>)\**", re.IGNORECASE)


class Step(NamedTuple):
    """A trip as it was written. What was not said is None."""

    load: tuple[str, ...]
    origin: str | None = None
    landing: str | None = None


def read_plan(puzzle: Puzzle, plan: object) -> list[Step] | None:
    """The steps of a plan, or None if it says that there is no solution."""
    lexer = Lexer(puzzle)
    if isinstance(plan, str):
        if len(plan) > MOST_CHARACTERS:
            raise UnreadableError(f"the plan is longer than {MOST_CHARACTERS:,} characters")
        plan = _unwrapped(plan)
    if isinstance(plan, Mapping):
        if plan.get("status") == "unsolvable":
            return None
        if not (keys := [key for key in ("plan", "moves") if key in plan]):
            raise UnreadableError("the object has no key 'plan'")
        plan = plan[keys[0]]
    if isinstance(plan, str):
        if len(plan) < 200 and IMPOSSIBLE.fullmatch(" ".join(plan.split())):
            return None
        items: Sequence[Any] = cut(lexer, plan)
    elif isinstance(plan, Sequence):
        items = plan
    else:
        raise UnreadableError(f"a plan is text or a list of loads, not {brief(plan)}")
    if len(items) > MOST_TRIPS:
        raise UnreadableError(f"the plan is longer than {MOST_TRIPS:,} trips")
    steps, riders = [], 0
    for number, item in enumerate(items, 1):
        try:
            steps.append(_step(lexer, item) if isinstance(plan, str) else _listed(lexer, item))
        except UnreadableError as error:
            raise UnreadableError(str(error), number) from None
        if (riders := riders + len(steps[-1].load)) > MOST_RIDERS:
            raise UnreadableError(f"the plan names more than {MOST_RIDERS:,} riders", number)
    return steps


def _unwrapped(text: str) -> object:
    """The plan inside an answer: past its last label, out of its fences, and parsed if JSON."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if (data := _json(text)) is not None:
        return data
    if drawn := _drawn(text):
        return drawn
    if "<answer>" in text:
        text = text.rpartition("<answer>")[2].partition("</answer>")[0]
    if len(fenced := re.split(r"```(?:[a-z]+\n)?", text)) > 2:
        text = fenced[-2]
    *labels, text = LABEL.split(text)
    text = re.sub(r"(?m)(?:^|(?<=\s))(?:#(?!\d)|//).*", "", text).strip()
    if (data := _json(text, words_follow=bool(labels))) is not None:
        return data
    if re.match(r'\[?\s*\{\s*"\w+"\s*:', text):
        raise UnreadableError("this looks like JSON, but is not valid JSON")
    return text


def _json(text: str, *, words_follow: bool = False) -> object:
    with suppress(ValueError, RecursionError):
        data, end = json.JSONDecoder().raw_decode(text := text.strip())
        nested = isinstance(data, list) and data and isinstance(data[0], list | dict)
        if isinstance(data, list | dict) and (end == len(text) or (words_follow and nested)):
            return data
    return None


def _drawn(text: str) -> str | None:
    """The boat's column of a plan as ``solve`` draws it."""
    rows = [[cell.strip() for cell in line.split("|")] for line in text.split("\n")]
    rows = [row for row in rows if len(row) > 2]
    if re.match(r".{1,200}: unsolvable, proved\.", text):
        return "impossible"
    if rows and rows[0][1] == "boat":
        return "\n".join(row[1] for row in rows[1:]).strip() or "[]"
    return None


def _listed(lexer: Lexer, item: object) -> Step:
    """One entry of a list: a Trip, an object with a load, a list of names, or text."""
    if isinstance(item, Trip):
        item = item.to_dict()
    if isinstance(item, Mapping):
        if "load" not in item:
            raise UnreadableError("a trip needs the key 'load'")
        ends = [_place(lexer, item[key]) if key in item else None for key in ("from", "to")]
        return Step(_listed(lexer, _entries(item["load"])).load, *ends)
    tokens: Tokens = []
    for entry in _entries(item):
        if isinstance(entry, bool) or not isinstance(entry, str | int | float):
            raise UnreadableError(f"expected a name, not {brief(entry)}")
        text = entry if isinstance(entry, str) else brief(entry)
        tokens += [Token("name", text)] if text in lexer.puzzle.by_name else lexer.tokens(text)
    return _step(lexer, tokens)


def _entries(item: object) -> list[object]:
    return list(item) if isinstance(item, list | tuple | set | frozenset) else [item]


def _place(lexer: Lexer, word: object) -> str:
    if isinstance(word, str) and len(found := lexer.places.find(word)) == 1:
        return found[0]
    raise UnreadableError(
        f"unknown place {brief(word)}; choose from {', '.join(lexer.places.names)}"
    )


def _step(lexer: Lexer, tokens: Tokens) -> Step:
    kinds = [token.kind for token in tokens]
    if "bad" in kinds:
        raise UnreadableError(tokens[kinds.index("bad")].text)
    if kinds.count("open") != kinds.count("close"):
        raise UnreadableError("a bracket is left open")
    outside = (
        kinds[: kinds.index("open")] + kinds[kinds.index("close") :] if "open" in kinds else []
    )
    two_groups = "name" in outside and outside.count("name") < kinds.count("name")
    if two_groups or kinds.count("verb") > 1 or kinds.count("arrow") > 1:
        raise UnreadableError("this seems to be more than one trip; put each on a line of its own")
    return Step(_load(lexer.puzzle, tokens), *_heading(lexer.puzzle, tokens))


def _load(puzzle: Puzzle, tokens: Tokens) -> tuple[str, ...]:
    riders = [token for token in tokens if token.kind in ("name", "number")]
    all_counts = len(riders) == len(puzzle.travellers) and all(t.kind == "number" for t in riders)
    if all_counts and puzzle.size > len(riders):  # (1, 1): so many of each kind, in order
        pairs = zip(riders, puzzle.by_name, strict=True)
        riders = [token for count, name in pairs for token in (count, Token("name", name))]
    load: list[str] = []
    for before, token in pairwise([Token("", ""), *riders, Token("end", "")]):
        if token.plural and before.kind != "number":
            raise UnreadableError(f"say how many {plural(token.text)} cross")
        if token.kind == "name":
            load += [token.text] * (int(before.text) if before.kind == "number" else 1)
        elif before.kind == "number":
            raise UnreadableError(f"the number {before.text} is not followed by a name")
        if len(load) > MOST_RIDERS:
            raise UnreadableError(f"the trip names more than {MOST_RIDERS:,} riders")
    return tuple(load)


def _heading(puzzle: Puzzle, tokens: Tokens) -> tuple[str | None, str | None]:
    """The origin and the landing, as far as the trip gives them."""
    marks = [t for t in tokens if t.kind in ("place", "arrow", "to", "from")]
    ends: dict[str, list[str]] = {"from": [], "to": []}
    places = [at for at, token in enumerate(marks) if token.kind == "place"]
    for at in places:
        before, after = marks[at - 1] if at else None, marks[at + 1 : at + 2]
        if before and before.kind in ("from", "to"):
            end = before.kind
        elif before and before.kind == "arrow":
            end = "to" if before.text == ">" or len(places) == 1 else "from"
        elif after and after[0].kind == "arrow":
            end = "from" if after[0].text == ">" else "to"
        else:
            end = "from" if at == places[0] and len(places) == 2 else "to"
        ends[end].append(marks[at].text)
    if len(ends["from"]) > 1 or len(ends["to"]) > 1:
        raise UnreadableError("a trip has one origin and one landing")
    origin, landing = (next(iter(ends[end]), None) for end in ("from", "to"))
    ways = {t.text for t in tokens if t.kind in ("arrow", "way", "verb") and t.text}
    if not places and len(puzzle.places) == 2 and ways:
        if len(ways) > 1:
            raise UnreadableError("the trip points both ways")
        origin, landing = puzzle.places[:: 1 if ways == {">"} else -1]
    return origin, landing
