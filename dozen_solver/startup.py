"""Start-up: compile or load the kernels, the weights and the table, off every search's clock.

Each kernel is made ready by running it once on a trifle. A search at a fixed width seldom needs
the proofs, so it leaves them until it does. The first run of all prepares everything.
"""

import functools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager

from .beam.handmade import handmade
from .beam.learned import LearnedBeam
from .beam.scored import ScoredBeam
from .board import EXAMPLE, GOAL
from .proofs import pattern_store
from .proofs.block_states import BlockStates
from .proofs.bounds import lower_bound
from .proofs.depth_first import new_stack, search
from .proofs.pattern_database import deepen
from .proofs.pattern_store import blank_database
from .proofs.transpositions import new_table
from .runtime.budget import Budget
from .runtime.forks import loading
from .runtime.machine import all_cores, usable_megabytes
from .settings import Settings

_NARROW = 32
"""No beam up to this width is shared among threads."""
_WIDE = 128
"""One of this width is, and the other threads have a kernel of their own."""

_ready: set[tuple[bool, bool, bool]] = set()


def prepare(settings: Settings, show: Callable[[str], None] = lambda text: None) -> None:
    """Make ready what a search with these settings starts with. ``show`` follows the stages."""
    learned, timed = settings.heuristic == "learned", settings.width is None
    wide = settings.width is None or settings.width > _NARROW
    with loading:
        if (learned, timed, wide) in _ready:
            return
        all_cores()
        usable_megabytes()
        if timed or not pattern_store.is_stored():
            with _loading_database(show):
                show("Preparing the beam")
                _run_beam_kernels(learned, wide=True)
                show("Preparing the proofs")
                _run_proof_kernels()
        else:
            _run_beam_kernels(learned, wide=wide)
        lower_bound(GOAL, blank_database())
        _ready.add((learned, timed, wide))


@functools.cache
def prepare_proofs() -> None:
    """Make ready IDA* and the search for a dead block."""
    with loading:
        pattern_store.pattern_database()
        _run_proof_kernels()


@contextmanager
def _loading_database(show: Callable[[str], None]) -> Iterator[None]:
    """Read or build the database on another core, while the block compiles or loads kernels."""
    depth_reached, abandoned = 0, threading.Event()

    def report(depth: int) -> None:
        nonlocal depth_reached
        depth_reached = depth
        if abandoned.is_set():
            raise CancelledError

    if not pattern_store.is_stored():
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


@functools.cache
def _run_proof_kernels() -> None:
    search(new_stack(GOAL, threshold=0), new_table(1), blank_database(), 0)
    BlockStates(EXAMPLE, cells=[0], limit=1).expand(1)


@functools.cache
def _run_beam_kernels(learned: bool, *, wide: bool) -> None:
    with Budget(threads=2) as budget:
        if learned:
            width = _WIDE if wide else 1
            LearnedBeam(budget, width).at_width(EXAMPLE, width, below=3)
        else:
            ScoredBeam(budget, 1, handmade).at_width(EXAMPLE, 1, below=2)
