"""The search for a puzzle: a climb by random changes, towards a length and few best plans.

It counts its work and never reads a clock, so a seed gives the same puzzle on every machine.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from river_solver.errors import PuzzleError
from river_solver.model.values import check_choice, check_flag, check_names, check_number
from river_solver.search.solver import Solution, best_plans, solve
from solver_common.tasks import Difficulty, span

from .families import FAMILIES, MOST_ABOARD, Names, changed, first_sketch, puzzle_from
from .sketch import NOBODY, Outcome, Sketch, can_all_board, form, likenesses, search

WORK_A_TRAVELLER = 1_500_000
"""What one puzzle may take, in the units of `Outcome.work`. In all, that is a few seconds."""
TURNS, REFUSALS_A_TURN = 6, 30
STEPS_A_TRAVELLER, STEPS_TO_A_TWIN = 25, 400
MOST_PLANS_COMPARED = 100


class UnmetError(PuzzleError):
    """No puzzle is as asked. Unless that is ``proved``, the search merely found none."""

    def __init__(self, message: str, proved: bool = False) -> None:
        super().__init__(message)
        self.proved = proved


class Request(NamedTuple):
    """What is asked of every puzzle of a set, whatever its size."""

    families: tuple[str, ...]
    unsolvable: float
    crossings: range | None
    unique: bool

    def lengths(self, size: int) -> range:
        """The lengths to aim at. A plan that starts on one bank and ends on the other is odd."""
        if self.crossings is None:
            return range(max(5, 2 * size - 5), 2 * size + 4, 2)
        # A round trip gains one fewer than the boat holds, and a best plan repeats no position.
        least, most = 2 * -((MOST_ABOARD - size) // (MOST_ABOARD - 1)) + 1, 2 ** (size + 1) - 3
        if odd := range(max(least, self.crossings[0] | 1), min(most, self.crossings[-1]) + 1, 2):
            return odd
        raise UnmetError(
            f"no puzzle of size {size} has a best plan of that length, and that is proved: with "
            f"at most {MOST_ABOARD} aboard, its crossings are an odd number from {least} to {most}",
            proved=True,
        )


def span_words(numbers: range, joiner: str) -> str:
    return joiner.join(map(str, sorted({numbers[0], numbers[-1]})))


def request_of(
    families: str | Sequence[str], unsolvable: float, crossings: Difficulty | None, unique: bool
) -> Request:
    if (share := check_number("unsolvable", unsolvable)) > 1:
        raise PuzzleError(f"unsolvable is a share from 0 to 1, not {unsolvable}")
    chosen = check_names("family", families) or FAMILIES
    for family in chosen:
        check_choice("family", family, FAMILIES)
    return Request(
        tuple(family for family in FAMILIES if family in chosen),
        share,
        None if crossings is None else span("crossings", crossings, 1, 9999, PuzzleError),
        check_flag("unique", unique),
    )


class Found(NamedTuple):
    family: str
    solution: Solution
    form: str


@dataclass
class Climber:
    """Finds one puzzle."""

    request: Request
    size: int
    random: Random
    names: Names
    aim: int = 0
    """A length to come as near to as can be, of those that the request allows."""
    work: int = 0

    @property
    def _turn(self) -> int:
        return WORK_A_TRAVELLER * self.size // TURNS

    def find(self, solvable: bool, is_free: Callable[[str], bool]) -> Found:
        """A puzzle whose form is free, with the solver's own answer. Raises UnmetError.

        In a set with unsolvable puzzles, every puzzle is one of two *twins*, which look alike but
        of which just one can be solved. So its looks do not tell which it is.
        """
        request, random = self.request, self.random
        # A family keeps its turn for a while, or those that are quick to find would fill a set.
        families = cycle(random.sample(request.families, len(request.families)))
        for family in islice(families, TURNS if request.crossings else 2 * TURNS):
            turn_ends = self.work + self._turn
            while self.work < turn_ends:
                sketch = self._climb(family, self.aim or random.choice(request.lengths(self.size)))
                for twins in self._twins(family, sketch):
                    if not is_free(key := form(twins[solvable])):
                        self.work += self._turn // REFUSALS_A_TURN  # the family may have run out
                    elif solution := self._confirmed(family, twins[solvable], solvable):
                        return Found(family, solution, key)
        raise UnmetError(
            f"found no further puzzle of size {self.size} that is as asked. That does not prove "
            "that there is none; ask for fewer, or for another size, length or family"
        )

    def _search(self, sketch: Sketch) -> Outcome:
        outcome = search(sketch)
        self.work += outcome.work
        return outcome

    def _climb(self, family: str, aim: int) -> Sketch:
        """Keep each change that does not lead away from the aim, nor to more best plans."""

        def merit(sketch: Sketch) -> tuple[bool, int, int]:
            outcome = self._search(sketch)
            return outcome.cost > 0, -abs(outcome.crossings - aim), -outcome.breadth

        sketch, stop = first_sketch(self.random, family, self.size), self.work + self._turn
        best = merit(sketch)
        for _ in range(STEPS_A_TRAVELLER * self.size):
            if (new := merit(other := changed(self.random, family, sketch))) >= best:
                sketch, best = other, new
            if self.work > stop:
                break
        return sketch

    def _pruned(self, family: str, sketch: Sketch) -> tuple[Sketch, Outcome] | None:
        """Without the rules that change nothing. None if that leaves no puzzle as asked."""
        outcome = self._search(sketch)
        if not self._is_wanted(sketch, outcome):
            return None

        def is_same(looser: Sketch) -> bool:
            other = self._search(looser)
            has_deadline = bool(sketch.times and self.request.unsolvable)  # then only cost counts
            return other.cost == outcome.cost and (has_deadline or other.breadth == outcome.breadth)

        for clash in sketch.clashes:
            looser = sketch._replace(clashes=tuple(c for c in sketch.clashes if c != clash))
            sketch = looser if is_same(looser) else sketch
        if family != "conflicts" and is_same(looser := sketch._replace(rowers=sketch.everyone)):
            sketch = looser
        plain = Sketch(*sketch[:4], times=sketch.times)._replace(seats=sketch.seats or 2)
        has_point = (sketch.clashes or sketch.times) if plain == sketch else not is_same(plain)
        return (sketch, self._search(sketch)) if has_point else None

    def _is_wanted(self, sketch: Sketch, outcome: Outcome) -> bool:
        if not outcome.cost:  # one must be able to get some way in, before finding that it is so
            return outcome.crossings >= 3 and can_all_board(sketch)
        is_narrow = outcome.breadth <= 3 * outcome.crossings
        return self._fits(outcome.crossings) and (is_narrow or not self.request.unique)

    def _fits(self, crossings: int) -> bool:
        leeway = 4 * self.work // self._turn  # it grows, until after two turns any length will do
        if self.aim and leeway < min(8, abs(crossings - self.aim)):
            return False
        if self.request.crossings:
            return crossings in self.request.crossings
        return crossings >= self.request.lengths(self.size)[0]

    def _twins(self, family: str, sketch: Sketch) -> Iterator[dict[bool, Sketch]]:
        """Sketches by whether they can be solved: this one, or twins that are bred from it."""
        if not (first := self._pruned(family, sketch)) or not first[1].cost:
            return
        sketch, outcome = first
        if not self.request.unsolvable:
            yield {True: sketch}
        elif sketch.times:  # a minute makes the difference
            yield {can: sketch._replace(deadline=outcome.cost - 1 + can) for can in (True, False)}
        else:
            yield from self._bred(family, sketch, outcome)

    def _bred(self, family: str, first: Sketch, outcome: Outcome) -> Iterator[dict[bool, Sketch]]:
        kept, by_looks = {True: [first], False: []}, {_looks(first, outcome): {True: first}}
        stop = self.work + self._turn
        for _ in range(STEPS_TO_A_TWIN):
            parent = self.random.choice(kept[self.random.random() < 0.5] or kept[True])
            if child := self._pruned(family, changed(self.random, family, parent)):
                solvable, twins = child[1].cost > 0, by_looks.setdefault(_looks(*child), {})
                if solvable not in twins:
                    twins[solvable] = child[0]
                    kept[solvable].append(child[0])
                    if len(twins) == 2:
                        yield twins
            if self.work > stop:
                return

    def _confirmed(self, family: str, sketch: Sketch, solvable: bool) -> Solution | None:
        """The solver's own answer, unless that shows the puzzle not to be as asked."""
        puzzle, names = puzzle_from(self.random, family, sketch, self.names)
        solution = solve(puzzle)
        self.work += (10_000 + (100 << self.size)) * self.size // 4
        if solution.cost != (search(sketch).cost if solvable else None):
            raise AssertionError(f"the solver and the generator disagree on {sketch}")
        if solution.plan and not self._fits(len(solution.plan)):
            return None  # over a bridge, the fastest plans may differ in length
        alike = dict(zip(names, likenesses(sketch), strict=True))
        return (
            None
            if solvable and self.request.unique and not is_unique(solution, alike)
            else solution
        )


def _looks(sketch: Sketch, outcome: Outcome) -> object:
    """What shows at a glance, or after trying two trips."""
    guards = [clash.guard for clash in sketch.clashes if clash.guard != NOBODY]
    rowing = sum(sketch.rowers >> guard & 1 for guard in guards)
    counts = sketch.rowers.bit_count(), len(sketch.clashes), len(guards), len(set(guards)), rowing
    named = {traveller for clash in sketch.clashes for traveller in clash} - {NOBODY}
    return sketch.seats, counts, len(named), outcome.opening


def is_unique(solution: Solution, alike: dict[str, int]) -> bool:
    """Whether there is one best plan, counting it and its reverse as one, and not telling apart
    travellers who are alike."""
    if solution.optimal_plans > MOST_PLANS_COMPARED:
        return False
    plans = (
        [sorted(alike[name] for name in trip.load) for trip in plan]
        for plan in best_plans(solution.puzzle)
    )
    first = next(plans)
    return all(plan in (first, first[::-1]) for plan in plans)
