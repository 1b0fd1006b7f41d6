"""The library's entry points. numba is loaded at the first call, not at import."""

from collections.abc import Callable, Iterator

from .board import BoardLike, Move, as_board
from .errors import InputError
from .pencil import solve_by_pencil
from .rings import tightest_ring
from .runtime.forks import loading
from .runtime.machine import usable_threads
from .settings import Heuristic, Method, Settings
from .solution import Solution


def solve(
    board: BoardLike,
    *,
    time: float | None = None,
    width: int | None = None,
    method: Method = "auto",
    heuristic: Heuristic = "learned",
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Solve a board in as few moves as the budget allows, or prove that it cannot be solved.

    With no budget this takes about a second, and up to 30 if by then it has neither a proof
    nor a solution of under 60 moves. Several threads may call it at once.

    Args:
        time: seconds, start-up excluded. A proof ends the search sooner.
        width: boards in a layer of the beam. Every field but ``seconds`` is then repeatable.
        method: ``auto`` proves shallow boards; ``beam`` never tries; ``ida`` always does.
            ``pencil`` follows rules that a person can learn. It searches nothing, so it answers
            at once and has no use for the other options.
        heuristic: ``learned``, ``handmade``, or a function from an ``(N, 5, 5)`` array of
            boards to N scores, of which lower is better. A function that returns distances and
            scores for the moves, as ``estimate`` does, is asked once for each parent.
        threads: all cores by default.
        memory: the beam's cap in megabytes.
        progress: gets the best so far, whenever it improves and ten times a second.
            It may raise an exception to stop the search.

    Raises:
        InputError: the board or a setting cannot be used.
    """
    with loading:  # reading a board from text imports the notation
        board = as_board(board)
    return solve_with(board, Settings(time, width, method, heuristic, threads, memory), progress)


def solve_with(
    board: BoardLike, settings: Settings, progress: Callable[[Solution], None] | None = None
) -> Solution:
    if settings.method == "pencil":
        return solve_by_pencil(as_board(board))
    with loading:
        from .schedule import Search

    prepare_for(settings)
    return Search(as_board(board), settings, progress).run()


def prepare_for(settings: Settings) -> None:
    """Load what a search with these settings needs, unless that is done."""
    with loading:
        from .startup import prepare

    prepare(settings)


def is_solvable(board: BoardLike) -> bool | None:
    """Whether the board has a solution. Every deal has one.

    The answer comes at once, from 84 sums, unless the board is tight, as 1 in 37 million is. That
    takes a search, which gives None if it has no verdict after 30 seconds.

    Raises:
        InputError: the board cannot be used.
    """
    with loading:
        board = as_board(board)
    ring = tightest_ring(board)
    if ring is None or ring.is_dead:
        return ring is None
    with loading:
        from .schedule import Search

    prepare_for(settings := Settings(threads=1))
    status = Search(board, settings, None).run_to_verdict().status
    return None if status == "unknown" else status == "solved"


def shortest_solutions(
    proved: Solution, *, threads: int | None = None
) -> Iterator[tuple[Move, ...]]:
    """Lazily, every shortest solution of a board that ``solve`` has proved. Reorderings count.

    Raises:
        InputError: the solution is not proved shortest.
    """
    with loading:
        from .proofs.all_shortest import all_of_length
        from .runtime.budget import Budget

    if not (isinstance(proved, Solution) and proved.optimal):
        raise InputError("listing the shortest solutions needs a Solution that is proved shortest")
    workers = usable_threads(Settings(threads=threads).threads)

    def replayed() -> Iterator[tuple[Move, ...]]:
        with Budget(workers) as budget:
            for moves in all_of_length(proved.board, proved.lower_bound, budget):
                if not proved.board.after(moves).is_solved:
                    raise RuntimeError(f"a wrong solution for {proved.board}; please report this")
                yield moves

    return replayed()
