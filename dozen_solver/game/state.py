"""One game, and the JSON in which it is saved."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace

from dozen_solver.board import Board, Move
from dozen_solver.errors import InputError
from dozen_solver.notation.moves import MOST_MOVES

FORMAT, VERSION = "dozen-game", 1


@dataclass(frozen=True)
class Game:
    """A first board, the moves played on it, the board now, and the hints asked for."""

    start: Board
    moves: tuple[Move, ...]
    board: Board
    hints: int = 0

    @classmethod
    def new(cls, board: Board) -> Game:
        return cls(board, (), board)

    def play(self, move: Move) -> Game:
        return replace(self, moves=(*self.moves, move), board=self.board.after(move))

    def undo(self) -> Game:
        return replace(self, moves=self.moves[:-1], board=self.board.after(self.moves[-1].inverse))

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
        start = board = Board(saved.get("board", ()))
        moves = []
        for number, move in enumerate(texts, 1):
            try:
                moves.append(Move.parse(str(move)))
                board = board.after(moves[-1])
            except InputError as error:
                raise InputError(f"saved move {number}: {error}") from None
        return cls(start, tuple(moves), board, int(hints))
