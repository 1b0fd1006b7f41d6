"""Running a census on threads or on a dask cluster. Only this process writes to the folder."""

import contextlib
import os
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from pathlib import Path

from dozen_solver.errors import InputError
from dozen_solver.runtime.machine import MOST_THREADS, all_cores
from solver_common.words import whole_number

from .cluster import connect
from .folder import Folder, running_in
from .plan import CensusDeal, CensusMethod, Plan, Record, solver_fingerprint, work
from .report import CensusReport, read_census

COUNT, UNDER, WIDTH = 2_000, 60, 16


def census(
    count: int = COUNT,
    *,
    deal: CensusDeal = "classic",
    seed: int = 0,
    under: int = UNDER,
    width: int = WIDTH,
    method: CensusMethod = "beam",
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CensusReport:
    """Solve ``count`` seeded deals, and count those solved in fewer than ``under`` moves.

    A board that is not yet under is tried again, eight times wider each time, up to 16,384.

    Args:
        width: the first beam for each board.
        method: ``pencil`` follows the pencil method in place of the beam, with no second try.
        out: the folder for the results. The same call goes on where an earlier one stopped.
        scheduler: the address of a dask.distributed scheduler, to use instead of local threads.
        progress: gets the boards done and their number, several times a second.

    Raises:
        InputError: a setting cannot be used, ``out`` holds a different census or is in use, or
            the cluster has failed. What was finished stays in ``out``.
    """
    plan = Plan(deal, count, seed, under, width, method)
    if threads is not None:
        whole_number("threads", threads, 1, MOST_THREADS, InputError)
    if scheduler and threads:
        raise InputError("a scheduler's workers have their own threads: give only one of the two")
    with contextlib.ExitStack() as stack:
        path = Path(out if out is not None else stack.enter_context(tempfile.TemporaryDirectory()))
        # The pencil method is plain Python, which threads would not speed up.
        local = 1 if method == "pencil" else threads or all_cores()
        if scheduler:
            pool, capacity = stack.enter_context(connect(scheduler))
        else:
            pool, capacity = stack.enter_context(ThreadPoolExecutor(local)), lambda: local
        folder = stack.enter_context(running_in(path, plan, solver_fingerprint(method)))
        stop = None if scheduler else threading.Event()  # a scheduler drops our work as we leave
        _fill(folder, pool, capacity, stop, progress or (lambda done, total: None))
        return read_census(path)


def _fill(
    folder: Folder,
    pool: Executor,
    capacity: Callable[[], int],
    stop: threading.Event | None,
    progress: Callable[[int, int], None],
) -> None:
    """Keep the workers busy until every shard is done, and save whatever they hand in."""
    running: dict[Future[list[Record]], tuple[range, list[Record]]] = {}
    shards, done = folder.shards(), 0

    def start(shard: range, records: list[Record]) -> None:
        if rest := shard[len(records) :]:
            running[pool.submit(work, folder.plan, rest, folder.solver, stop)] = shard, records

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
                start(*save(future))
    finally:  # after Ctrl-C or a failure, each thread hands in what it has
        if stop:
            stop.set()
        for future in wait(running, 0.5).done:
            if not future.cancelled() and future.exception() is None:
                save(future)
