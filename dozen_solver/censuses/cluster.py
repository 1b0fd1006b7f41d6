"""A census's workers on a dask.distributed cluster, and a cause for each way that it can fail."""

import contextlib
import pkgutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor

from dozen_solver.errors import InputError
from solver_common.words import missing_extra

ANSWER_WAIT = 10.0
"""Seconds that a scheduler has to answer."""
WORKER_WAIT = 20.0
"""Seconds that a cluster may be without workers, as while they start or restart."""


@contextlib.contextmanager
def connect(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Yields the cluster's executor, and a function that says how many tasks keep it busy."""
    try:
        import distributed
    except ImportError:
        raise InputError(missing_extra("a census on a scheduler", "dask")) from None
    try:
        client = distributed.Client(address, timeout=ANSWER_WAIT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a scheduler at {address}: {error}") from None

    def capacity() -> int:
        """Waits for workers. Asking also shows that the scheduler is alive."""
        until = time.monotonic() + WORKER_WAIT
        while time.monotonic() < until:
            try:
                threads: int = sum(client.nthreads(callback_timeout=ANSWER_WAIT).values())
            except Exception as error:  # which one depends on the moment that the connection went
                raise InputError(f"lost the scheduler at {address}") from error
            if threads:
                return 2 * threads
            time.sleep(0.2)
        raise InputError(
            f"the scheduler at {address} has had no workers for {WORKER_WAIT:g} seconds; "
            "start some with `dask worker`"
        )

    try:
        capacity()
        # A task would only kill a worker that lacks the package.
        client.run(pkgutil.resolve_name, "dozen_solver:__version__", callback_timeout=WORKER_WAIT)
        yield client.get_executor(pure=False), capacity
    except Exception as error:
        if not isinstance(error, InputError):
            capacity()  # a lost scheduler explains anything else
        if not isinstance(
            error, ImportError | RuntimeError | CancelledError | distributed.KilledWorker
        ):
            raise
        raise InputError(
            f"the cluster at {address} failed: {error.__cause__ or error}; "
            "install this release on the scheduler and on every worker"
        ) from error
    finally:
        with contextlib.suppress(OSError):  # a lost scheduler cannot say goodbye
            client.close(timeout=2)
