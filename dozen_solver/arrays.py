"""The solver's parts for a search of your own: moves, bounds and estimates of many boards at once.

Boards are arrays shaped ``(N, 5, 5)`` or ``(N, 25)``, of any integer type and layout. They are
checked here, so that the kernels can trust them: a cell that is not from 1 to 99 raises an
InputError that names its board's index. numba is loaded at the first call.
"""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .board import HIGHEST, LOWEST, MOVES, as_board, has_labels
from .errors import IllegalMoveError, InputError
from .runtime.forks import loading


def legal_move_mask(boards: ArrayLike) -> NDArray[np.bool_]:
    """For boards shaped ``(..., 5, 5)`` or ``(..., 25)``, which of the 340 ``MOVES`` are legal."""
    with loading:
        from .packed.batches import legal_mask

    cells, shape = _checked_boards(boards)
    return legal_mask(cells).reshape(*shape, len(MOVES))


def successors(
    boards: ArrayLike,
) -> tuple[NDArray[np.int16], NDArray[np.int64], NDArray[np.int16]]:
    """Every legal child of the boards, as ``children, parents, moves``.

    ``children[i]`` is ``boards[parents[i]]`` after ``MOVES[moves[i]]``. The children are shaped
    ``(M, 5, 5)``, and come parent by parent in the order of ``MOVES``.
    """
    with loading:
        from .packed.batches import all_children

    children, parents, moves = all_children(_checked_boards(boards)[0])
    return children.reshape(-1, 5, 5), parents, moves


def apply_moves(boards: ArrayLike, moves: ArrayLike) -> NDArray[np.int16]:
    """Each board after its move, which is an index into ``MOVES``.

    As usual in NumPy, one board may go with many moves, or one move with many boards.

    Raises:
        IllegalMoveError: a board does not allow its move. The message names the index.
        InputError: a cell or a move is out of range, or their numbers do not match.
    """
    with loading:
        from .packed.batches import play_all

    (cells, boards_shape), indices = _checked_boards(boards), _checked_moves(moves)
    try:
        shape = np.broadcast_shapes(boards_shape, indices.shape)
    except ValueError:
        raise InputError(
            f"give one move for each board: the shape {boards_shape}, not {indices.shape}"
        ) from None
    cells = np.broadcast_to(cells.reshape(*boards_shape, 25), (*shape, 25)).reshape(-1, 25)
    indices = np.broadcast_to(indices, shape).ravel()
    children = play_all(cells, indices)
    if (at := len(children)) < len(cells):
        try:
            as_board(cells[at]).after(MOVES[indices[at]])
        except IllegalMoveError as error:
            raise IllegalMoveError(f"moves[{at}]: {error}", error.cell) from None
    return children.reshape(*shape, 5, 5)


def lower_bounds(boards: ArrayLike) -> NDArray[np.int64]:
    """For each board, a number of moves that no solution can beat. The bound is admissible.

    A board with a dead 2x2 block has no solution, and gets 30 or more. A board that is
    unsolvable for another reason gets an ordinary bound.
    """
    with loading:
        from .packed.batches import packed_slices
        from .proofs.bounds import bound_each, new_sheets
        from .proofs.pattern_store import pattern_database

    cells, shape = _checked_boards(boards)
    bounds, sheet = np.empty(len(cells), np.int64), new_sheets(1)[0]
    for part, boards in packed_slices(cells):
        bound_each(boards, pattern_database(), sheet, bounds[part])
    return bounds.reshape(shape)


def estimate(boards: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The network's opinion of each board, as ``distances, scores``. It proves nothing.

    A distance is about the number of moves that a narrow beam would need: 0 for the goal, and at
    least 1 for any other board. The scores have a column for each of ``MOVES``. They are logits, so
    higher is better, and an illegal move gets ``-inf``.
    """
    with loading:
        from .network.estimate import distances_and_scores

    cells, shape = _checked_boards(boards)
    distances, scores = distances_and_scores(cells)
    return distances.reshape(shape), scores.reshape(*shape, len(MOVES))


def _plain(data: Any, name: str) -> Any:
    """The data with nothing left for NumPy to ignore: labels are obeyed, and masks refused."""
    if isinstance(data, list | tuple) and data and not isinstance(data[0], Number):
        return [_plain(part, name) for part in data]
    if hasattr(data, "filled") and np.ma.is_masked(data):
        raise InputError(f"some of the {name} are masked; fill them in, or leave them out")
    if name == "moves" or not has_labels(data):
        return data
    with loading:
        from .notation.frames import cell_columns

    columns = cell_columns(data) if hasattr(data, "columns") else []
    return data[columns] if columns else as_board(data)


def _array(data: ArrayLike, name: str) -> NDArray[Any]:
    plain = _plain(data, name)
    try:
        array = np.asarray(plain)
        # pandas gives the numbers of a nullable column as objects.
        return np.array(array.tolist()) if array.dtype == object else array
    except ValueError:
        raise InputError(f"the {name} are not all of one shape") from None


def _checked_boards(boards: ArrayLike) -> tuple[NDArray[Any], tuple[int, ...]]:
    """Rows of 25 cells, and the shape of the batch; or an error that names the first bad board."""
    given = _array(boards, "boards")
    if given.shape == (0,):
        given = np.empty((0, 25), np.int64)
    if given.shape[-2:] != (5, 5) and given.shape[-1:] != (25,):
        raise InputError(f"boards must be shaped (N, 5, 5) or (N, 25), not {given.shape}")
    if given.dtype.kind not in "iufO":
        raise InputError(f"boards must hold numbers, not {given.dtype}")
    cells = given.reshape(-1, 25)
    kind = cells.dtype.kind
    whole = kind in "iu" or (kind == "f" and (cells == np.rint(cells)).all())
    if cells.size and not (whole and cells.min() >= LOWEST and cells.max() <= HIGHEST):
        are_good = kind != "O" and np.isin(cells, range(LOWEST, HIGHEST + 1)).all(axis=1)
        first = int(np.argmin(are_good))
        for at, board in enumerate(cells[first:], first):
            try:
                as_board(board.tolist())
            except InputError as error:
                raise InputError(f"boards[{at}]: {error}") from None
        cells = cells.astype(np.int64)  # objects, such as fractions, that are all whole
    return cells, given.shape[:-1] if given.shape[-1] == 25 else given.shape[:-2]


def _checked_moves(moves: ArrayLike) -> NDArray[Any]:
    indices = _array(moves, "moves")
    if indices.size and indices.dtype.kind not in "iu":
        raise InputError(f"moves must be whole numbers that index MOVES, not {indices.dtype}")
    outside = np.flatnonzero((indices < 0) | (indices >= len(MOVES)))
    if len(outside):
        at = outside[0]
        raise InputError(f"moves[{at}] is {indices.flat[at]}, not from 0 to {len(MOVES) - 1}")
    return indices
