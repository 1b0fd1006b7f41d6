"""What can go wrong, and the checks that name the fault at the door."""

from __future__ import annotations

import difflib
import numbers
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

Number = int | float
LARGEST_NUMBER = 10**12
LONGEST_NAME = 60
# Joiners, tags and characters newer than this Python are all part of real names, so the test is
# for what would garble a terminal or an XML file: controls, halves of a surrogate pair, overrides
# of the direction of writing, and the two non-characters that XML refuses.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


class PuzzleError(ValueError):
    """A puzzle, parameter or file that cannot be used. The message names the place and cause."""


class TooLargeError(RuntimeError):
    """The work would pass a limit, so the answer is unknown. The message says what to change."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Prefix any PuzzleError with the place where it arose."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None


class _Shortener(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return "a huge number" if abs(x) > 10**30 else repr(x)


def brief(value: object) -> str:
    """A value as it can safely be quoted in a message."""
    shortener = _Shortener()
    shortener.maxstring = LONGEST_NAME
    return shortener.repr(value)


def set_checked(instance: object, **values: object) -> None:
    """Store the checked form of a frozen dataclass's fields."""
    for key, value in values.items():
        object.__setattr__(instance, key, value)


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """A complaint about ``word`` that suggests the nearest choice, or else lists them."""
    known = list(dict.fromkeys(choices))
    text = (word if isinstance(word, str) else brief(word))[:LONGEST_NAME].casefold()
    folded = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(text, folded, n=1):
        return f"unknown {what} {brief(word)}; did you mean {folded[near[0]]!r}?"
    listed = ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
    return f"unknown {what} {brief(word)}; choose from {listed}"


def check_choice(what: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise PuzzleError(unknown(what, value, known))


def check_keyword(what: str, value: object, choices: Iterable[str]) -> str:
    """One of a few fixed words in lower case, however its letters were written."""
    word = value.casefold() if isinstance(value, str) else None
    known = list(choices)
    if word is None or word not in known:
        raise PuzzleError(unknown(what, value, known))
    return word


def check_whole(key: str, value: object, least: int, most: int = LARGEST_NUMBER) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise PuzzleError(f"{key} must be a whole number, not {brief(value)}")
    if not least <= int(value) <= most:
        bound = f"at least {least:,}" if int(value) < least else f"at most {most:,}"
        raise PuzzleError(f"{key} must be {bound}, not {brief(value)}")
    return int(value)


def check_number(key: str, value: Any) -> Number:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise PuzzleError(f"{key} must be a number, not {brief(value)}")
    if value < 0 or not value <= LARGEST_NUMBER:  # NaN fails every comparison
        raise PuzzleError(f"{key} must be from 0 to {LARGEST_NUMBER:,}, not {brief(value)}")
    return int(float(value)) if float(value).is_integer() else float(value)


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
    is_blank = all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name)
    if is_blank or "," in name or "|" in name:
        raise PuzzleError(f"{key} {brief(value)} must not be empty or hold ',' or '|'")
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


def exact(number: Number) -> int | Fraction:
    """A number as it was typed, so that 0.1 + 0.2 is within a limit of 0.3."""
    return number if isinstance(number, int) else Fraction(repr(number))


def plain(number: int | Fraction) -> Number:
    """The inverse of ``exact``."""
    return int(number) if number.denominator == 1 else float(number)
