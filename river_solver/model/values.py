"""The values that puzzles are written with, and the checks that name a fault at the door.

A check takes a key, for its message, and a value. It returns the value in its stored form.
"""

import difflib
import numbers
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from functools import cache, partial
from typing import Annotated, Any, get_args, get_type_hints

from river_solver.errors import PuzzleError
from solver_common.words import brief, whole_number

Number = int | float
Check = Callable[[str, Any], Any]

ANYONE, PARTNER, ANYWHERE = "anyone", "partner", "anywhere"
LARGEST_NUMBER = 10**12
LONGEST_NAME = 60
# Joiners, tags and characters newer than this Python are all part of real names, so the test is
# for what would garble a terminal or an XML file: controls, halves of a surrogate pair, overrides
# of the direction of writing, and the two non-characters that XML refuses.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


class Checked:
    """A base for frozen dataclasses whose fields are declared as ``Annotated[type, check]``."""

    def __post_init__(self) -> None:
        for key, default, check in _declared(type(self)):  # type: ignore[arg-type]
            if (value := getattr(self, key)) is not default:
                vars(self)[key] = check(key.rstrip("_"), value)


@cache
def _declared(kind: Any) -> list[tuple[str, object, Check]]:
    hints, declared = get_type_hints(kind, include_extras=True), []
    for field in fields(kind):
        hint = hints[field.name]
        given = get_args(hint)[0] if field.default is None else hint  # the X of X | None
        declared.append((field.name, field.default, given.__metadata__[0]))
    return declared


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """A complaint about ``word`` that suggests the nearest choice, or else lists them."""
    known = list(dict.fromkeys(choices))
    text = (word if isinstance(word, str) else brief(word))[:LONGEST_NAME].casefold()
    folded = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(text, folded, n=1):
        return f"unknown {what} {brief(word)}; did you mean {folded[near[0]]!r}?"
    listed = ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
    return f"unknown {what} {brief(word)}; choose from {listed}"


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise PuzzleError(unknown(what, value, choices))


def check_keyword(what: str, value: object, choices: Collection[str]) -> str:
    """One of a few fixed words in lower case, however its letters were written."""
    if not isinstance(value, str) or value.casefold() not in choices:
        raise PuzzleError(unknown(what, value, choices))
    return value.casefold()


def whole(least: int, most: int = LARGEST_NUMBER) -> Callable[[str, object], int]:
    """The check for a whole number within these bounds."""
    return partial(whole_number, least=least, most=most, error=PuzzleError)


def check_number(key: str, value: Any) -> Number:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise PuzzleError(f"{key} must be a number, not {brief(value)}")
    if value < 0 or not value <= LARGEST_NUMBER:  # NaN fails every comparison
        raise PuzzleError(f"{key} must be from 0 to {LARGEST_NUMBER:,}, not {brief(value)}")
    return int(float(value)) if float(value).is_integer() else float(value)


def check_flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise PuzzleError(f"{key} must be true or false, not {brief(value)}")
    return value


def check_text(key: str, value: object, longest: int = 2000) -> str:
    if not isinstance(value, str):
        raise PuzzleError(f"{key} must be text in quotes, not {brief(value)}")
    if len(value) > longest:
        raise PuzzleError(f"{key} is longer than {longest:,} characters")
    text = unicodedata.normalize("NFC", " ".join(value.split()))
    if CONTROL.search(text):
        raise PuzzleError(f"{key} {brief(value)} holds a control character")
    return text


def check_name(key: str, value: object) -> str:
    name = check_text(key, value, LONGEST_NAME)
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise PuzzleError(f"{key} must not be empty")
    if "," in name or "|" in name:
        raise PuzzleError(f"{key} {brief(value)} must not hold ',' or '|'")
    return name


def check_list(key: str, value: object) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise PuzzleError(f"{key} must be a list, not {brief(value)}")
    return tuple(value)


def check_names(key: str, value: object) -> tuple[str, ...]:
    """One name, several with commas between, or a list of them."""
    if isinstance(value, str):
        value = value.split(",")
    elif isinstance(value, dict) or not isinstance(value, Iterable):
        raise PuzzleError(f"{key} must be a name in quotes or a list of names, not {brief(value)}")
    return tuple(check_name(key, name) for name in value)


def check_some(key: str, value: object) -> tuple[str, ...]:
    if not (names := check_names(key, value)):
        raise PuzzleError(f"{key} needs at least one name")
    return names


def check_table(key: str, value: object, check: Check) -> dict[str, Any]:
    """A table of names, each with a value that passes ``check``."""
    if not isinstance(value, Mapping):
        raise PuzzleError(f"{key} must be a table of names and values, not {brief(value)}")
    table = {}
    for word, item in value.items():
        if (name := check_name(f"{key}: name", word)) in table:
            raise PuzzleError(f"{key}: {name!r} is named twice")
        table[name] = check(f"{key}: {name}", item)
    return table


Name = Annotated[str, check_name]
Names = Annotated[str | Sequence[str], check_some]
Quantity = Annotated[Number, check_number]


def exact(number: Number) -> int | Fraction:
    """A number as it was typed, so that 0.1 + 0.2 is within a limit of 0.3."""
    return number if isinstance(number, int) else Fraction(repr(number))


def plain(number: int | Fraction) -> Number:
    """The inverse of ``exact``."""
    return int(number) if number.denominator == 1 else float(number)
