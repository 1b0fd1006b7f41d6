"""Fresh puzzles with proved answers, for testing people and language models."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from river_solver.errors import (
    PuzzleError,
    check_choice,
    check_names,
    check_number,
    check_whole,
    exact,
)
from river_solver.grading.check import verify
from river_solver.model.plans import check_start
from river_solver.model.puzzle import Boat, Puzzle, Traveller
from river_solver.model.rules import Apart, NotOutnumbered
from river_solver.search.limits import log
from river_solver.search.solver import Solution, solve

from .files import from_data, to_data

VERSION = 1
SMALLEST, LARGEST = 4, 12
ATTEMPTS = 3000
FUSSY_ATTEMPTS = 20  # for so long, the same puzzle under other names does not count as fresh

PEOPLE = (
    "Ada Ben Cleo Dev Esme Finn Gita Hugo Iris Jon Kai Lena Milo Nia Omar Pia Rosa Sam Tara Uma"
)
ANIMALS = "ape badger camel dog eagle ferret goat heron ibex jackal koala lynx mule newt otter pig"
ROLES = "knight bandit guard smuggler sailor pirate ranger poacher monk raider tailor outlaw"
KEEPERS = "keeper ranger warden shepherd vet trainer"
INSTRUCTION = (
    "Answer with one trip a line, naming everyone aboard with commas between. "
    'If there is no solution, answer "impossible".'
)


def _conflicts(random: Random, size: int) -> Puzzle:
    keeper, items = random.choice(KEEPERS.split()), random.sample(ANIMALS.split(), size - 1)
    pairs = random.sample(list(combinations(items, 2)), random.randint(size // 2, size - 1))
    boat = Boat(random.randint(2, max(2, size // 2 + 1)), rowers=keeper)
    return Puzzle([keeper, *items], boat, [Apart(*pair, unless=keeper) for pair in pairs])


def _outnumbered(random: Random, size: int) -> Puzzle:
    few, many = random.sample(ROLES.split(), 2)
    threats = random.randint(max(1, size // 2 - 1), size // 2)
    boat = Boat(
        random.randint(2, max(2, size // 3 + 1)), rowers=random.choice(["anyone", few, many])
    )
    travellers = [Traveller(few, size - threats), Traveller(many, threats)]
    return Puzzle(travellers, boat, [NotOutnumbered(few, many)])


def _couples(random: Random, size: int) -> Puzzle:
    names, pairs = random.sample(PEOPLE.split(), size), size // 2
    travellers = [Traveller(name, kind="agent") for name in names[:pairs]]
    travellers += [
        Traveller(names[pairs + n], kind="actor", partner=names[n]) for n in range(pairs)
    ]
    travellers += map(Traveller, names[2 * pairs :])
    rowers = random.choice([["anyone"], random.sample(names, random.randint(2, size - 1))])
    boat = Boat(random.randint(2, max(2, size // 3 + 1)), rowers=rowers)
    return Puzzle(travellers, boat, [Apart("actor", "agent", unless="partner")])


def _guardians(random: Random, size: int) -> Puzzle:
    names = random.sample(PEOPLE.split(), size)
    rules = [Apart(*random.sample(names, 3)) for _ in range(random.randint(size // 2, size))]
    rowers = random.sample(names, random.randint(2, size // 2 + 1))
    return Puzzle(names, Boat(2 if size < 8 else random.randint(2, 3), rowers=rowers), rules)


def _torch(random: Random, size: int) -> Puzzle:
    names, times = random.sample(PEOPLE.split(), size), random.sample(range(1, 5 * size), size)
    walkers = [Traveller(name, time=time) for name, time in zip(names, times, strict=True)]
    puzzle = Puzzle(walkers, Boat(2 if size < 7 else random.randint(2, 3)), objective="time")
    best = solve(puzzle).cost
    assert best is not None
    return replace(puzzle, deadline=best + random.randint(-2, 3))


def _weights(random: Random, size: int) -> Puzzle:
    names = random.sample(PEOPLE.split(), size)
    weights = [random.randrange(25, 100, 5) for _ in names]
    people = [Traveller(name, weight=weight) for name, weight in zip(names, weights, strict=True)]
    rowers = random.choice([["anyone"], random.sample(names, random.randint(2, size - 1))])
    return Puzzle(
        people, Boat(weight_limit=max(weights) + random.randrange(0, 40, 5), rowers=rowers)
    )


FAMILIES: dict[str, Callable[[Random, int], Puzzle]] = {
    build.__name__[1:]: build
    for build in (_conflicts, _outnumbered, _couples, _guardians, _torch, _weights)
}


def generate(
    count: int,
    seed: int = 0,
    *,
    size: int = 6,
    families: str | Sequence[str] = (),
    unsolvable: float = 0,
) -> Iterator[dict[str, Any]]:
    """Different puzzles of ``size`` travellers, each a record ready for ``json.dumps``.

    ``unsolvable`` is the share that have no solution. The same arguments give the same puzzles,
    and a larger count only adds to them.
    """
    check_whole("count", count, 0, 1_000_000)
    check_whole("seed", seed, 0, 2**64)
    check_whole("size", size, SMALLEST, LARGEST)
    if check_number("unsolvable", unsolvable) > 1:
        raise PuzzleError(f"unsolvable is a share from 0 to 1, not {unsolvable}")
    chosen = check_names("family", families) or tuple(FAMILIES)
    for family in chosen:
        check_choice("family", family, FAMILIES)
    return _records(count, seed, size, chosen, unsolvable)


def _records(
    count: int, seed: int, size: int, families: Sequence[str], unsolvable: float
) -> Iterator[dict[str, Any]]:
    seen: set[int] = set()
    share = exact(check_number("unsolvable", unsolvable))
    for index in range(count):
        log.info("generated %s of %s", f"{index:,}", f"{count:,}")
        random = Random(f"{seed}/{size}/{index}")
        solvable = math.ceil((index + 1) * share) == math.ceil(index * share)
        family, solution = _fresh(random, size, families, seen, solvable)
        name = f"s{seed}-n{size}-{index + 1}"
        definition = to_data(replace(solution.puzzle, name=name))
        # Grade the answer against the definition as a reader of the file will see it.
        puzzle = from_data(json.loads(json.dumps(definition)))
        if verify(puzzle, solution).verdict != "optimal":
            raise AssertionError(f"the answer to {name} does not pass its own check")
        yield {
            "version": VERSION,
            "id": name,
            "family": family,
            "text": f"{puzzle}\n{INSTRUCTION}",
            "definition": definition,
            "answer": solution.to_dict(),
        }


def _fresh(
    random: Random, size: int, families: Sequence[str], seen: set[int], solvable: bool
) -> tuple[str, Solution]:
    for attempt in range(ATTEMPTS):
        if attempt % (2 * FUSSY_ATTEMPTS) == 0:  # some families have no such puzzle at some sizes
            family = random.choice(families)
        puzzle = FAMILIES[family](random, size)
        if check_start(puzzle):
            continue
        text = str(puzzle)
        marks = {hash(text), hash(_nameless(puzzle, text))}
        if hash(text) in seen or (marks & seen and attempt < FUSSY_ATTEMPTS):
            continue
        solution = solve(puzzle)
        if (solution.crossings or 0) >= 5 if solvable else solution.plan is None:
            seen |= marks
            return family, solution
    raise PuzzleError(
        f"found no further {'solvable' if solvable else 'unsolvable'} puzzle of size {size} "
        f"in {', '.join(families)}; ask for fewer, or for another size or family"
    )


def _nameless(puzzle: Puzzle, text: str) -> str:
    for number, name in enumerate(puzzle.by_name):
        text = text.replace(name, f"#{number}")
    return text
