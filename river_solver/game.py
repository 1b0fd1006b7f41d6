"""A game in progress. It takes keys and keeps score, and knows nothing of terminals.

Where one rower takes one passenger, as in Chris Howard Stone's Cross the River, a key makes the
trip at once. Elsewhere keys put travellers aboard or ashore, and Enter sails.
"""

import string
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from solver_common.words import counted

from .errors import PuzzleError, TooLargeError
from .model.describe import errand_words
from .model.positions import Trip, courses, is_goal, moved, start
from .model.puzzle import Puzzle
from .model.rulebook import cannot_board, check_deadline, check_start, cost_words, cross, trip_costs
from .model.rules import IllegalTripError
from .model.values import exact, plain
from .model.words import craft, sentence
from .search.engine import Search
from .search.limits import Limits, Meter
from .search.merged import MergedSpace
from .search.solver import Solution, solve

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


class Game:
    trip: Trip
    """The trip that is being set up."""
    mistake: IllegalTripError | None
    """How that trip lost the game. It stays on show until the next key."""

    def __init__(self, puzzle: Puzzle) -> None:
        if broken := check_start(puzzle):
            raise PuzzleError(f"{puzzle.name}: {broken}")
        self.puzzle, self.keys = puzzle, assign_keys(puzzle)
        self.has_choice = len(puzzle.places) > 2 or puzzle.boat_count > 1
        """Whether there can be several courses to choose from."""
        self.instant = bool(puzzle.sole_rower) and puzzle.boat.capacity == 2 and not self.has_choice
        self.has_quit = False
        self.best: Solution | None = None
        with suppress(TooLargeError):
            self.best = solve(puzzle, limits=COACH_LIMITS)
        self._furthest: list[Trip] = []
        """The trips made, and after them those that can be redone."""
        self._go_to([])

    @property
    def cost(self) -> int | Fraction:
        return sum(trip_costs(self.puzzle, self.trips))

    @property
    def won(self) -> bool:
        return is_goal(self.puzzle, self.position)

    def press(self, key: str) -> bool:
        """Act on a key from ``keys.keyboard``. Returns False if it means nothing here."""
        key = key.lower()
        if key in QUIT:
            self.has_quit = True
        elif key in UNDO:
            self._undo()
        elif self.mistake:
            self._go_to([], "Back at the start.")
            if key != "enter":
                self.press(key)
        elif key == ">" and self.trips == self._furthest:
            self._say("There is nothing to redo.")
        elif key == ">":
            self._go_to(self._furthest[: len(self.trips) + 1])
        elif key == "?":
            self._say(self.hint())
        elif not self._courses:
            return False
        elif key in self.keys and self.instant:
            self._sail((self.keys[key],))
        elif key in self.keys:
            self._board(self.keys[key])
        elif key == "enter" and not self.instant:
            self._sail(self.trip.load)
        elif key in ("tab", "left", "right") and self.has_choice:
            self._steer(-1 if key == "left" else 1)
        else:
            return False
        return True

    def hint(self) -> str:
        """The first trip of a best plan from here."""
        puzzle = self.puzzle
        try:
            space = MergedSpace(puzzle, Meter(COACH_LIMITS))
            search = Search(space, space.state_of(self.position))
        except TooLargeError:
            return "This puzzle is too large for a quick hint."
        if not search.least and self.best and self.best.plan is None:
            return "No plan reaches the goal: this puzzle is unsolvable."
        if not search.least:
            return "No plan reaches the goal from here."
        verb, cost = "has" if puzzle.objective == "cost" else "takes", space.cost(search.least)
        rest = f"best from here {verb} {cost_words(puzzle, plain(cost))}"
        if puzzle.deadline is not None and self.cost + cost > exact(puzzle.deadline):
            return f"Too late for the deadline: the {rest}."
        trip = space.trip_to(self.position, search.route_to(next(iter(search.goals)))[0])
        return f"Hint: send {errand_words(puzzle, trip)}. The {rest}."

    def _steer(self, turn: int) -> None:
        """Pick the next course. Those aboard step ashore if it is another boat's."""
        at = self._courses.index(replace(self.trip, load=()))
        course = self._courses[(at + turn) % len(self._courses)]
        is_same_boat = (course.boat, course.origin) == (self.trip.boat, self.trip.origin)
        self.trip = replace(course, load=self.trip.load if is_same_boat else ())
        self._say("")

    def _board(self, name: str) -> None:
        """Put one more of a name aboard or, if there is no more or no room, put them ashore."""
        puzzle, banks, load = self.puzzle, self.position.banks, self.trip.load
        beside = (trip for trip in [self.trip, *self._courses] if name in banks[trip.origin])
        trip = self.trip if load else next(beside, self.trip)
        refusal = cannot_board(puzzle, self.position, trip, Counter([*load, name]))
        seats = puzzle.fleet[trip.boat].capacity or puzzle.size
        if not refusal and len(self._with_rower((*load, name))) > seats:
            refusal = f"{craft(puzzle, trip.boat).holder} is full"
        riders = tuple(rider for rider in load if rider != name) if refusal else (*load, name)
        self.trip = replace(trip, load=riders)
        self._say(refusal if refusal and name not in load else "", "bad")

    def _with_rower(self, load: tuple[str, ...]) -> tuple[str, ...]:
        """If only one traveller can row, they come along without being asked."""
        rower = self.puzzle.sole_rower
        return tuple(self.puzzle.in_order([rower, *load] if rower and rower not in load else load))

    def _sail(self, load: tuple[str, ...]) -> None:
        """A trip that cannot be made is refused. One that ends badly loses the game."""
        trips = [*self.trips, replace(self.trip, load=self._with_rower(load))]
        try:
            cross(self.puzzle, self.position, trips[-1])
            check_deadline(self.puzzle, sum(trip_costs(self.puzzle, trips)))
        except IllegalTripError as error:
            if error.scope:
                self.trip, self.mistake = trips[-1], error
            self._say(sentence(str(error)) + " Start again!" * bool(self.mistake), "bad")
        else:
            if self._furthest[: len(trips)] != trips:
                self._furthest = trips
            self._go_to(trips)

    def _undo(self) -> None:
        if self.trip.load:
            self._go_to(self.trips, "Back to just before the mistake." if self.mistake else "")
        elif self.trips:
            self._go_to(self.trips[:-1], "Trip taken back.")
        else:
            self._say("There is nothing to undo.")

    def _go_to(self, trips: list[Trip], message: str = "") -> None:
        self.trips, self.position = trips, start(self.puzzle)
        for trip in trips:
            self.position = moved(self.puzzle, self.position, trip)
        self._courses = courses(self.puzzle, self.position)
        nowhere = Trip(self.puzzle.places[0], self.puzzle.places[0], ())
        self.trip, self.mistake = next(iter(self._courses), nowhere), None
        self._say(message)
        if self.won:
            self._say(f"Congratulations! {self._result()}", "good")
        elif not self._courses:
            self._say("No boat can leave from here.", "bad")

    def _result(self) -> str:
        taken, best = cost_words(self.puzzle, plain(self.cost)), self.best
        done = f"You did it {'at' if self.puzzle.objective == 'cost' else 'in'} {taken}."
        if best is None or best.plan is None:
            return done
        if plain(self.cost) != best.cost:
            return f"{done} Par is {best.cost}."
        if self.puzzle.objective == "cost" and len(self.trips) > len(best.plan):
            return f"{done} That is par, but {counted(len(best.plan), 'crossing')} would do."
        return f"{done} Nobody could do better."

    def _say(self, message: str, mood: Mood = "plain") -> None:
        self.message, self.mood = message and sentence(message), mood
