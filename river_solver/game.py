"""A game in progress. It takes keys and keeps score, and knows nothing of terminals.

Where one rower takes one passenger, as in Chris Howard Stone's Cross the River, a key makes the
trip at once. Elsewhere keys put travellers aboard or ashore, and Enter sails.
"""

import string
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from solver_common.words import counted, listed

from .errors import PuzzleError, TooLargeError
from .model.patterns import Group
from .model.positions import Position, Trip, afloat, is_goal, moved, start
from .model.puzzle import Puzzle
from .model.rulebook import check_deadline, check_start, cost_words, cross, trip_costs
from .model.rules import IllegalTripError
from .model.values import exact, plain
from .model.words import bare, boat_called, craft, does, landing, one, roll, sentence
from .search.limits import Limits
from .search.solver import Solution, onward, solve

Mood = Literal["plain", "bad", "good"]

QUIT, UNDO = ("q", "escape"), ("backspace", "delete", "u", "<")
FREE_KEYS = [key for key in string.ascii_lowercase + string.digits if key not in QUIT + UNDO]
COACH_LIMITS = Limits(states=50_000, loads=20_000)  # about a second's work


def assign_keys(puzzle: Puzzle) -> dict[str, str]:
    """A key for each name: its initial where that is its alone, or else the next one free."""
    if len(puzzle.travellers) > len(FREE_KEYS):
        raise PuzzleError(
            f"play has keys for {len(FREE_KEYS)} different travellers, not {len(puzzle.travellers)}"
        )
    initials = Counter(name[0].lower() for name in puzzle.by_name)
    own = {
        key: name
        for name in puzzle.by_name
        if (key := name[0].lower()) in FREE_KEYS and (initials[key] == 1 or name == key)
    }
    key_of = {name: key for key, name in own.items()}
    spare = (key for key in FREE_KEYS if key not in own)
    return {key_of.get(name) or next(spare): name for name in puzzle.by_name}


class Course(NamedTuple):
    """A trip that has no load yet."""

    boat: str | None
    origin: str
    landing: str


class Moment(NamedTuple):
    """What is on show: the game as it stands, or until the next key the instant it was lost."""

    trips: list[Trip]
    position: Position
    course: Course
    aboard: Group
    under_way: bool = False
    trouble: str | None = None
    """The place where a rule is broken."""


class Game:
    trips: list[Trip]
    position: Position
    course: Course
    aboard: Counter[str]
    message: str
    mood: Mood

    def __init__(self, puzzle: Puzzle, limits: Limits = COACH_LIMITS) -> None:
        if broken := check_start(puzzle):
            raise PuzzleError(f"{puzzle.name}: {broken}")
        self.puzzle, self.limits = puzzle, limits
        self.keys = assign_keys(puzzle)
        self.has_choice = len(puzzle.places) > 2 or len(puzzle.fleet) > 1 or puzzle.boat.count > 1
        """Whether there can be several courses to choose from."""
        self.instant = bool(puzzle.sole_rower) and puzzle.boat.capacity == 2 and not self.has_choice
        self.mistake: Moment | None = None
        self.has_quit = False
        self._before_mistake: list[Trip] = []
        self._furthest: list[Trip] = []
        """The trips made, and after them those that can be redone."""
        self._go_to([])
        self._best: Solution | None = None
        with suppress(TooLargeError):
            self._best = solve(puzzle, limits=limits)
        self._check_end()

    @property
    def par(self) -> str:
        if self._best is None:
            return "unknown"
        return "none: it is unsolvable" if self._best.plan is None else str(self._best.cost)

    @property
    def cost(self) -> int | Fraction:
        return sum(trip_costs(self.puzzle, self.trips))

    @property
    def won(self) -> bool:
        return is_goal(self.puzzle, self.position)

    @property
    def over(self) -> bool:
        return self.won or self.has_quit

    def press(self, key: str) -> bool:
        """Act on a key from ``keys.keyboard``. Returns False if it means nothing here."""
        key = key.lower()
        if self.mistake and key not in QUIT:
            self.mistake = None
            self._say("Back at the start.")
            if key != "enter":
                self.press(key)
        elif key in QUIT:
            self.has_quit = True
        elif key in UNDO:
            self.undo()
        elif key == ">":
            self.redo()
        elif key == "?":
            self._say(self.hint())
        elif key in self.keys and self.instant:
            self.sail({self.keys[key]: 1})
        elif key in self.keys:
            self.board(self.keys[key])
        elif key == "enter" and not self.instant:
            self.sail(self.aboard)
        elif key in ("tab", "left", "right") and self.has_choice:
            self.steer(-1 if key == "left" else 1)
        else:
            return False
        return True

    def steer(self, turn: int) -> None:
        """Pick the next course. Those aboard step ashore if it is another boat's."""
        if courses := self._courses():
            chosen = courses[(courses.index(self.course) + turn) % len(courses)]
            if (chosen.boat, chosen.origin) != (self.course.boat, self.course.origin):
                self.aboard = Counter()
            self.course = chosen
            self._say("")

    def board(self, name: str) -> None:
        """Put one more of a name aboard or, if there is no more or no room, put them ashore."""
        banks = self.position.banks
        if not self.aboard and name not in banks[self.course.origin]:
            beside = (course for course in self._courses() if name in banks[course.origin])
            self.course = next(beside, self.course)
        boat, present = self.course.boat, banks[self.course.origin].get(name, 0)
        rower = self.puzzle.sole_rower
        kept_for_rower = rower not in (None, name) and rower not in self.aboard
        seats = self.puzzle.fleet[boat].capacity or self.puzzle.size
        self._say("")
        if self.aboard[name] < present and self.aboard.total() + kept_for_rower < seats:
            self.aboard[name] += 1
        elif self.aboard[name]:
            del self.aboard[name]
        elif present:
            self._say(f"{craft(self.puzzle, boat).holder} is full", "bad")
        else:
            absent = f"{does(one(self.puzzle, name), 'is')} not"
            if self.puzzle.by_name[name].count > 1:
                absent = f"no {bare(name)} is"
            here = landing(self.course.origin)
            self._say(f"{absent} on {here}, where {craft(self.puzzle, boat).called} is", "bad")

    def sail(self, load: Group) -> None:
        if not self._courses():
            self._check_end()
            return
        rower = {self.puzzle.sole_rower: 1} if self.puzzle.sole_rower else {}
        names = self.puzzle.in_order(Counter({**load, **rower}).elements())
        trip = Trip(self.course.origin, self.course.landing, tuple(names), self.course.boat)
        try:
            cross(self.puzzle, self.position, trip)
        except IllegalTripError as error:
            if error.rule is None:
                self._say(str(error), "bad")
            else:
                self._lose(trip, error)
            return
        try:
            check_deadline(self.puzzle, sum(trip_costs(self.puzzle, [*self.trips, trip])))
        except IllegalTripError as error:
            self._lose(trip, error)
            return
        self._advance(trip)

    def redo(self) -> None:
        if len(self.trips) < len(self._furthest):
            self._advance(self._furthest[len(self.trips)])
        else:
            self._say("There is nothing to redo.")

    def undo(self) -> None:
        """Empty the boat, or take back the last trip, or the last mistake."""
        if self.aboard:
            self._go_to(self.trips)
        elif self._before_mistake:
            self._go_to(self._before_mistake)
            self._before_mistake = []
            self._say("Back to just before the mistake.")
        elif self.trips:
            self._go_to(self.trips[:-1])
            self._say("Trip taken back.")
        else:
            self._say("There is nothing to undo.")

    def hint(self) -> str:
        """The first trip of a best plan from here."""
        puzzle = self.puzzle
        try:
            best = onward(puzzle, self.position, self.limits)
        except TooLargeError:
            return "This puzzle is too large for a quick hint."
        if best is None and self._best and self._best.plan is None:
            return "No plan reaches the goal: this puzzle is unsolvable."
        if best is None:
            return "No plan reaches the goal from here."
        verb = "has" if puzzle.objective == "cost" else "takes"
        rest = f"best from here {verb} {cost_words(puzzle, best.cost)}"
        if puzzle.deadline is not None and self.cost + exact(best.cost) > exact(puzzle.deadline):
            return f"Too late for the deadline: the {rest}."
        trip = best.trip
        riders = listed(roll(puzzle, Counter(trip.load)))
        way = f"to {landing(trip.landing)}"
        if trip.boat:
            way = f"from {landing(trip.origin)} {way} in {boat_called(trip.boat)}"
        return f"Hint: send {riders} {way}. The {rest}."

    def _courses(self) -> list[Course]:
        """Every way that a boat could go from a place where somebody is."""
        puzzle, position = self.puzzle, self.position
        return [
            Course(boat, origin, place)
            for boat, origin in dict.fromkeys(afloat(puzzle, position.moorings))
            for place in puzzle.places
            if (origin, place) in puzzle.passed and position.banks[origin]
        ]

    def _go_to(self, trips: list[Trip]) -> None:
        position = start(self.puzzle)
        for trip in trips:
            position = moved(self.puzzle, position, trip)
        self.trips, self.position = trips, position
        self.aboard = Counter()
        boat, place = afloat(self.puzzle, position.moorings)[0]
        self.course = next(iter(self._courses()), Course(boat, place, place))
        self._say("")

    def _advance(self, trip: Trip) -> None:
        self._before_mistake = []
        self._go_to([*self.trips, trip])
        if self._furthest[: len(self.trips)] != self.trips:
            self._furthest = self.trips
        self._check_end()

    def _lose(self, trip: Trip, error: IllegalTripError) -> None:
        trips, trouble = [*self.trips, trip], None if error.scope == "boat" else error.place
        if error.scope in ("boat", "banks"):
            aboard = Counter(trip.load)
            self.mistake = Moment(trips, self.position, self.course, aboard, True, trouble)
        else:
            landed = moved(self.puzzle, self.position, trip)
            self.mistake = Moment(trips, landed, self.course, {}, False, trouble)
        self._before_mistake = self.trips
        self._go_to([])
        self._say(f"{sentence(str(error))} Start again!", "bad")

    def _check_end(self) -> None:
        if self.won:
            self._say(f"Congratulations! {self._result()}", "good")
        elif not self._courses():
            self._say("No boat can leave from here.", "bad")

    def _result(self) -> str:
        taken, best = cost_words(self.puzzle, plain(self.cost)), self._best
        done = f"You did it {'at' if self.puzzle.objective == 'cost' else 'in'} {taken}."
        if best is None or best.plan is None:
            return done
        if plain(self.cost) != best.cost:
            return f"{done} Par is {best.cost}."
        if self.puzzle.objective == "cost" and len(self.trips) > len(best.plan):
            return f"{done} That is par, but {counted(len(best.plan), 'crossing')} would do."
        return f"{done} Nobody could do better."

    def _say(self, message: str, mood: Mood = "plain") -> None:
        self.message = message and sentence(message)
        self.mood = mood
