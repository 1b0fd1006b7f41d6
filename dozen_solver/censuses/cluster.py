"""A census's workers on a dask.distributed cluster, and a cause for each way that it can fail."""

from __future__ import annotations

import contextlib
import pkgutil
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from dozen_solver.errors import InputError
from solver_common.words import missing_extra

from .plan import Plan, Record, work

ANSWER_WAIT = 10.0
"""Seconds that a scheduler has to answer."""
WORKER_WAIT = 20.0
"""Seconds that a cluster may be without workers, as while they start or restart."""


class ClusterError(InputError):
    """The cluster cannot go on. What it has finished is in the census's folder."""


class ClusterWorkers:
    """Get one from ``connect``."""

    def __init__(self, address: str, client: Any) -> None:
        self._address, self._client = address, client
        self._pool = client.get_executor(pure=False)
        self._workers_seen = time.monotonic()

    def capacity(self) -> int:
        """How many shards to have under way. Asking also shows that the cluster is alive."""
        try:
            threads: int = sum(self._client.nthreads(callback_timeout=ANSWER_WAIT).values())
        except Exception as error:  # which one depends on the moment that the connection went
            raise ClusterError(f"lost the scheduler at {self._address}") from error
        if threads:
            self._workers_seen = time.monotonic()
        elif time.monotonic() - self._workers_seen > WORKER_WAIT:
            raise ClusterError(
                f"the scheduler at {self._address} has had no workers for {WORKER_WAIT:g} seconds; "
                "start some with `dask worker`"
            )
        return 2 * threads

    def check(self) -> None:
        """Wait for workers, and see that they have the package. A task would only kill them."""
        while not self.capacity():
            time.sleep(0.2)
        with self._explaining_failure():
            self._client.run(
                pkgutil.resolve_name, "dozen_solver:__version__", callback_timeout=WORKER_WAIT
            )

    def submit(self, plan: Plan, indices: range, fingerprint: str) -> Future[list[Record]]:
        with self._explaining_failure():
            future: Future[list[Record]] = self._pool.submit(work, plan, indices, fingerprint)
        return future

    def result(self, future: Future[list[Record]]) -> list[Record]:
        with self._explaining_failure():
            return future.result()

    def stop(self) -> None:
        """Nothing to do: the scheduler drops the work of a client that leaves."""

    @contextlib.contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.capacity()  # a lost scheduler explains anything else
            raise ClusterError(f"the cluster at {self._address} failed: {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, ImportError):
        return f"{error}; install this release on the scheduler and on every worker"
    return f"{type(error).__name__}: {error}"


@contextlib.contextmanager
def connect(address: str) -> Iterator[ClusterWorkers]:
    try:
        import distributed
    except ImportError:
        raise InputError(missing_extra("a census on a scheduler", "dask")) from None
    try:
        client = distributed.Client(address, timeout=ANSWER_WAIT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a scheduler at {address}: {error}") from None
    try:
        workers = ClusterWorkers(address, client)
        workers.check()
        yield workers
    finally:
        with contextlib.suppress(OSError):  # a lost scheduler cannot say goodbye
            client.close(timeout=2)
