"""Local searches for exceptions to "under 60 moves". Each is seeded, and saves as it goes.

uv run python benchmarks/hunt.py longest
uv run python benchmarks/hunt.py dead
"""

from __future__ import annotations

import json
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path

import click
import numpy as np
from figures import RESULTS, say

from dozen_solver import Board, Solution, deal, solve
from dozen_solver.deals import is_classic
from dozen_solver.proofs.block_states import BlockStates, Outcome
from solver_common.files import write_atomically

LOCKED = Board.parse("2 98 1 97 98 / 98 98 2 97 1 / 2 2 2 98 97 / 97 98 98 1 2 / 1 2 1 98 98")
"""Nearly locked: every line has cells at both ends of the range, and yet no block is dead."""
MOST_STATES = 5_000


def mutated(board: Board, places: Sequence[int], highest: int, rng: random.Random) -> Board:
    """Redraw a cell or two, mostly from near the ends of the range."""
    cells = list(board.cells)
    for at in rng.sample(places, rng.choice((1, 1, 2))):
        edge = min(int(rng.expovariate(rng.choice((1.0, 0.3, 0.05)))), 48)
        cells[at] = rng.choice((1 + edge, highest - edge))
    return Board(cells)


def anneal(
    board: Board,
    change: Callable[[Board], Board],
    score: Callable[[Board, float], float],
    steps: int,
    heat: float,
    rng: random.Random,
) -> Iterator[tuple[float, Board]]:
    """Yield each board that is accepted. ``score`` may give up below its second argument."""
    height = -math.inf
    for step in range(steps):
        needed = height - heat * (1 - step / steps) * rng.expovariate(1)
        other = change(board) if step else board
        if (found := score(other, needed)) >= needed:
            board, height = other, found
            yield height, board


def save(result: object, path: Path) -> None:
    write_atomically(path, (json.dumps(result) + "\n").encode())


def summary(solution: Solution) -> dict[str, object]:
    fields = solution.to_dict() | {"board": str(solution.board)}
    return {name: value for name, value in fields.items() if name not in ("nodes", "seconds")}


@click.group(help=__doc__, context_settings={"show_default": True})
def main() -> None:
    pass


@main.command()
@click.option("--steps", default=2_000)
@click.option("--finalists", default=6)
@click.option("--width", default=200_000, help="The beam that judges the finalists.")
@click.option("--seed", default=0)
@click.option("--out", default=RESULTS / "hunt-longest.json", type=Path)
def longest(steps: int, finalists: int, width: int, seed: int, out: Path) -> None:
    """Climb from a nearly locked board towards boards whose solutions are long."""
    rng, verdicts, undecided = random.Random(seed), Counter[str](), []

    def score(board: Board, needed: float) -> float:
        # Only a board that is long at every width counts: one beam's bad luck does not.
        length = math.inf
        for narrow in (8, 64, 512):
            solution = solve(board, width=narrow, method="beam", threads=1)
            length = min(length, solution.length or math.inf)
            if solution.proof or length < needed:
                break
        status = "solved" if length < math.inf else solution.status
        verdicts[status] += 1
        undecided.extend([board] * (status == "unknown"))
        if verdicts.total() % 200 == 0:
            say(f"{verdicts.total():,} of {steps:,} boards, now at {needed:.0f} moves")
        return length if status == "solved" else -1

    heights: dict[Board, float] = {}
    judged: list[Solution] = []

    def result() -> dict[str, object]:
        ranked = sorted(judged, key=lambda s: -(s.length or math.inf))
        tops = sorted(heights, key=heights.__getitem__, reverse=True)[:finalists]
        return {
            **{"steps": steps, "seed": seed, "width": width, "verdicts": verdicts},
            "first": summary(first),
            "candidates": [str(board) for board in (*tops, *undecided[:finalists])],
            "judged": [summary(solution) for solution in ranked],
        }

    first = solve(LOCKED, width=width, method="beam")
    try:
        for height, board in anneal(
            LOCKED, lambda b: mutated(b, range(25), 99, rng), score, steps, 1.5, rng
        ):
            heights[board] = height
        for text in result()["candidates"]:
            judged.append(solve(text, width=width, method="beam"))
            say(f"{text}: {judged[-1]}")
            save(result(), out)
    finally:
        save(result(), out)
    print(json.dumps(result()["judged"][:1]))


def loosening(board: Board, places: list[int]) -> tuple[float, int]:
    """The moves until a line of the block is loose, and the states met. Infinite if it is dead."""
    states, moves = BlockStates(board, places, MOST_STATES - 1), 0
    while layer := states.waiting:
        if states.expand(layer) != Outcome.PAUSED:
            return moves, states.found
        moves += 1
    return math.inf, states.found


@main.command()
@click.option("--steps", default=20_000, help="For each shape of block.")
@click.option("--seed", default=0)
@click.option("--out", default=RESULTS / "hunt-dead.json", type=Path)
def dead(steps: int, seed: int, out: Path) -> None:
    """Among boards that the 1984 program can deal, climb towards a dead block of each shape.

    A block scores by the moves that it takes to bring the cells of one line within 60 of each
    other, and by how few states it has on the way. Any block of a classic deal could also be its
    top-left corner, so only that is varied.
    """
    rng, shapes = random.Random(seed), []
    for down, across in combinations_with_replacement(range(2, 6), 2):
        grid = np.arange(25).reshape(5, 5)[:down, :across]
        places = grid.ravel().tolist()

        def change(board: Board, places: list[int] = places) -> Board:
            while not is_classic(other := mutated(board, places, 98, rng)):
                pass
            return other

        def score(board: Board, _: float, grid: np.ndarray = grid) -> float:
            moves, states = loosening(board, grid.ravel().tolist())
            block = np.array(board.cells)[grid]
            spreads = np.ptp(block, axis=0).sum() + np.ptp(block, axis=1).sum()
            return min(moves, 1e6) - math.log10(states) / 4 + spreads / 30

        start = deal(1, seed=seed)[0]
        _, board = max(anneal(start, change, score, steps, 0.5, rng), key=lambda pair: pair[0])
        (moves, states), solution = loosening(board, places), solve(board, width=2_000)
        found = {"shape": f"{down}x{across}", "loose_after": None if solution.proof else moves}
        shapes.append(found | {"states": states} | summary(solution))
        save({"steps": steps, "seed": seed, "shapes": shapes}, out)
        print(
            f"{found['shape']}: {moves} moves, {states:,} states. {board}: {solution}", flush=True
        )


if __name__ == "__main__":
    main()
