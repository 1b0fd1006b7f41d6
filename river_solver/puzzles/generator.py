"""Fresh puzzles with proved answers, for testing people and language models."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from river_solver.errors import PuzzleError
from river_solver.grading.check import verify
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start
from river_solver.model.values import check_number, exact, whole
from river_solver.search.limits import log
from river_solver.search.solver import Solution, solve

from .families import FAMILIAR_NAMES, FAMILIES, USUAL_SIZE, check_settings, is_long_enough
from .files import from_data, to_data

VERSION = 1
ATTEMPTS = 3000
FUSSY_ATTEMPTS = 20  # for so long, the same puzzle under other names does not count as fresh

INSTRUCTION = (
    "Answer with one trip a line, naming everyone aboard with commas between. "
    'If there is no solution, answer "impossible". '
    "If you write anything else, put your answer between <answer> and </answer>. "
    "Only the last such block counts, and it must hold one answer and no other words."
)


def generate(
    count: int,
    seed: int = 0,
    *,
    size: int = USUAL_SIZE,
    families: str | Sequence[str] = (),
    unsolvable: float = 0,
) -> Iterator[dict[str, Any]]:
    """Different puzzles of ``size`` travellers, each a record ready for ``json.dumps``.

    ``unsolvable`` is the share that have no solution. The same arguments give the same puzzles,
    and a larger count only adds to them.
    """
    whole(0, 1_000_000)("count", count)
    whole(0, 2**64)("seed", seed)
    chosen = check_settings(size, families, unsolvable)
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
        puzzle = FAMILIES[family](random, size, FAMILIAR_NAMES)
        if check_start(puzzle):
            continue
        text = str(puzzle)
        marks = {hash(text), hash(_nameless(puzzle, text))}
        if hash(text) in seen or (marks & seen and attempt < FUSSY_ATTEMPTS):
            continue
        solution = solve(puzzle)
        if is_long_enough(solution) if solvable else solution.plan is None:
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
