"""What a census asks, and the work on its boards. This is the part that runs on workers."""

import functools
import hashlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Literal, get_args

from dozen_solver.board import EXAMPLE, Board
from dozen_solver.deals import deal, deal_stream
from dozen_solver.errors import InputError
from dozen_solver.solution import Solution
from dozen_solver.solver import solve
from solver_common.words import whole_number

CensusDeal = Literal["classic", "uniform"]
DEALS: tuple[CensusDeal, ...] = get_args(CensusDeal)
CensusMethod = Literal["beam", "pencil"]
METHODS: tuple[CensusMethod, ...] = get_args(CensusMethod)
OUTCOMES = ("under", "over", "unsolvable", "unknown")
COLUMNS = (
    *("index", "board", "outcome", "length", "lower_bound", "width", "nodes", "seconds"),
    *("moves", "proof_rows", "proof_columns", "proof_states"),
)
MOST_COUNT, MOST_WIDTH = 10**9, 65_536
RETRY_FACTOR, RETRY_WIDTH = 8, 16_384
SLICE_SECONDS = 3.0
"""A worker hands in what it has after this long, which is all that a kill can cost."""

Record = dict[str, str]


@dataclass(frozen=True)
class Plan:
    deal: CensusDeal
    count: int
    seed: int
    under: int
    width: int
    """0 for the pencil method, which has no beam."""
    method: CensusMethod = "beam"

    def __post_init__(self) -> None:
        if self.deal not in DEALS:
            raise InputError(f"the deal must be classic or uniform, not {self.deal!r}")
        whole_number("count", self.count, 1, MOST_COUNT, InputError)
        whole_number("seed", self.seed, 0, 2**64 - 1, InputError)
        whole_number("under", self.under, 1, 1_000, InputError)
        if self.method not in METHODS:
            raise InputError(f"a census's method must be beam or pencil, not {self.method!r}")
        if self.method == "pencil":
            object.__setattr__(self, "width", 0)
        else:
            whole_number("width", self.width, 1, MOST_WIDTH, InputError)

    @property
    def shard_size(self) -> int:
        return max(8, min(2_000, 8_000 // max(self.width, 1)))


@functools.cache
def solver_fingerprint(method: CensusMethod = "beam") -> str:
    """Changes with the weights, and with any change to the method that shows on a few boards."""
    if method == "pencil":
        text = str([solve(board, method="pencil").moves for board in deal(50)])
    else:
        from dozen_solver.network import weights

        probes = [solve(EXAMPLE, width=width, method="beam", threads=1) for width in (1, 24)]
        found = [(probe.moves, probe.nodes, probe.lower_bound) for probe in probes]
        text = f"{weights.fingerprint()} {found}"
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def work(
    plan: Plan, indices: range, fingerprint: str, stop: threading.Event | None = None
) -> list[Record]:
    """The records of the first boards of ``indices``: as many as fit in a slice of time."""
    if solver_fingerprint(plan.method) != fingerprint:
        raise InputError("a worker has other weights or another release than this program")

    def check(_: Solution) -> None:
        if stop and stop.is_set():
            raise CancelledError

    records, until = [], time.monotonic() + SLICE_SECONDS
    boards = deal_stream(seed=plan.seed, kind=plan.deal, start=indices.start)
    for index, board in zip(indices, boards, strict=False):
        try:
            records.append(_record(plan, index, board, check))
        except CancelledError:
            break
        if time.monotonic() > until or (stop and stop.is_set()):
            break
    return records


def _record(plan: Plan, index: int, board: Board, check: Callable[[Solution], None]) -> Record:
    width, tries = plan.width, []
    while True:
        tries.append(
            solve(board, width=width or None, method=plan.method, threads=1, progress=check)
        )
        best = min(reversed(tries), key=lambda s: (s.status == "unknown", s.length or 0))
        under = best.length is not None and best.length < plan.under
        proved_over = best.moves and best.lower_bound >= plan.under
        if under or proved_over or best.proof or width >= RETRY_WIDTH or plan.method == "pencil":
            break
        width = min(width * RETRY_FACTOR, RETRY_WIDTH)
    outcome = "under" if under else "over" if best.status == "solved" else best.status
    values = (
        *(index, " ".join(map(str, board.cells)), outcome, best.length or "", best.lower_bound),
        *(width, sum(s.nodes for s in tries), f"{sum(s.seconds for s in tries):.5f}"),
        "" if under else " ".join(map(str, best.moves or ())),
        *(best.proof or ("", "", "")),
    )
    return dict(zip(COLUMNS, map(str, values), strict=True))
