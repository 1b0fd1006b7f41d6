"""River crossings as a task set, for testing and training language models."""

import functools
import json
import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from river_solver.errors import PuzzleError
from river_solver.grading.check import mark
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start
from river_solver.model.values import check_number, exact
from river_solver.search.solver import Solution, solve
from solver_common.replies import ANSWER_RULE, Mark
from solver_common.tasks import Difficulty, Facts, Split, Task, TaskSet, span

from .families import FAMILIES, USUAL_SIZE, Names, check_settings, is_long_enough
from .files import check_version, from_data, to_data
from .generator import VERSION

DRAWS_OF_A_FAMILY = 60
FAMILY_TRIES = 40
WITHOUT_TWINS = {("conflicts", 4), ("couples", 12)}
"""Families and sizes at which the outline all but decides whether a puzzle can be solved."""

REQUEST = (
    "A trip takes the boat from the bank where it lies to the other bank, and there everyone "
    "aboard steps ashore.\n\n"
    "Write one trip on each line, naming everyone aboard with commas between. Where several have "
    "the same name, write it once for each of them."
)

# A name such as Tavok is an initial, a vowel, a middle, a vowel and an ending. The endings keep
# it from being an English word, which a reply might use in its own sense.
INITIALS = "bdfghjklmnprstvz"
VOWELS = "aeiou"
MIDDLES = (*"bdflmnrstvz", "br", "dr", "ld", "lm", "lv", "mb", "nd", "nt", "rn", "sk", "st", "tr")
ENDINGS = ("k", "v", "lb", "lv", "nv", "rv", "zd", "zk", "mk", "rg", "lg", "sp")


class Tasks(TaskSet):
    """Seeded river crossings with invented names, each with a proved best answer.

    Args:
        count: the number of tasks. A larger count only adds to them.
        size: the difficulty, as a number of travellers from 4 to 12.
        families: the kinds of puzzle to draw from. By default, all.
        unsolvable: the share that have no solution.
    """

    DATASET = "river"
    ERROR = PuzzleError

    def __init__(
        self,
        count: int = 100,
        seed: int = 0,
        *,
        size: Difficulty = USUAL_SIZE,
        families: str | Sequence[str] = (),
        unsolvable: float = 0,
        crossings: Difficulty | None = None,
        unique: bool = False,
        split: Split = "test",
    ) -> None:
        if crossings or unique:
            raise PuzzleError("the fixed families cannot choose crossings or unique plans")
        size = span("size", size, 4, 12, PuzzleError)[0]
        chosen = check_settings(size, families, unsolvable)
        self._size = int(size)
        self._families = [family for family in FAMILIES if family in chosen]
        self._unsolvable = check_number("unsolvable", unsolvable)
        settings = [f"size{size}"]
        if len(self._families) < len(FAMILIES):
            settings += self._families
        if unsolvable:
            settings.append(f"unsolvable{self._unsolvable}")
            self._families = [f for f in self._families if (f, size) not in WITHOUT_TWINS]
        if not self._families:
            raise PuzzleError(
                f"at size {size}, an unsolvable {chosen[0]} puzzle shows at a glance; "
                "ask for another size or family, or for none unsolvable"
            )
        self._label = "-".join(settings)
        super().__init__(count, seed, split, range(size, size + 1))
        self.name = self._name(size)

    def _settings(self, level: int) -> str:
        return self._label

    def _kept_distinct(self, level: int) -> int:
        return 0

    def _task(self, level: int, index: int, is_free: Callable[[str], bool]) -> Task:
        random = Random(f"{self.name}-{index}")
        while True:
            family, solution = self._twin(random, self._is_solvable(index))
            puzzle, plan = solution.puzzle, solution.plan
            if is_free(form := str(puzzle)):
                break
        answer = "impossible" if plan is None else "\n".join(", ".join(t.load) for t in plan)
        return Task(f"{puzzle}\n{REQUEST} {ANSWER_RULE}", answer, _facts(family, solution), form)

    def _is_solvable(self, index: int) -> bool:
        """Each hundred tasks has its exact share of unsolvable ones. They are dealt round its
        tens in a shuffled order, and to shuffled places in each ten."""
        hundred, ten, place = index // 100, index // 10 % 10, index % 10
        percent = exact(self._unsolvable) * 100
        unsolvable = math.floor((hundred + 1) * percent) - math.floor(hundred * percent)
        turn = Random(f"{self.name}-hundred{hundred}").sample(range(10), 10)[ten]
        round_of_deal = Random(f"{self.name}-ten{index // 10}").sample(range(10), 10)[place]
        return 10 * round_of_deal + turn >= unsolvable

    def _twin(self, random: Random, solvable: bool) -> tuple[str, Solution]:
        """A family and a puzzle. If some tasks are to be unsolvable, it draws until it has
        *twins*: two puzzles with the same outline, of which just one can be solved. Whichever is
        wanted then, the family, the names and the outline are the same, and give nothing away."""
        outcomes = {True, False} if self._unsolvable else {True}
        for _ in range(FAMILY_TRIES):
            family = random.choice(self._families)
            names = _invented_names(random)
            by_outline: dict[object, dict[bool, Solution]] = {}
            for _ in range(DRAWS_OF_A_FAMILY):
                puzzle = FAMILIES[family](random, self._size, names)
                if check_start(puzzle):
                    continue
                solution = solve(puzzle)
                found = by_outline.setdefault(_outline(puzzle), {})
                if solution.plan is None or is_long_enough(solution):
                    found.setdefault(solution.plan is not None, solution)
                if outcomes <= found.keys():
                    return family, found[solvable]
        wanted = "solvable and unsolvable puzzles that read alike" if self._unsolvable else "puzzle"
        raise PuzzleError(
            f"found no {wanted} of size {self._size} in {', '.join(self._families)}; "
            "ask for another size or family"
        )

    @staticmethod
    @functools.lru_cache(maxsize=256)
    def puzzle_of(text: str) -> Puzzle:
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise PuzzleError(f"the metadata's puzzle is not JSON: {error}") from None
        return from_data(data)

    @classmethod
    def _judge(cls, reply: object, facts: Facts) -> Mark:
        return mark(cls.puzzle_of(facts.puzzle), reply, facts.best)

    @classmethod
    def facts_of(cls, entry: Mapping[str, Any]) -> Facts:
        """A line from ``generate`` is solved afresh, as users may have written over its answer."""
        if "definition" not in entry:
            return super().facts_of(entry)
        check_version(dict(entry), VERSION)
        return _facts(str(entry.get("family", "")), solve(from_data(entry["definition"])))


def _facts(family: str, solution: Solution) -> Facts:
    return Facts(
        family=family,
        difficulty=f"size={solution.puzzle.size}",
        puzzle=json.dumps(to_data(solution.puzzle)),
        solvable=solution.plan is not None,
        best_cost=solution.cost or 0,
        proved=True,
    )


def _outline(puzzle: Puzzle) -> object:
    """What shows at a glance: the boat, how many row, how many rules, and any plurals."""
    boat = puzzle.boat
    rowers = "anyone" if len(puzzle.rowers) == len(puzzle.travellers) else len(boat.rowers)
    plurals = [traveller.count > 1 for traveller in puzzle.travellers]
    return boat.capacity, rowers, len(puzzle.rules), tuple(plurals)


def _invented_names(random: Random) -> Names:
    words = [_invented_word(random, initial) for initial in INITIALS]
    return Names([word.title() for word in words], words, words)


def _invented_word(random: Random, initial: str) -> str:
    return initial + "".join(map(random.choice, (VOWELS, MIDDLES, VOWELS, ENDINGS)))
