"""Start-up: compile or load the kernels, the weights and the table before any clock starts."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable

from numba.core import event

from .beam import scored
from .beam.handmade import handmade
from .beam.learned import LearnedBeam
from .board import EXAMPLE, GOAL
from .proofs.block_states import BlockStates
from .proofs.ida import Prover
from .proofs.pattern_store import pattern_database
from .runtime.budget import Budget
from .runtime.machine import all_cores, usable_megabytes

_lock = threading.Lock()
_ready: set[bool] = set()


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._said = say, False

    def on_start(self, _: object) -> None:
        if not self._said:
            self._said = True
            self._say("Compiling the solver for this processor, about 20 seconds.")

    def on_end(self, _: object) -> None:
        pass


def prepare(
    learned: bool,
    say: Callable[[str], None] = lambda text: None,
    show: Callable[[str], None] = lambda text: None,
) -> None:
    """Run each kernel that a search may need. ``say`` warns of a wait; ``show`` follows it."""
    with _lock:
        if learned in _ready:
            return
        with event.install_listener("numba:compile", _Announcer(say)):
            _load_database(show)
            show("Preparing the proofs")
            _run_proof_kernels()
            show("Preparing the beam")
            _run_beam_kernels(learned)
        _ready.add(learned)


def _load_database(show: Callable[[str], None]) -> None:
    with Budget(threads=2) as budget:
        # Reading the file leaves the interpreter free, which hides the counting's imports.
        counting = budget.beside(_count_cores_and_memory)
        pattern_database(lambda depth: show(f"Building the table of 2x2 blocks: distance {depth}"))
        counting.result()


def _count_cores_and_memory() -> None:
    all_cores()
    usable_megabytes()


def _run_proof_kernels() -> None:
    with Budget(threads=1) as budget:
        Prover(GOAL.after("A+1"), bound=1, budget=budget, threads=1).run(math.inf, nodes=1)
    BlockStates(EXAMPLE, cells=[0], limit=1).expand(1)


def _run_beam_kernels(learned: bool) -> None:
    with Budget(threads=2) as budget:
        if learned:
            width = 128  # wide enough for a second thread, which has a kernel of its own
            LearnedBeam(budget, width).at_width(EXAMPLE, width, below=6)
        else:
            scored.ScoredBeam(budget, 1, handmade).at_width(EXAMPLE, 1, below=2)
