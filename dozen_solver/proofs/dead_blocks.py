"""Proofs that a board is dead: a block whose reachable states can all be listed.

Such a block holds a dead or tight ring, and has so few moves that plain Python is fast enough.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from dozen_solver.board import CELLS_OF, COLUMNS, ROWS, STEPS, TARGET, Board, step_result
from dozen_solver.rings import Ring, tightest_ring
from dozen_solver.runtime.budget import Budget
from dozen_solver.solution import DeadBlock

STATE_LIMITS = (128, 2_000, 100_000)
FREE = 60
"""A line whose cells lie closer together than this moves so freely that its block is given up.

If such a block is dead, that is in practice because a smaller block in it is. The goal's lines are
free too, so a block that closes has not met it.
"""

Block = tuple[str, str]
"""The names of some rows, and of some columns."""
Values = tuple[int, ...]


def proof_by_ring(board: Board, ring: Ring) -> DeadBlock:
    """The lines of a dead ring allow only steps of 1, which pass its slack round."""
    block = ring.rows, ring.columns
    return DeadBlock(*block, len(list(reachable(board, block))))


class DeadBlockSearch:
    """Smallest block first, with a growing limit of states. It can be left, and run again."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._budget = budget
        self._steps = _search(board)

    def run(self, until: float, nodes: float) -> DeadBlock | None:
        last_node = self._budget.nodes + nodes
        for proof in self._steps:
            self._budget.nodes += 1
            if proof or self._budget.past(until) or self._budget.nodes >= last_node:
                return proof
        return None


def _search(board: Board) -> Iterator[DeadBlock | None]:
    """Yield None for each state that is met, and each proof."""
    blocks = tight_blocks(board)
    for limit, block in product(STATE_LIMITS, blocks.copy()):
        if block not in blocks:
            continue
        count = 0
        for lines in islice(reachable(board, block), limit):
            yield None
            if min(max(values) - min(values) for values in lines) < FREE:
                blocks.remove(block)
                break
            count += 1
        if block in blocks and count < limit:
            yield DeadBlock(*block, count)


def tight_blocks(board: Board) -> list[Block]:
    """The blocks that hold a dead or tight ring, smallest first. Any other can be solved."""

    def holds_a_ring(block: Block) -> bool:
        inside = _cells_of(block)
        alone = Board(cell if at in inside else TARGET for at, cell in enumerate(board.cells))
        return tightest_ring(alone) is not None

    blocks = filter(holds_a_ring, product(_subsets(ROWS), _subsets(COLUMNS)))
    return sorted(blocks, key=lambda block: len(block[0]) * len(block[1]))


def reachable(board: Board, block: Block) -> Iterator[list[Values]]:
    """Each state that a block can reach, nearest first, as the values along each of its lines."""
    cells = _cells_of(block)
    lines = [[at for at in CELLS_OF[name] if at in cells] for name in "".join(block)]
    queue, seen = [board.cells], {board.cells}
    for state in queue:
        along = [tuple(state[at] for at in line) for line in lines]
        yield along
        for line, values in zip(lines, along, strict=True):
            for moved in _after_each_step(values):
                changed = list(state)
                for at, value in zip(line, moved, strict=True):
                    changed[at] = value
                if (after := tuple(changed)) not in seen:
                    seen.add(after)
                    queue.append(after)


@lru_cache(1 << 14)
def _after_each_step(values: Values) -> list[list[int]]:
    results = ([step_result(value, *step) or 0 for value in values] for step in STEPS)
    return [moved for moved in results if all(moved)]


def _cells_of(block: Block) -> set[int]:
    rows, columns = ({at for name in names for at in CELLS_OF[name]} for names in block)
    return rows & columns


def _subsets(names: Sequence[str]) -> list[str]:
    """Those of three or more. A ring of two is dead or loose, and never tight."""
    return ["".join(subset) for size in (3, 4, 5) for subset in combinations(names, size)]
