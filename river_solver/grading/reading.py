"""From text or data to the steps that were written. None stands for "impossible"."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from river_solver.model.positions import Trip
from river_solver.model.puzzle import Puzzle
from river_solver.search.solver import Solution
from solver_common.replies import NoAnswerError, UnreadableError, read_answer
from solver_common.replies.parsing import as_list, check_keys, read_text
from solver_common.words import brief, listed

from .grammar import Step, counted_load, parse_plan, vocabulary
from .printed import read_printed
from .vocabulary import Names, Riders

PRINTED_FIELDS = ("puzzle", "status", "crossings", "cost", "optimal_plans", "explanation")
MOST_TRIPS = 20_000
MOST_RIDERS = 2_000_000  # over a whole plan


@dataclass
class Reader:
    puzzle: Puzzle
    solution: Callable[[], Solution]
    """Called only for ``solve``'s account of why there is no plan. That is free text, so it is
    read only if it is word for word what ``solve`` says."""

    def read(self, answer: object) -> list[Step] | None:
        """Raises UnreadableError."""
        if answer is None:
            raise NoAnswerError
        if isinstance(answer, Solution):
            answer = answer.to_dict()
        if not isinstance(answer, str):
            return self._checked(self._data(answer))
        names = (self.puzzle.name, *self.puzzle.by_name, *self.puzzle.places, *self.puzzle.boats)
        if re.search("(?i)think|answer|solution|boxed", " ".join(names)):
            with suppress(UnreadableError):  # What looks like a tag or a label may be a name.
                return self._text(answer)
        return read_answer(answer, self._text)

    def _checked(self, steps: list[Step] | None) -> list[Step] | None:
        """Refuse steps that leave too much unsaid, whatever the position that they start from."""
        puzzle, has_island = self.puzzle, len(self.puzzle.places) > 2
        riders = sum(heads for step in steps or () for _, heads in step.load)
        if len(steps or ()) > MOST_TRIPS or riders > MOST_RIDERS:
            raise UnreadableError(f"at most {MOST_TRIPS:,} trips and {MOST_RIDERS:,} riders")
        for step in steps or ():
            if has_island and not step.landing:
                raise UnreadableError(f"a landing, such as '-> {puzzle.places[1]}'", step.at)
            if len(puzzle.fleet) > 1 and not step.boat:
                raise UnreadableError(f"the boat, {listed(puzzle.boats, 'or')}", step.at)
            has_origin = step.origin or (step.landing and not has_island)
            if puzzle.fleet.get(step.boat, puzzle.boat).count > 1 and not has_origin:
                raise UnreadableError("a trip that says where it starts", step.at)
        return steps

    def _text(self, text: str) -> list[Step] | None:
        if self._is_printed_claim(text):
            return None
        steps = read_printed(self.puzzle, text)
        if steps is None:
            steps = read_text(text, partial(parse_plan, self.puzzle), self._data)
        return self._checked(steps)

    def _is_printed_claim(self, text: str) -> bool:
        text, headline = text.lstrip("\ufeff").strip(), f"{self.puzzle.name}: unsolvable, proved."
        if not text.startswith(headline):
            return False
        return text == headline or text.split() == str(self.solution()).split()

    def _data(self, answer: object) -> list[Step] | None:
        if isinstance(answer, Mapping):
            check_keys(answer, ("moves",) if "moves" in answer else ("plan", *PRINTED_FIELDS))
            self._check_printed(answer)
            if answer.get("status") == "unsolvable":
                return None
            answer = answer.get("plan", answer.get("moves"))
        return [self._trip(item) for item in as_list(answer, "text or a list of trips")]

    def _check_printed(self, fields: Mapping[str, Any]) -> None:
        """Nothing may hide in the fields of ``solve --json`` that are passed over."""
        for key in fields.keys() - {"plan", "moves", "explanation"}:
            is_name = fields[key] == self.puzzle.name
            if not (is_name or re.fullmatch("solved|unsolvable|None|[-+.e0-9]+", str(fields[key]))):
                raise UnreadableError("what solve prints here", key)
        if fields.get("status") == "unsolvable" and fields.get("plan"):
            raise UnreadableError("either a plan or no solution", "unsolvable")
        if "explanation" in fields:
            why = self.solution().explanation
            if why is None or fields["explanation"] != why.to_dict():
                raise UnreadableError("what solve prints here", "explanation")

    def _trip(self, item: Any) -> Step:
        """A load, the text of a trip, or an object with a load and perhaps a boat and places."""
        known = vocabulary(self.puzzle)
        if isinstance(item, str) and not known.travellers.get(item):
            with suppress(UnreadableError):
                if (steps := parse_plan(self.puzzle, item, is_one_trip=True)) and not steps[1:]:
                    return replace(steps[0], at=None)
            raise UnreadableError("one trip", item)
        if isinstance(item, Trip):
            item = item.to_dict()
        fields = item if isinstance(item, Mapping) else {"load": item}
        check_keys(fields, ("load", "from", "to", "boat"))
        said = (("from", known.places), ("to", known.places), ("boat", known.boats))
        origin, to, boat = (_name(names, fields[k]) if k in fields else None for k, names in said)
        load = fields.get("load")
        load = [load] if isinstance(load, str | int) else as_list(load, "a list of travellers")
        if load and all(type(n) is int and 0 <= n < 10**6 for n in load) and not known.has_numbers:
            return Step(counted_load(self.puzzle, [str(n) for n in load], None), origin, to, boat)
        return Step([Riders(_name(known.short, name)) for name in load], origin, to, boat)


def _name(names: Names, value: object) -> str:
    spelling = value if isinstance(value, str) else brief(value)
    if name := names.get(spelling):
        return name
    raise UnreadableError("a name from the puzzle", spelling)
