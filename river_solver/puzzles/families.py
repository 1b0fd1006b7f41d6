"""The families of generated puzzles: where a search of each starts, its steps, and its names.

A change to any draw here changes what users' seeds give.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from river_solver.model.parts import Boat, Traveller
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart, NotOutnumbered
from river_solver.model.rules import Rule

from .sketch import NOBODY, Clash, Sketch

SMALLEST, USUAL_SIZE, LARGEST = 4, 6, 12
FAMILIES = ("conflicts", "outnumbered", "couples", "guardians", "torch", "weights")
MOST_ABOARD = 3
WEIGHTS, LIMITS = range(30, 100, 5), range(70, 120, 5)  # so that four never fit
TIMES = range(1, 13)
STORIES = {
    "torch": "It is night. A narrow bridge crosses the river, and there is just one lamp.",
    "weights": "All weights are in kilograms.",
}


class Names(NamedTuple):
    """Names in different places of the lists differ in their initials, which a plan may use."""

    people: Sequence[str]
    animals: Sequence[str]


FAMILIAR_NAMES = Names(
    ("Ada", "Ben", "Eva", "Jon", "Kim", "Nina", "Omar", "Pia", "Tom", "Sam", "Vera", "Zoe"),
    ("cat", "dog", "fox", "goat", "hen", "lamb", "mouse", "pig", "rabbit", "swan", "wolf", "yak"),
)


def first_sketch(random: Random, family: str, size: int) -> Sketch:
    """A puzzle with the family's own rule and no other, which can be solved."""
    sketch = Sketch(size, seats=2, rowers=2**size - 1)
    match family:
        case "conflicts":  # those who cannot row are animals
            return sketch._replace(rowers=2 ** random.randint(size // 4, size // 2) - 1)
        case "outnumbered":
            pirates = random.randint(2, min(3, size // 2))
            return sketch._replace(sailors=random.randint(pirates, size - pirates), pirates=pirates)
        case "couples":
            return sketch._replace(couples=random.randint(2, min(3, size // 2)))
        case "torch":
            return sketch._replace(times=tuple(random.sample(TIMES, size)))
        case "weights":
            limit = random.choice(LIMITS)
            others = random.choices([w for w in WEIGHTS if w <= limit], k=size - 2)
            return sketch._replace(seats=0, weights=(30, 35, *others), limit=limit)
    return sketch


def changed(random: Random, family: str, sketch: Sketch) -> Sketch:
    """One random change: to a rule, to who can row, to a weight or a time, or to the boat."""
    size, clashes, who = sketch.size, list(sketch.clashes), random.randrange(sketch.size)
    change = random.choice(["rule"] * 5 + ["drop", "rower", "rower", "number", "number", "seats"])
    if change == "rower" and family != "conflicts":
        return sketch._replace(rowers=sketch.rowers ^ 1 << who)
    if change == "number" and sketch.weights:
        weights = (*sketch.weights[:who], random.choice(WEIGHTS), *sketch.weights[who + 1 :])
        return sketch._replace(weights=weights)
    if change == "seats" and sketch.seats and size > SMALLEST:
        return sketch._replace(seats=2 if sketch.seats == MOST_ABOARD else MOST_ABOARD)
    most = size if family in ("conflicts", "guardians") else size // 2 + 1
    if clashes and (change == "drop" or len(clashes) == most or random.random() < 0.4):
        clashes.pop(random.randrange(len(clashes)))
    if change != "drop":
        new = _clash(random, family, sketch)
        clashes = [new, *(c for c in clashes if c[:2] != new[:2])]  # two on one pair would confuse
    return sketch._replace(clashes=tuple(sorted(clashes)))


def _clash(random: Random, family: str, sketch: Sketch) -> Clash:
    while True:
        *pair, guard = random.sample(range(sketch.size), 3)
        if family != "conflicts" or guard < sketch.rowers.bit_count() <= max(pair):
            return Clash(min(pair), max(pair), NOBODY if random.random() < 0.15 else guard)


def puzzle_from(
    random: Random, family: str, sketch: Sketch, pool: Names
) -> tuple[Puzzle, list[str]]:
    """The sketch as a puzzle, and the name that each number got. The puzzle tells everything in
    alphabetical order, which gives nothing away."""
    people = sketch.rowers.bit_count() if family == "conflicts" else sketch.size
    drawn = enumerate(random.sample(range(len(pool.people)), sketch.size))
    names = [(pool.people if at < people else pool.animals)[number] for at, number in drawn]
    kinds = ["sailor"] * sketch.sailors + ["pirate"] * sketch.pirates
    kinds += ["knight"] * sketch.couples + ["squire"] * sketch.couples
    travellers = [
        Traveller(
            name,
            kind=kinds[at] if at < len(kinds) else None,
            partner=names[at + sketch.couples] if at < sketch.couples else None,
            weight=sketch.weights[at] if sketch.weights else 0,
            time=sketch.times[at] if sketch.times else 0,
        )
        for at, name in enumerate(names)
    ]
    rules: list[Rule] = [NotOutnumbered("sailor", "pirate")] if sketch.pirates else []
    rules += [Apart("squire", "knight", unless="partner")] if sketch.couples else []
    for guard, one, other in sorted(
        ("" if guard == NOBODY else names[guard], *sorted([names[one], names[other]]))
        for one, other, guard in sketch.clashes
    ):
        rules.append(Apart(one, other, guard) if guard else Apart(one, other, scope="boat"))
    rowers = sorted(name for at, name in enumerate(names) if sketch.rowers >> at & 1)
    boat = Boat(
        sketch.seats or None,
        rowers="anyone" if sketch.rowers == sketch.everyone else rowers,
        weight_limit=sketch.limit or None,
    )
    puzzle = Puzzle(
        sorted(travellers, key=lambda traveller: traveller.name),
        boat,
        rules,
        story=STORIES.get(family, ""),
        objective="time" if sketch.times else "crossings",
        deadline=sketch.deadline or None,
    )
    return puzzle, names
