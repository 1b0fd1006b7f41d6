"""Searches for exceptions to "under 60 moves". Each is seeded, and saves as it goes.

uv run python benchmarks/hunt.py longest
uv run python benchmarks/hunt.py tight
uv run python benchmarks/hunt.py locked
"""

import json
import math
import random
from collections import Counter
from pathlib import Path
from statistics import fmean

import click
from figures import RESULTS, say

from dozen_solver import Board, Solution, is_solvable, solve
from dozen_solver.rings import tightest_ring
from solver_common.files import write_atomically

LOCKED = Path(__file__).parents[1] / "tests" / "dozen" / "data" / "locked.jsonl"
HEAT = 1.5
"""About how many moves a step of the climb may lose at first. It falls to 0."""


def random_tight_board(rng: random.Random) -> Board:
    """Plant one to three rings with little slack among cells that are often near the limits."""
    while True:
        share = rng.random()
        cells = [
            near_a_limit(rng) if rng.random() < share else rng.randint(1, 99) for _ in range(25)
        ]
        for _ in range(rng.randint(1, 3)):
            size = rng.randint(3, 5)
            rows, columns = rng.sample(range(5), size), rng.sample(range(5), size)
            gaps = Counter(rng.choices(range(2 * size), k=rng.randint(2, size - 1)))
            for k, column in enumerate(columns):
                cells[5 * rows[k - 1] + column] = 99 - gaps[2 * k]
                cells[5 * rows[k] + column] = 1 + gaps[2 * k + 1]
        if (ring := tightest_ring(board := Board(cells))) and not ring.is_dead:
            return board


def near_a_limit(rng: random.Random) -> int:
    edge = min(int(rng.expovariate(rng.choice((1.0, 0.3, 0.05)))), 48)
    return rng.choice((1 + edge, 99 - edge))


def mutated(board: Board, rng: random.Random) -> Board:
    cells = list(board.cells)
    for at in rng.sample(range(25), rng.choice((1, 1, 2))):
        cells[at] = near_a_limit(rng)
    return Board(cells)


def height(board: Board, needed: float) -> float:
    """A board's length, if it is long at both widths: one beam's bad luck does not count.

    A board with no verdict is the best find of all, and a dead one is the worst.
    """
    if is_solvable(board) is False:
        return -math.inf
    length = math.inf
    for width in (8, 128):
        length = min(length, solve(board, width=width, method="beam", threads=1).length or math.inf)
        if length < needed:
            break
    return length


def climb(steps: int, rng: random.Random) -> tuple[float, Board]:
    """The highest board that simulated annealing reaches from a random tight one."""
    board = random_tight_board(rng)
    best = now, _ = height(board, 0), board
    for step in range(steps):
        needed = now - HEAT * (1 - step / steps) * rng.expovariate(1)
        other = mutated(board, rng)
        if (found := height(other, needed)) >= needed:
            board, now = other, found
            best = max(best, (now, board), key=lambda pair: pair[0])
    return best


def save(result: object, path: Path) -> None:
    write_atomically(path, (json.dumps(result) + "\n").encode())


def summary(solution: Solution) -> dict[str, object]:
    fields = solution.to_dict() | {"board": str(solution.board)}
    return {name: value for name, value in fields.items() if name not in ("nodes", "seconds")}


@click.group(help=__doc__, context_settings={"show_default": True})
def main() -> None:
    pass


@main.command()
@click.option("--climbs", default=8)
@click.option("--steps", default=1_000, help="For each climb.")
@click.option("--seed", default=0)
@click.option("--out", default=RESULTS / "hunt-longest.json", type=Path)
def longest(climbs: int, steps: int, seed: int, out: Path) -> None:
    """Climb towards long solutions, and solve each climb's best on the default budget."""
    judged = []
    for number in range(climbs):
        length, board = climb(steps, random.Random(f"{seed}/{number}"))
        solution = solve(board, threads=1)
        say(f"{board}: {length} moves in the climb. {solution}")
        judged.append(summary(solution))
        judged.sort(key=lambda found: -(found["length"] or math.inf))
        save({"steps": steps, "seed": seed, "judged": judged}, out)
    print(json.dumps(judged[0]))


@main.command()
@click.option("--count", default=20_000)
@click.option("--seed", default=0)
@click.option("--out", default=RESULTS / "hunt-tight.json", type=Path)
def tight(count: int, seed: int, out: Path) -> None:
    """Ask whether random tight boards can be solved, and keep any that gets no verdict."""
    rng, unknown = random.Random(seed), []
    result = {"seed": seed, "solvable": 0, "unsolvable": 0, "unknown": unknown}
    for done in range(1, count + 1):
        verdict = is_solvable(board := random_tight_board(rng))
        if verdict is None:
            unknown.append(str(board))
        else:
            result["solvable" if verdict else "unsolvable"] += 1
        if done % 1_000 == 0 or done == count:
            say(f"{done:,} of {count:,} boards, {len(unknown)} unknown")
            save(result, out)
    print(json.dumps(result))


@main.command()
def locked() -> None:
    """Solve the tests' nearly locked boards on the default budget and one thread."""
    records = [json.loads(line) for line in LOCKED.read_text("utf-8").splitlines()]
    found = [solve(record["board"], threads=1) for record in records]
    lengths = [solution.length for solution in found if solution.length]
    result = {**Counter(solution.status for solution in found), "longest": max(lengths)}
    known = [record["at_most"] for record in records if record["verdict"] == "solvable"]
    print(json.dumps({**result, "mean": fmean(lengths), "mean_known": fmean(known)}))


if __name__ == "__main__":
    main()
