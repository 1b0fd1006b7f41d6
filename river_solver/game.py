"""A game in progress. It takes keys and keeps score, and knows nothing of terminals.

Where one rower takes one passenger, as in Chris Howard Stone's Cross the River, a key makes the
trip at once. Elsewhere keys put travellers aboard or ashore, and Enter sails.
"""

from __future__ import annotations

import string
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from .errors import PuzzleError, TooLargeError, exact, plain
from .model.plans import (
    IllegalTripError,
    Position,
    Trip,
    check_deadline,
    check_start,
    cost_words,
    cross,
    is_goal,
    moved,
    start,
    trip_costs,
)
from .model.puzzle import Puzzle
from .model.words import landing, listing, sentence
from .search.limits import Limits
from .search.solver import onward, solve

QUIT, UNDO, HINT = ("q", "escape"), ("backspace", "delete", "u"), ("?",)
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
    def __init__(self, puzzle: Puzzle, limits: Limits = COACH_LIMITS) -> None:
        if broken := check_start(puzzle):
            raise PuzzleError(f"{puzzle.name}: {broken}")
        self.puzzle, self.limits = puzzle, limits
        self.keys = assign_keys(puzzle)
        self.instant = bool(puzzle.sole_rower) and puzzle.boat.capacity == len(puzzle.places) == 2
        self.trips: list[Trip] = []
        self.position = start(puzzle)
        self.aboard: Counter[str] = Counter()
        self.heading = self._landings()[0]
        self.message = ""
        self.mood: Literal["plain", "bad", "good"] = "plain"
        self.has_quit = False
        self._before_mistake: list[Trip] = []
        self.par = "unknown"
        self._best = None
        with suppress(TooLargeError):
            self._best = solve(puzzle, limits=limits).cost
            self.par = "none: it is unsolvable" if self._best is None else str(self._best)
        self._check_win()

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
        """Act on a key from ``terminal.keyboard``. Returns False if it means nothing here."""
        key = key.lower()
        if key in QUIT:
            self.has_quit = True
        elif key in UNDO:
            self.undo()
        elif key in HINT:
            self._say(self.hint())
        elif key in self.keys and self.instant:
            self.sail({self.keys[key]: 1})
        elif key in self.keys:
            self.board(self.keys[key])
        elif key == "enter" and not self.instant:
            self.sail(self.aboard)
        elif key in ("tab", "left", "right") and len(self.puzzle.places) > 2:
            landings = self._landings()
            turn = -1 if key == "left" else 1
            self.heading = landings[(landings.index(self.heading) + turn) % len(landings)]
            self._say("")
        else:
            return False
        return True

    def board(self, name: str) -> None:
        """Put one more of a name aboard or, if there is no more or no room, put them ashore."""
        boat, present = self.puzzle.boat, self.position.banks[self.position.boat].get(name, 0)
        rower = self.puzzle.sole_rower
        kept_for_rower = rower not in (None, name) and rower not in self.aboard
        full = self.aboard.total() + kept_for_rower >= (boat.capacity or self.puzzle.size)
        self._say("")
        if self.aboard[name] < present and not full:
            self.aboard[name] += 1
        elif self.aboard[name]:
            del self.aboard[name]
        elif present:
            self._say("The boat is full.", "bad")
        else:
            here = landing(self.position.boat)
            nobody = f"no {name} is" if self.puzzle.by_name[name].count > 1 else None
            absent = nobody or f"{self.puzzle.one(name)} is not"
            self._say(f"{absent} on {here}, where the boat is", "bad")

    def sail(self, load: dict[str, int]) -> None:
        rower = {self.puzzle.sole_rower: 1} if self.puzzle.sole_rower else {}
        names = self.puzzle.in_order(Counter({**load, **rower}).elements())
        trip = Trip(self.position.boat, self.heading, tuple(names))
        try:
            cross(self.puzzle, self.position, trip)
        except IllegalTripError as error:
            if error.rule is None:
                self._say(str(error), "bad")
            else:
                self._restart(error)
            return
        try:
            check_deadline(self.puzzle, sum(trip_costs(self.puzzle, [*self.trips, trip])))
        except IllegalTripError as error:
            self._restart(error)
            return
        self._before_mistake = []
        self._go_to([*self.trips, trip])
        self._check_win()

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
        try:
            best = onward(self.puzzle, self.position, self.limits)
        except TooLargeError:
            return "This puzzle is too large for a quick hint."
        if best is None:
            return "No plan reaches the goal: this puzzle is unsolvable."
        needed, deadline = best.cost, self.puzzle.deadline
        rest = cost_words(self.puzzle, needed)
        if deadline is not None and exact(needed) + self.cost > exact(deadline):
            return f"Too late for the deadline: the best from here takes {rest}."
        trip = best.trip
        riders = listing(self.puzzle.roll(Counter(trip.load)))
        return f"Hint: send {riders} to {landing(trip.landing)}. The best from here takes {rest}."

    def _landings(self) -> list[str]:
        here = self.position.boat
        return [p for p in self.puzzle.places if (here, p) in self.puzzle.passed] or [here]

    def _go_to(self, trips: list[Trip]) -> None:
        position: Position = start(self.puzzle)
        for trip in trips:
            position = moved(self.puzzle, position, trip)
        self.trips, self.position, self.aboard = trips, position, Counter()
        self.heading = self._landings()[0]
        self._say("")

    def _restart(self, error: IllegalTripError) -> None:
        self._before_mistake = self.trips
        self._go_to([])
        self._say(f"{sentence(str(error))} Start again!", "bad")

    def _check_win(self) -> None:
        if self.won:
            taken = cost_words(self.puzzle, plain(self.cost))
            par = "" if self._best is None else f" Par is {self._best}."
            praise = " Nobody could do better." if plain(self.cost) == self._best else par
            self._say(f"Congratulations! You did it in {taken}.{praise}", "good")

    def _say(self, message: str, mood: Literal["plain", "bad", "good"] = "plain") -> None:
        self.message, self.mood = message and sentence(message), mood
