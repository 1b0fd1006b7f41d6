"""Seeded boards. A seed gives the same boards on every platform and in every release.

Board number *i* has a random stream of its own, so a census shard can start anywhere.
Changing anything here changes users' boards: the tests pin the streams.
"""

from collections.abc import Iterator
from typing import Literal, get_args

from solver_common.words import whole_number

from .board import GOAL, MOVES, Board
from .errors import InputError

DealKind = Literal["classic", "uniform", "scramble"]
DEAL_KINDS: tuple[DealKind, ...] = get_args(DealKind)
DEFAULT_DEPTH, MOST_DEPTH = 20, 10_000
MOST_BOARDS = 10**9
_WORD = 2**64


class SplitMix:
    """SplitMix64, whose stream is fixed by its definition, unlike NumPy's and Python's."""

    def __init__(self, state: int) -> None:
        self._state = state % _WORD

    def word(self) -> int:
        self._state = z = (self._state + 0x9E3779B97F4A7C15) % _WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB % _WORD
        return z ^ z >> 31

    def below(self, limit: int) -> int:
        """Uniform from 0 to ``limit - 1``, to within one part in 10^16."""
        return self.word() * limit >> 64


def deal(
    count: int = 1, *, seed: int = 0, kind: DealKind = "classic", depth: int | None = None
) -> list[Board]:
    """The first ``count`` boards of a seed.

    ``classic`` deals as the 1984 program does, ``uniform`` draws each cell from 1 to 99, and
    ``scramble`` plays ``depth`` uniformly chosen legal moves from the goal (20 by default).
    """
    count = whole_number("count", count, 0, MOST_BOARDS, InputError)
    boards = deal_stream(seed=seed, kind=kind, depth=depth)
    return [next(boards) for _ in range(count)]


def deal_stream(
    *, seed: int, kind: DealKind, depth: int | None = None, start: int = 0
) -> Iterator[Board]:
    """A seed's boards without end, from number ``start`` on."""
    seed = whole_number("seed", seed, 0, _WORD - 1, InputError)
    if kind not in DEAL_KINDS:
        raise InputError(f"the deal must be one of {', '.join(DEAL_KINDS)}, not {kind!r}")
    if depth is not None and kind != "scramble":
        raise InputError(f"a depth belongs to the scramble deal, not to {kind}")
    moves = DEFAULT_DEPTH if depth is None else depth
    moves = whole_number("depth", moves, 0, MOST_DEPTH, InputError)
    base = SplitMix(SplitMix(seed).word() + DEAL_KINDS.index(kind)).word()

    def boards() -> Iterator[Board]:
        for index in range(start, _WORD):
            random = SplitMix(SplitMix(base + index).word())
            if kind == "classic":
                yield _classic(random)
            elif kind == "uniform":
                yield Board([1 + random.below(99) for _ in range(25)])
            else:
                yield _scramble(random, moves)

    return boards()


# For each cell, the earlier cells in the rectangle from the top-left corner to it.
_RECTANGLE = [[other for other in range(at) if other % 5 <= at % 5] for at in range(25)]


def _classic(random: SplitMix) -> Board:
    cells: list[int] = []
    for rectangle in _RECTANGLE:
        taken = [cells[other] for other in rectangle]
        while (value := 1 + random.below(98)) in taken:
            pass
        cells.append(value)
    return Board(cells)


def _scramble(random: SplitMix, depth: int) -> Board:
    board = GOAL
    for _ in range(depth):
        # Redrawing is uniform over the legal moves, and the last move's inverse is one of them.
        while not board.allows(move := MOVES[random.below(len(MOVES))]):
            pass
        board = board.after(move)
    return board
