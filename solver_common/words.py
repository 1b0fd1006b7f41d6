"""English for messages: counts, lists, and sentences that both puzzles need."""

import re
import reprlib
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache, lru_cache
from numbers import Integral

LONGEST_QUOTE = 60
# Every solve prints these, and should not wait for the library's rules to compile.
OWN_NOUNS = {"move", "crossing", "best plan", "traveller"}


@lru_cache(maxsize=4096)
def plural(noun: str) -> str:
    if noun in OWN_NOUNS or noun.isupper():  # the library would make WS of the initial W
        return f"{noun}s"
    return _library_plural()(noun)


@cache
def _library_plural() -> Callable[[str], str]:
    from pluralizer import Pluralizer

    return Pluralizer().plural  # type: ignore[no-untyped-call]


def plurals(noun: str) -> set[str]:
    """Every plural that a reader should accept, such as both ``people`` and ``persons``."""
    endings = {"$": "s", "(?<!e)$": "es", "y$": "ies", "fe?$": "ves", "man$": "men"}
    forms = {re.sub(old, new, noun) for old, new in endings.items()}
    return forms - {noun} | {plural(noun)}


def readable(number: int) -> str:
    """A count for people: in full up to 18 digits, then rounded."""
    return f"{number:,}" if number < 10**18 else f"about {Decimal(number):.2e}".replace("e+", "e")


def counted(number: int, noun: str) -> str:
    return f"{readable(number)} {noun if number == 1 else plural(noun)}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """``A``, ``A and B``, or ``A, B and C``. An empty list is ``nobody``."""
    *rest, last = [*words] or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


class _Shortener(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return "a huge number" if abs(x) > 10**30 else repr(x)

    def repr_str(self, x: str, level: int) -> str:
        return repr(x if len(x) <= LONGEST_QUOTE else x[: LONGEST_QUOTE - 3] + "...")


def brief(value: object) -> str:
    """Any input as a message can quote it: short, and with no control characters."""
    return _Shortener().repr(value)


def whole_number(name: str, value: object, least: int, most: int, error: type[Exception]) -> int:
    """``value`` as an int. Raises ``error`` unless it is a whole number within the bounds."""
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {brief(value)}")


def missing_extra(purpose: str, extra: str) -> str:
    """The message for an optional dependency that is not installed."""
    return (
        f'{purpose} needs the "{extra}" extra. In the project\'s folder, run with '
        f'uv run --extra {extra}, or pip install ".[{extra}]"'
    )
