"""What a search knows about a board."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from solver_common.words import counted, listed

from .board import Board, Move

Status = Literal["solved", "unsolvable", "unknown"]


class DeadBlock(NamedTuple):
    """Rows and columns whose shared cells reach only so many states, and never the goal."""

    rows: str
    columns: str
    states: int

    def __str__(self) -> str:
        fate = (
            "allow no move at all"
            if self.states == 1
            else f"can take only {self.states:,} arrangements, and none of them is all twelves"
        )
        return (
            f"Whatever is played elsewhere, the cells where rows {listed(self.rows)} "
            f"cross columns {listed(self.columns)} {fate}."
        )


class Reason(NamedTuple):
    """Why the pencil method plays a move."""

    stage: Literal["shrink", "match", "level"]
    purpose: str
    """Words that follow the move, such as ``helps make row G divisible by 8``."""


@dataclass(frozen=True)
class Solution:
    """A verdict with its evidence: replayed moves, a checked proof, or neither."""

    board: Board
    moves: tuple[Move, ...] | None
    """None unless the board is solved."""
    lower_bound: int
    """Proved: no solution has fewer moves."""
    nodes: int
    """Boards examined, by all the searches together."""
    seconds: float
    proof: DeadBlock | None = None
    """None unless the board is unsolvable."""
    reasons: tuple[Reason, ...] | None = None
    """One for each move, if the pencil method found them."""

    @property
    def status(self) -> Status:
        return "solved" if self.moves is not None else "unsolvable" if self.proof else "unknown"

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    @property
    def optimal(self) -> bool:
        """Whether the moves are proved to be as few as possible."""
        return self.length == self.lower_bound

    def to_dict(self) -> dict[str, Any]:
        """The fields of ``dozen-solve solve --json``."""
        fields: dict[str, Any] = {
            "board": list(self.board.cells),
            "status": self.status,
            "moves": None if self.moves is None else [str(move) for move in self.moves],
            "length": self.length,
            "lower_bound": self.lower_bound,
            "optimal": self.optimal,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }
        if self.reasons is not None:
            fields["reasons"] = [reason._asdict() for reason in self.reasons]
        return fields | {"proof": self.proof._asdict()} if self.proof else fields

    def __str__(self) -> str:
        if self.proof:
            return f"Unsolvable. {self.proof}"
        if self.length is None:
            return f"Unknown: no solution found, and none has under {self.lower_bound} moves."
        known = "proved shortest" if self.optimal else f"at least {self.lower_bound} are needed"
        return f"Solved in {counted(self.length, 'move')} ({known})."

    def _repr_html_(self) -> str:
        from .views.solutions import notebook_output

        return notebook_output(self)
