"""The cores and the memory that this process may use, in a container too.

Each is counted once. The libraries are imported late, so that only a search waits for them.
"""

from __future__ import annotations

import contextlib
import functools
from pathlib import Path

from .forks import loading

MOST_THREADS = 256

# psutil does not know cgroups. dask.distributed does, but takes as long to import as numba.
CGROUP_MEMORY_LIMITS = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)


@functools.cache
def all_cores() -> int:
    """The logical cores that the processor affinity and a container's CPU quota allow."""
    with loading:
        import loky

    return min(int(loky.cpu_count()), MOST_THREADS)


def usable_threads(wanted: int | None) -> int:
    """All the cores, or fewer if fewer are wanted. More threads would only hold each other up."""
    return min(int(wanted or MOST_THREADS), all_cores())


@functools.cache
def installed_megabytes() -> int:
    with loading:
        import psutil

    return int(psutil.virtual_memory().total) // 10**6


@functools.cache
def usable_megabytes() -> int:
    """The installed memory, or a container's limit if that is less."""
    megabytes = installed_megabytes()
    for limit in CGROUP_MEMORY_LIMITS:
        with contextlib.suppress(OSError, ValueError):  # no such file, or it says "max"
            megabytes = min(megabytes, int(limit.read_bytes()) // 10**6)
    return megabytes
