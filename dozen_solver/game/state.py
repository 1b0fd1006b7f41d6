"""One game: how it is dealt, and the JSON in which it is saved."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace

from dozen_solver.board import GOAL, Board, Move
from dozen_solver.deals import SplitMix, deal
from dozen_solver.errors import InputError
from dozen_solver.explanation import positions_of
from dozen_solver.notation.moves import MOST_MOVES

FORMAT, VERSION = "dozen-game", 1
FULL_DEAL, SEEDS = 10, 2**64
SCRAMBLED_LINES = {1: 2, 2: 3, 3: 4, 4: 5, 5: 7, 6: 9}
DEALT_ROWS = {7: 1, 8: 2, 9: 3, FULL_DEAL: 5}


def level_board(level: int, seed: int) -> Board:
    """The top rows of a deal above twelves, or at a low level one move on each of a few lines.

    A longer scramble would not do for a high level: its moves cancel, so its par is a lottery.
    """
    if level in DEALT_ROWS:
        rows = DEALT_ROWS[level]
        return Board(deal(1, seed=seed)[0].rows[:rows] + GOAL.rows[rows:])
    random, board, moved = SplitMix(seed), GOAL, set[str]()
    for _ in range(SCRAMBLED_LINES[level]):
        if moves := [move for move in board.legal_moves() if move.line not in moved]:
            move = moves[random.below(len(moves))]
            board = board.after(move)
            moved.add(move.line)
    return board


@dataclass(frozen=True)
class Game:
    """A first board, the moves played on it, the board now, and the hints asked for."""

    start: Board
    moves: tuple[Move, ...]
    board: Board
    hints: int = 0
    level: int | None = field(default=None, compare=False)
    seed: int | None = field(default=None, compare=False)
    """With the level, it deals the first board again. Neither is saved."""

    @classmethod
    def new(cls, board: Board) -> Game:
        return cls(board, (), board)

    @classmethod
    def dealt(cls, level: int, seed: int) -> Game:
        return replace(cls.new(level_board(level, seed)), level=level, seed=seed)

    def play(self, move: Move) -> Game:
        return replace(self, moves=(*self.moves, move), board=self.board.after(move))

    def up_to(self, count: int) -> Game:
        """The game as it was after so many moves."""
        back = [move.inverse for move in reversed(self.moves[count:])]
        return replace(self, moves=self.moves[:count], board=self.board.after(back))

    def to_json(self) -> str:
        moves = [str(move) for move in self.moves]
        saved = {"board": self.start.cells, "moves": moves, "hints": self.hints}
        return json.dumps({"format": FORMAT, "version": VERSION, **saved}) + "\n"

    @classmethod
    def from_json(cls, text: str) -> Game:
        try:
            saved = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"this is not a saved game: {error}") from None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise InputError(f'this is not a saved game: it lacks "format": "{FORMAT}"')
        if saved.get("version") != VERSION:
            raise InputError(f"the game has version {saved.get('version')!r}; this reads {VERSION}")
        texts = saved.get("moves")
        if not isinstance(texts, list) or len(texts) > MOST_MOVES:
            raise InputError(f'"moves" must be a list of up to {MOST_MOVES:,} moves')
        hints = saved.get("hints", 0)
        if type(hints) not in (int, float) or hints < 0 or hints % 1 != 0:
            raise InputError('"hints" must be a whole number, 0 or more')
        start, moves = Board(saved.get("board", ())), tuple(Move.parse(str(t)) for t in texts)
        return cls(start, moves, positions_of(start, moves)[-1], int(hints))
