"""The cores and the memory that this process may use, in a container too.

Each is counted once, and only when a search needs it. psutil does not know Linux's control groups,
by which containers and job schedulers set limits. loky and dask read only the root group, and so
miss the limits of a job under Slurm or systemd.
"""

import contextlib
import functools
import math
import os
from collections.abc import Iterator
from pathlib import Path

from .forks import loading

MOST_THREADS = 256

CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUP = Path("/proc/self/cgroup")


@functools.cache
def all_cores() -> int:
    """The logical cores that the processor affinity and any CPU quota allow."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [*_limits("cpu.max"), *_limits("cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min(cores or 1, MOST_THREADS, *(math.ceil(quota / period) for quota, period in quotas))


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
    """The installed memory, or a limit if that is less."""
    limits = [*_limits("memory.max"), *_limits("memory.limit_in_bytes")]
    return min([installed_megabytes(), *(size // 10**6 for (size,) in limits)])


def _limits(*files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each control group of ours in which they set a limit."""
    for group in _own_groups():
        with contextlib.suppress(OSError, ValueError):  # no such file, or it says "max"
            numbers = [int(word) for name in files for word in (group / name).read_bytes().split()]
            if min(numbers) > 0:  # version 1 says -1 for no limit
                yield numbers


def _own_groups() -> Iterator[Path]:
    """Each group that we are in, and those above it. A container sees its own limits at the root.

    A line is ``number:controllers:group``. Version 1 has a tree for each controller, and version 2
    has one tree, whose line names none.
    """
    with contextlib.suppress(OSError):
        for line in os.fsdecode(OWN_CGROUP.read_bytes()).splitlines():
            _, controllers, group = line.split(":", 2)
            own = Path(group.lstrip("/"))
            for tree in {"", "cpu", "memory"}.intersection(controllers.split(",")):
                yield from (CGROUPS / tree / each for each in (own, *own.parents))
