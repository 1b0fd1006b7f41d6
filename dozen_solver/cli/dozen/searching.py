"""Running the solver from a command: its start-up, its progress and its exit status."""

import gc
import os
import signal
import threading

from dozen_solver.cli import progress
from dozen_solver.cli.console import warn
from dozen_solver.cli.exits import DONE, INTERRUPTED, NO, UNDECIDED
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution

EXIT_STATUS = {"solved": DONE, "unsolvable": NO, "unknown": UNDECIDED}
WARM_START = 2.5  # seconds; loading compiled code is over before this, and shows nothing
OBJECTS_BETWEEN_COLLECTIONS = 150_000  # more than a warm start makes


def start_solver(settings: Settings | None = None, abrupt: bool = True) -> None:
    """Compile or load the solver, saying so if it will take long.

    The compiler can swallow a KeyboardInterrupt, and there is nothing to keep yet. So Ctrl-C
    ends the process at once, unless the caller has a terminal to restore.
    """
    if settings and settings.method == "pencil":  # it needs no kernel and no table
        return
    progress.follow_log("dozen_solver", warn)  # it logs before a wait, as when it has to compile
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start idle threads
    abrupt = abrupt and threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED)) if abrupt else None
    thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # or it goes over and over numba's many objects
    try:
        with progress.task("Starting", delay=WARM_START):
            from dozen_solver.startup import prepare

            prepare(settings or Settings(), progress.report)
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)
        if abrupt:
            signal.signal(signal.SIGINT, before)


def show_search(best: Solution) -> None:
    """A ``progress`` function for the solver, within a task whose total is in seconds."""
    found = "no solution yet" if best.length is None else f"best {best.length} moves"
    progress.report(f"{found}, at least {best.lower_bound}, {best.nodes:,} nodes", best.seconds)
