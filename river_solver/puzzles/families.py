"""The families of random puzzles. A change to any draw here changes what users' seeds give."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import NamedTuple

from river_solver.errors import PuzzleError
from river_solver.model.parts import Boat, Traveller
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart, NotOutnumbered
from river_solver.model.values import check_choice, check_names, check_number, whole
from river_solver.search.solver import Solution, solve

SMALLEST, USUAL_SIZE, LARGEST = 4, 6, 12
FEWEST_CROSSINGS = 5

PEOPLE = (
    "Ada Ben Cleo Dev Esme Finn Gita Hugo Iris Jon Kai Lena Milo Nia Omar Pia Rosa Sam Tara Uma"
)
ANIMALS = "ape badger camel dog eagle ferret goat heron ibex jackal koala lynx mule newt otter pig"
ROLES = "knight bandit guard smuggler sailor pirate ranger poacher monk raider tailor outlaw"
KEEPERS = ("keeper", "ranger", "warden", "shepherd", "vet", "trainer")


class Names(NamedTuple):
    """The names from which a family casts its travellers."""

    people: Sequence[str]
    animals: Sequence[str]
    roles: Sequence[str]


FAMILIAR_NAMES = Names(PEOPLE.split(), ANIMALS.split(), ROLES.split())


def _conflicts(random: Random, size: int, pool: Names) -> Puzzle:
    keeper, items = random.choice(KEEPERS), random.sample(pool.animals, size - 1)
    pairs = random.sample(list(combinations(items, 2)), random.randint(size // 2, size - 1))
    boat = Boat(random.randint(2, max(2, size // 2 + 1)), rowers=keeper)
    return Puzzle([keeper, *items], boat, [Apart(*pair, unless=keeper) for pair in pairs])


def _outnumbered(random: Random, size: int, pool: Names) -> Puzzle:
    few, many = random.sample(pool.roles, 2)
    threats = random.randint(max(1, size // 2 - 1), size // 2)
    boat = Boat(
        random.randint(2, max(2, size // 3 + 1)), rowers=random.choice(["anyone", few, many])
    )
    travellers = [Traveller(few, size - threats), Traveller(many, threats)]
    return Puzzle(travellers, boat, [NotOutnumbered(few, many)])


def _couples(random: Random, size: int, pool: Names) -> Puzzle:
    names, pairs = random.sample(pool.people, size), size // 2
    travellers = [Traveller(name, kind="agent") for name in names[:pairs]]
    travellers += [
        Traveller(names[pairs + n], kind="actor", partner=names[n]) for n in range(pairs)
    ]
    travellers += map(Traveller, names[2 * pairs :])
    rowers = random.choice([["anyone"], random.sample(names, random.randint(2, size - 1))])
    boat = Boat(random.randint(2, max(2, size // 3 + 1)), rowers=rowers)
    return Puzzle(travellers, boat, [Apart("actor", "agent", unless="partner")])


def _guardians(random: Random, size: int, pool: Names) -> Puzzle:
    names = random.sample(pool.people, size)
    rules = [Apart(*random.sample(names, 3)) for _ in range(random.randint(size // 2, size))]
    rowers = random.sample(names, random.randint(2, size // 2 + 1))
    return Puzzle(names, Boat(2 if size < 8 else random.randint(2, 3), rowers=rowers), rules)


def _torch(random: Random, size: int, pool: Names) -> Puzzle:
    names, times = random.sample(pool.people, size), random.sample(range(1, 5 * size), size)
    walkers = [Traveller(name, time=time) for name, time in zip(names, times, strict=True)]
    puzzle = Puzzle(walkers, Boat(2 if size < 7 else random.randint(2, 3)), objective="time")
    best = solve(puzzle).cost
    assert best is not None
    return replace(puzzle, deadline=best + random.randint(-2, 3))


def _weights(random: Random, size: int, pool: Names) -> Puzzle:
    names = random.sample(pool.people, size)
    weights = [random.randrange(25, 100, 5) for _ in names]
    people = [Traveller(name, weight=weight) for name, weight in zip(names, weights, strict=True)]
    rowers = random.choice([["anyone"], random.sample(names, random.randint(2, size - 1))])
    return Puzzle(
        people, Boat(weight_limit=max(weights) + random.randrange(0, 40, 5), rowers=rowers)
    )


FAMILIES: dict[str, Callable[[Random, int, Names], Puzzle]] = {
    build.__name__[1:]: build
    for build in (_conflicts, _outnumbered, _couples, _guardians, _torch, _weights)
}


def check_settings(size: int, families: str | Sequence[str], unsolvable: float) -> tuple[str, ...]:
    """The families chosen, or all of them, once the settings are known to be usable."""
    whole(SMALLEST, LARGEST)("size", size)
    if check_number("unsolvable", unsolvable) > 1:
        raise PuzzleError(f"unsolvable is a share from 0 to 1, not {unsolvable}")
    chosen = check_names("family", families) or tuple(FAMILIES)
    for family in chosen:
        check_choice("family", family, FAMILIES)
    return chosen


def is_long_enough(solution: Solution) -> bool:
    return (solution.crossings or 0) >= FEWEST_CROSSINGS
