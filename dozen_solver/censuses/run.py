"""Running a census on threads or on a dask cluster. Only this process writes to the folder."""

from __future__ import annotations

import contextlib
import functools
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from pathlib import Path

from dozen_solver.errors import InputError, missing_extra
from dozen_solver.runtime.machine import MOST_THREADS, all_cores
from dozen_solver.settings import check_count

from .folder import Folder
from .plan import COUNT, UNDER, WIDTH, CensusDeal, Plan, Record, solver_fingerprint, work
from .report import CensusReport, read_census

Submit = Callable[[Plan, range, str], "Future[list[Record]]"]


def census(
    count: int = COUNT,
    *,
    deal: CensusDeal = "classic",
    seed: int = 0,
    under: int = UNDER,
    width: int = WIDTH,
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CensusReport:
    """Solve ``count`` seeded deals, and count those solved in fewer than ``under`` moves.

    A board that is not yet under is tried again, eight times wider each time, up to 16,384.

    Args:
        width: the first beam for each board.
        out: the folder for the results. The same call goes on where an earlier one stopped.
        scheduler: the address of a dask.distributed scheduler, to use instead of local threads.
        progress: gets the boards done and their number, several times a second.

    Raises:
        InputError: a setting cannot be used, or ``out`` holds a different census.
    """
    plan = Plan(deal, count, seed, under, width)
    check_count("threads", threads, MOST_THREADS)
    if scheduler and threads:
        raise InputError("a scheduler's workers have their own threads: give only one of the two")
    with contextlib.ExitStack() as stack:
        path = Path(out if out is not None else stack.enter_context(tempfile.TemporaryDirectory()))
        workers = _cluster(scheduler) if scheduler else _local(threads or all_cores())
        submit, capacity, stop = stack.enter_context(workers)
        folder = Folder.for_run(path, plan, solver_fingerprint())
        _fill(folder, submit, capacity, stop, progress or (lambda done, total: None))
        return read_census(path)


Workers = Iterator[tuple[Submit, Callable[[], int], threading.Event]]


@contextlib.contextmanager
def _local(threads: int) -> Workers:
    stop = threading.Event()
    with ThreadPoolExecutor(threads) as pool:

        def submit(plan: Plan, indices: range, fingerprint: str) -> Future[list[Record]]:
            return pool.submit(work, plan, indices, fingerprint, stop)

        yield submit, (lambda: threads), stop


@contextlib.contextmanager
def _cluster(address: str) -> Workers:
    try:
        import distributed
    except ImportError:
        raise missing_extra("a census on a scheduler", "dask") from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a scheduler at {address}: {error}") from None
    with client:
        pool = client.get_executor(pure=False)

        def capacity() -> int:
            return 2 * max(sum(client.nthreads().values()), 1)

        try:
            yield (functools.partial(pool.submit, work)), capacity, threading.Event()
        except (distributed.KilledWorker, CancelledError) as error:
            raise InputError(f"the cluster failed ({error!r}); run the census again") from None


def _fill(
    folder: Folder,
    submit: Submit,
    capacity: Callable[[], int],
    stop: threading.Event,
    progress: Callable[[int, int], None],
) -> None:
    running: dict[Future[list[Record]], tuple[range, list[Record]]] = {}
    shards, done = folder.shards(), 0

    def start(shard: range, records: list[Record]) -> None:
        running[submit(folder.plan, shard[len(records) :], folder.solver)] = shard, records

    def save(future: Future[list[Record]]) -> tuple[range, list[Record]]:
        shard, records = running[future]
        folder.write(shard, records := records + future.result())
        del running[future]
        return shard, records

    try:
        while True:
            room = capacity()
            while len(running) < room and (shard := next(shards, None)):
                if folder.is_done(shard):
                    done += len(shard)
                else:
                    done += len(records := folder.read(shard))
                    start(shard, records)
            progress(done, folder.plan.count)
            if not running:
                return
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                done += len(future.result())
                shard, records = save(future)
                if len(records) < len(shard):
                    start(shard, records)
    except KeyboardInterrupt:
        stop.set()
        for future in wait(running, 0.5).done:
            save(future)
        raise
    finally:
        stop.set()
