import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from dozen_solver.runtime.machine import usable_threads

# The tests, and the processes that they start, leave the user's own cache folder alone.
os.environ.setdefault("DOZEN_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "dozen"))
# A command that crashes shows where, so that a failing test says why.
os.environ["DOZEN_TRACEBACK"] = "1"
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# Seeded, and with no deadline: the first example of a kernel test pays for compiling.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """What ``-n auto`` means. It heeds a container's quota, and each worker compiles at first."""
    return usable_threads(8)
