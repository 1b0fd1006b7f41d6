"""How much work a search may do, and word of how it is going."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from river_solver.errors import TooLargeError, check_whole

log = logging.getLogger("river_solver")

TRIPS_PER_STATE = 120
REPORT_EVERY = 500_000  # trips


@dataclass(frozen=True)
class Limits:
    """Past either limit the work stops with TooLargeError."""

    states: int = 200_000
    """Merged states that one search may meet. It also caps the trips tried between them."""
    loads: int = 100_000
    """Merged ways to fill the boat at one landing."""

    def __post_init__(self) -> None:
        check_whole("the limit on states", self.states, 1)
        check_whole("the limit on loads", self.loads, 1)

    def check_loads(self, loads: int) -> None:
        if loads > self.loads:
            raise TooLargeError(
                f"the boat can be filled in more than {self.loads:,} ways; try a smaller boat or "
                "fewer different travellers, or raise --max-loads (in Python, Limits.loads)"
            )


DEFAULT_LIMITS = Limits()


class Meter:
    """Counts one search's work against the limits, and logs its progress."""

    def __init__(self, limits: Limits) -> None:
        self.most = limits.states
        self.trips = 0
        self.next_report = REPORT_EVERY

    def charge(self, states: int, trips: int) -> None:
        """Note the states met so far, and further trips tried."""
        self.trips += trips
        if states > self.most:
            self.refuse(f"more than {self.most:,} states")
        if self.trips > self.most * TRIPS_PER_STATE:
            self.refuse(f"more trips than the limit of {self.most:,} states allows")
        if self.trips > self.next_report:
            self.next_report = self.trips + REPORT_EVERY
            log.info("searching: %s states so far", f"{states:,}")

    def refuse(self, need: str) -> None:
        raise TooLargeError(
            f"the search needs {need}; try fewer travellers or a smaller boat, "
            "or raise --max-states (in Python, Limits.states)"
        )
