"""Start-up: compile or load the kernels, the weights and the table, off every search's clock.

Each kernel is made ready by running it once on a trifle. A deal seldom needs the proofs and never
the openings, so those are left until a search does.
"""

import functools
import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext

from .beam.handmade import handmade
from .beam.learned import LearnedBeam
from .beam.scored import ScoredBeam
from .beam.unlock import ways_out
from .board import EXAMPLE, GOAL
from .proofs import pattern_store
from .proofs.bounds import lower_bound
from .proofs.depth_first import new_stack, search
from .proofs.pattern_database import deepen
from .proofs.pattern_store import blank_database
from .proofs.transpositions import new_table
from .runtime.budget import Budget
from .runtime.forks import loading
from .runtime.machine import all_cores, usable_megabytes
from .settings import Settings

_ready: set[bool] = set()


def prepare(settings: Settings, show: Callable[[str], None] = lambda text: None) -> None:
    """Make ready what a search with these settings starts with. ``show`` follows the stages."""
    learned = settings.heuristic == "learned"
    with loading:
        if learned in _ready:
            return
        all_cores()
        usable_megabytes()
        with nullcontext() if pattern_store.is_stored() else _building_database(show):
            show("Preparing the beam")
            with Budget(threads=1) as budget:
                beam = LearnedBeam(budget, 1) if learned else ScoredBeam(budget, 1, handmade)
                beam.at_width(EXAMPLE, 1, below=2)
            lower_bound(GOAL, blank_database())
        _ready.add(learned)


@functools.cache
def prepare_proofs() -> None:
    """Make ready IDA*."""
    with loading:
        pattern_store.pattern_database()
        search(new_stack(GOAL, threshold=0), new_table(1), blank_database(), 0)


@functools.cache
def prepare_openings() -> None:
    """Make ready the first stage for a tight board."""
    with loading, Budget(threads=1) as budget:
        ways_out(EXAMPLE, 1, budget, math.inf)


@contextmanager
def _building_database(show: Callable[[str], None]) -> Iterator[None]:
    """Build the database on another core, while the block compiles or loads kernels."""
    depth_reached, abandoned = 0, threading.Event()

    def report(depth: int) -> None:
        nonlocal depth_reached
        depth_reached = depth
        if abandoned.is_set():
            raise CancelledError

    deepen(blank_database(), 1, 0, 0)  # numba compiles one kernel at a time, so this goes first
    with ThreadPoolExecutor(1) as pool:
        try:
            database = pool.submit(pattern_store.load_whole, report)
            yield
            while wait([database], timeout=0.1).not_done:
                show(f"Building the table of 2x2 blocks: distance {depth_reached}")
            database.result()
        finally:
            abandoned.set()
