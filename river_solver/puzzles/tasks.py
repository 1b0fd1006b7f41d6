"""River crossings as a task set, for testing and training language models."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from river_solver.errors import PuzzleError
from river_solver.grading.check import mark
from river_solver.model.puzzle import Puzzle
from river_solver.search.solver import Solution, solve
from solver_common.replies import ANSWER_RULE, Mark
from solver_common.tasks import Difficulty, Facts, Split, Task, TaskSet, span, split_of

from .climbing import Climber, UnmetError, request_of, span_words
from .families import FAMILIES, LARGEST, SMALLEST, USUAL_SIZE, Names
from .files import check_version, from_data, to_data
from .generator import VERSION, is_solvable

REQUEST = "Write one trip on each line, naming everyone who crosses, with commas between."

# A name such as Tavok is an initial, a vowel, a middle, a vowel and an ending. The endings keep
# it from being an English word, which a reply might use in its own sense.
INITIALS = "bdfghjklmnprstvz"
VOWELS = "aeiou"
MIDDLES = (*"bdflmnrstvz", "br", "dr", "ld", "lm", "lv", "mb", "nd", "nt", "rn", "sk", "st", "tr")
ENDINGS = ("k", "v", "lb", "lv", "nv", "rv", "zd", "zk", "mk", "rg", "lg", "sp")


class Tasks(TaskSet):
    """Seeded river crossings with invented names, each with a proved best answer.

    ``size``, ``families``, ``unsolvable``, ``crossings`` and ``unique`` are as for ``generate``.
    A larger count only adds tasks. The splits ``"train"`` and ``"test"`` never share a puzzle,
    whatever its names.
    """

    DATASET = "river"
    ERROR = PuzzleError
    PATIENCE = 150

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
        super().__init__(count, seed, split, span("size", size, SMALLEST, LARGEST, PuzzleError))
        self._request = request_of(families, unsolvable, crossings, unique)
        for level in self.levels:
            self._request.lengths(level)  # refuses at once what cannot be

    def _settings(self, level: int) -> str:
        families, unsolvable, crossings, unique = self._request
        settings = [f"size{level}", *(() if families == FAMILIES else families)]
        settings += [f"unsolvable{unsolvable}"] if unsolvable else []
        settings += [f"crossings{span_words(crossings, 'to')}"] if crossings else []
        return "-".join(settings + ["unique"] * unique)

    def _kept_distinct(self, level: int) -> int:
        return 300 if level <= USUAL_SIZE else 30  # larger ones are dear to make, and seldom recur

    def _task(self, level: int, index: int, is_free: Callable[[str], bool]) -> Task:
        random = Random(f"{self._name(level)}-{index}")
        solvable = is_solvable(self._name(level), index, self._request.unsolvable)
        climber = functools.partial(Climber, self._request, level, random, _invented_names(random))
        try:
            family, solution, form = climber().find(solvable, is_free)
        except UnmetError:
            if not index:
                raise
            # The set has run out of puzzles, so it repeats one, and warns of that.
            family, solution, form = climber().find(solvable, lambda f: split_of(f) == self.split)
        puzzle, plan = solution.puzzle, solution.plan
        answer = "impossible" if plan is None else "\n".join(", ".join(t.load) for t in plan)
        return Task(f"{puzzle}\n{REQUEST} {ANSWER_RULE}", answer, _facts(family, solution), form)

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


def _invented_names(random: Random) -> Names:
    parts = (VOWELS, MIDDLES, VOWELS, ENDINGS)
    words = [initial + "".join(map(random.choice, parts)) for initial in INITIALS]
    return Names([word.title() for word in words], words)
