"""Start-up: compile or load the kernels, the weights and the table before any clock starts."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable

from .beam import scored
from .beam.learned import LearnedBeam
from .board import EXAMPLE, GOAL
from .proofs.dead import explore
from .proofs.ida import Prover
from .proofs.table import block_table
from .runtime.budget import Budget
from .runtime.compile import CACHE

_lock = threading.Lock()
_ready: set[bool] = set()


def prepare(
    learned: bool,
    say: Callable[[str], None] = lambda text: None,
    show: Callable[[str], None] = lambda text: None,
) -> None:
    """Run each kernel that a search may need. ``say`` warns of a wait; ``show`` follows it."""
    with _lock:
        if learned in _ready:
            return
        mark = CACHE and CACHE / f"ready-{'learned' if learned else 'scored'}"
        if not (mark and mark.exists()):
            once = "This happens once." if mark else "No cache folder is writable."
            say(f"Compiling the solver for this processor, about 20 seconds. {once}")
        block_table(lambda depth: show(f"Building the table of 2x2 blocks: distance {depth}"))
        with Budget(2) as budget:
            show("Preparing the proofs")
            Prover(GOAL.after("A+1"), 1, budget, 1).run(float("inf"), 1)
            next(explore(EXAMPLE, ((0, 1), (0, 1)), 1))
            show("Preparing the beam")
            if learned:
                LearnedBeam(budget, 128).at_width(EXAMPLE, 128, 6)
            else:
                scored.ScoredBeam(budget, 1, scored.handmade).at_width(EXAMPLE, 1, 2)
        if mark:
            with contextlib.suppress(OSError):
                mark.touch()
        _ready.add(learned)
