"""Grading JSON Lines files of answers to generated puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from river_solver.errors import PuzzleError, TooLargeError, brief, located
from river_solver.grading.check import Verdict, verify
from river_solver.search.limits import Limits, log
from solver_common.records import Record, is_blank, json_lines
from solver_common.text import decode_stream

from .files import check_version, from_data
from .generator import VERSION

ANSWER_KEYS = ("plan", "response", "answer")


def records(file: BinaryIO) -> Iterator[tuple[int, Record | PuzzleError]]:
    """Each line's number, with its object or what is wrong with it."""
    for number, record in json_lines(decode_stream(file)):
        yield number, PuzzleError(record) if isinstance(record, str) else record


def _id_of(record: Record) -> str:
    if not isinstance(record.get("id"), str | int):
        raise PuzzleError("the key 'id' is missing")
    return str(record["id"])


def read_definitions(file: BinaryIO) -> dict[str, object]:
    """The definitions in a file of generated puzzles, by id."""
    definitions: dict[str, object] = {}
    for number, record in records(file):
        if isinstance(record, PuzzleError):
            raise record
        with located(f"line {number}"):
            if "definition" not in record:
                raise PuzzleError("the key 'definition' is missing; give the file of puzzles first")
            check_version(record, VERSION)
            if (name := _id_of(record)) in definitions:
                raise PuzzleError(f"the id {brief(name)} was used before")
            from_data(record["definition"])
            definitions[name] = record["definition"]
    if not definitions:
        raise PuzzleError("it holds no puzzles")
    return definitions


def grade(definitions: dict[str, object], answers: BinaryIO, limits: Limits) -> Iterator[Record]:
    """A verdict for every line of answers. The stored answers are never trusted: each puzzle is
    solved again. A bad line is graded unreadable, and the rest go on."""
    stored: list[tuple[int, Record]] = []
    answered = False
    for number, record in records(answers):
        if isinstance(record, dict) and _is_untouched(record):
            stored.append((number, {key: record.get(key) for key in ("id", "answer")}))
        else:
            answered |= isinstance(record, dict)
            yield _grade_line(definitions, number, record, limits)
    # Among real answers, a puzzle that was skipped must not be credited with its own solution.
    for number, record in [] if answered else stored:
        yield _grade_line(definitions, number, record, limits)


def _is_untouched(record: Record) -> bool:
    """Whether a line has no answer but the one that ``generate`` wrote."""
    generated = "definition" in record and _holds_stored_answer(record)
    return generated and "plan" not in record and "response" not in record


def _holds_stored_answer(record: Record) -> bool:
    answer = record.get("answer")
    return isinstance(answer, dict) and "optimal_plans" in answer


def _answer_of(record: Record) -> object:
    """The first answer that is not blank. The stored one never stands in for a blank one."""
    keys = [key for key in ANSWER_KEYS if key in record]
    if not keys:
        raise PuzzleError("the key 'plan' is missing")
    if len(keys) > 1 and _holds_stored_answer(record):
        keys.remove("answer")
    return next((record[key] for key in keys if not is_blank(record[key])), record[keys[0]])


def _grade_line(
    definitions: dict[str, object], number: int, record: Record | PuzzleError, limits: Limits
) -> Record:
    log.info("grading line %s", f"{number:,}")
    name = None
    try:
        if isinstance(record, PuzzleError):
            raise record
        if not is_blank(record.get("version")):
            check_version(record, VERSION)
        if (name := _id_of(record)) not in definitions:
            raise PuzzleError(f"no puzzle has the id {brief(name)}")
        result = verify(from_data(definitions[name]), _answer_of(record), limits=limits).to_dict()
    except PuzzleError as error:
        result = Verdict("unreadable", str(error)).to_dict()
    except TooLargeError as error:
        result = Verdict("unreadable", str(error)).to_dict() | {"verdict": "unknown"}
    return {"id": name, "line": number} | result
