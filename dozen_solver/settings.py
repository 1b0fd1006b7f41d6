"""The settings of a search, checked before any work is done or any kernel loaded."""

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from solver_common.words import whole_number

from .errors import InputError
from .runtime.machine import MOST_THREADS, installed_megabytes, usable_megabytes

Method = Literal["auto", "beam", "ida", "pencil"]
HeuristicName = Literal["learned", "handmade"]
Heuristic = HeuristicName | Callable[[Any], Any]
METHODS: tuple[Method, ...] = get_args(Method)
HEURISTICS: tuple[HeuristicName, ...] = get_args(HeuristicName)

USUAL_TIME = 1.0
"""The seconds that a search takes when it is given no budget."""
PATIENCE = 30.0
"""The seconds to which such a search goes on while it has no verdict."""
MEMORY = 1_000
"""Megabytes for the beam, when a time or a width is given."""
USUAL_MEMORY = 150
"""Megabytes for the beam, when neither is."""
FIXED_MEMORY = 350
"""Megabytes that the rest of the solver may need: the compiler, the block table and IDA*."""
LEAST_MEMORY = 20
"""Megabytes that are taken to be spare however little the machine has."""
MOST_WIDTH = 4_000_000


@dataclass(frozen=True)
class Settings:
    time: float | None = None
    width: int | None = None
    method: Method = "auto"
    heuristic: Heuristic = "learned"
    threads: int | None = None
    memory: int | None = None

    def __post_init__(self) -> None:
        if self.time is not None and self.width is not None:
            raise InputError("give a time or a width, not both")
        timed = isinstance(self.time, numbers.Real) and 0 < self.time < math.inf
        if self.time is not None and not timed:
            raise InputError(f"time must be a number of seconds above 0, not {self.time!r}")
        if self.width is not None:
            whole_number("width", self.width, 1, MOST_WIDTH, InputError)
        if self.threads is not None:
            whole_number("threads", self.threads, 1, MOST_THREADS, InputError)
        if self.memory is not None:
            whole_number("memory, in megabytes,", self.memory, 1, installed_megabytes(), InputError)
        if self.method not in METHODS:
            raise InputError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}")
        if not callable(self.heuristic) and self.heuristic not in HEURISTICS:
            names = ", ".join(HEURISTICS)
            raise InputError(f"heuristic must be {names} or a function, not {self.heuristic!r}")

    @property
    def megabytes(self) -> int:
        """The cap on the beam's memory."""
        usual = self.time is None and self.width is None
        spare = max(usable_megabytes() - FIXED_MEMORY, LEAST_MEMORY)
        if self.memory:
            return min(self.memory, spare)
        return min(USUAL_MEMORY if usual else MEMORY, spare // 2)

    def most_width(self, bytes_a_board: int) -> int:
        """The widest beam that the memory cap allows. Refuses a ``width`` beyond it."""
        cap = self.megabytes
        most = min(cap * 10**6 // bytes_a_board, MOST_WIDTH)
        if self.width is not None and self.width > most:
            raise InputError(
                f"a width of {self.width:,} needs {math.ceil(self.width * bytes_a_board / 1e6):,} "
                f"MB, and the cap is {cap:,} MB: use a width up to {most:,}, or allow more memory"
            )
        return most
