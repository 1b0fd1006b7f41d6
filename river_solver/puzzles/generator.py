"""Sets of puzzles for people, with familiar names and proved answers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from river_solver.errors import PuzzleError
from river_solver.model.values import check_flag, exact, whole
from river_solver.search.limits import log
from solver_common.tasks import Difficulty, span

from .climbing import Climber, Found, Request, request_of, span_words
from .families import FAMILIAR_NAMES, LARGEST, SMALLEST, USUAL_SIZE
from .files import to_data

VERSION = 1
HOW_TO_ANSWER = (
    "Write each trip on its own line. Name everyone who crosses, with commas between. "
    'If it cannot be done, write "impossible".'
)
WHERE_TO_ANSWER = (
    "If you write anything else, put your answer between <answer> and </answer>. "
    "Only the last such block counts, and it must hold one answer and no other words."
)


def generate(
    count: int,
    seed: int = 0,
    *,
    size: Difficulty = USUAL_SIZE,
    families: str | Sequence[str] = (),
    unsolvable: float = 0,
    crossings: Difficulty | None = None,
    unique: bool = False,
    rising: bool = False,
) -> Iterator[dict[str, Any]]:
    """Puzzles that differ by more than names, each a record ready for ``json.dumps``.

    The same arguments give the same puzzles. Unless they rise, a larger count only adds to them.
    If the search finds too few, PuzzleError follows those that it found.

    Args:
        size: the number of travellers, or a range such as ``"4-6"``.
        unsolvable: the share that have no solution.
        crossings: the length of a best plan, or a range. By default it grows with the size.
        unique: one best plan, counting it and its reverse as one, and not telling
            interchangeable travellers apart.
        rising: spread the puzzles over the sizes and lengths, and put the shortest first.
    """
    whole(0, 1_000_000)("count", count)
    whole(0, 2**64)("seed", seed)
    sizes = span("size", size, SMALLEST, LARGEST, PuzzleError)
    request = request_of(families, unsolvable, crossings, unique)
    for each in sizes:
        request.lengths(each)  # refuses at once what cannot be
    name = f"p{seed}-n{span_words(sizes, 'to')}"
    found = _puzzles(request, sizes, name, count, check_flag("rising", rising))
    ordered = _shortest_first(found) if rising else found
    return (_record(f"{name}-{number}", each) for number, each in enumerate(ordered, 1))


def _puzzles(
    request: Request, sizes: range, name: str, count: int, rising: bool
) -> Iterator[Found]:
    seen: set[str] = set()
    for index in range(count):
        log.info("found %s of %s", f"{index:,}", f"{count:,}")
        size, aim = sizes[index % len(sizes)], 0
        if rising:
            size = sizes[index * len(sizes) // count]
            lengths = request.lengths(size)
            aim = lengths[index * len(lengths) // count]
        climber = Climber(request, size, Random(f"{name}-{index}"), FAMILIAR_NAMES, aim)
        solvable = is_solvable(name, index, request.unsolvable)
        found = climber.find(solvable, lambda form: form not in seen)
        seen.add(found.form)
        yield found


def _shortest_first(puzzles: Iterator[Found]) -> Iterator[Found]:
    """An unsolvable puzzle keeps its place, as it has no length. All that were found come out,
    even if the search fails or is stopped."""
    found: list[Found] = []
    try:
        found.extend(puzzles)
    finally:
        solved = [each for each in found if each.solution.plan]
        ordered = iter(sorted(solved, key=lambda each: each.solution.crossings or 0))
        yield from (next(ordered) if each.solution.plan else each for each in found)


def is_solvable(name: str, index: int, unsolvable: float) -> bool:
    """Each run of at most ten puzzles has its share of unsolvable ones, in shuffled places."""
    share = exact(unsolvable)
    length = min(share.denominator, 10)
    run, place = divmod(index, length)
    turn = Random(f"{name}-run{run}").sample(range(length), length)[place]
    return turn >= math.ceil((run + 1) * length * share) - math.ceil(run * length * share)


def _record(name: str, found: Found) -> dict[str, Any]:
    puzzle = replace(found.solution.puzzle, name=name)
    return {
        "version": VERSION,
        "id": name,
        "family": found.family,
        "text": f"{puzzle}\n{HOW_TO_ANSWER} {WHERE_TO_ANSWER}",
        "definition": to_data(puzzle),
        "answer": found.solution.to_dict(),
    }
