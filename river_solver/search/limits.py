"""How much work a search may do, and word of how it is going."""

import logging
from dataclasses import dataclass

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.model.values import whole
from solver_common.words import brief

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
        whole(1)("the limit on states", self.states)
        whole(1)("the limit on loads", self.loads)

    def check_loads(self, loads: int) -> None:
        if loads > self.loads:
            raise TooLargeError(
                f"the boat can be filled in more than {self.loads:,} ways; try a smaller boat or "
                "fewer different travellers, or raise --max-loads (in Python, Limits.loads)"
            )


DEFAULT_LIMITS = Limits()


class Meter:
    """Counts one search's work against the limits, and logs its progress."""

    def __init__(
        self, limits: Limits, advice: str = "try fewer travellers or a smaller boat"
    ) -> None:
        if not isinstance(limits, Limits):
            raise PuzzleError(f"limits must be a Limits, not {brief(limits)}")
        self.limits, self._advice = limits, advice
        self._states = self._trips = 0
        self._next_report = REPORT_EVERY

    def check_states(self, states: int) -> None:
        """Note how many states have been met."""
        if states > self._states:
            self._states = states
            if states > self.limits.states:
                self._refuse(f"more than {self.limits.states:,} states")

    def charge(self, trips: int) -> None:
        """Note further work, measured in merged trips tried."""
        self._trips += trips
        if self._trips > self.limits.states * TRIPS_PER_STATE:
            self._refuse(f"more trips than the limit of {self.limits.states:,} states allows")
        if self._trips > self._next_report:
            self._next_report = self._trips + REPORT_EVERY
            log.info("searching: %s states so far", f"{self._states:,}")

    def _refuse(self, need: str) -> None:
        raise TooLargeError(
            f"the search needs {need}; {self._advice}, "
            "or raise --max-states (in Python, Limits.states)"
        )
