"""A sitting at the game, driven by keys, with no terminal in it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from dozen_solver.board import LINES, Board, Move
from dozen_solver.errors import IllegalMoveError
from dozen_solver.notation.moves import OPERATION_KEYS
from solver_common.words import counted

from .coach import Coach
from .saves import USUAL_NAME, SaveFile
from .state import Game

PAR_FOR_PEOPLE = 60

Mode = Literal["playing", "menu", "history", "ended"]
HintKind = Literal["solver", "pencil"]
HINT_KEYS: dict[str, HintKind] = {"?": "solver", "p": "pencil"}


class Sitting:
    """Keys go in by ``press``. The attributes are what a screen shows."""

    def __init__(self, game: Game, deals: Iterator[Game], file: SaveFile | None = None) -> None:
        self.game, self._deals, self._file = game, deals, file
        self.coach = Coach()
        self.mode: Mode = "playing"
        self.line = self.op = ""
        """What has been typed of a move. After a move they stay, so that a digit repeats it."""
        self.repeating = False
        self.message = ""
        self.hint: HintKind | None = None
        """The hint to show, until the next move."""
        self._counted: set[tuple[HintKind, Board]] = set()
        self._undone: tuple[Move, ...] = ()
        """The moves to redo, in the order of play."""
        self.replayed = game
        """In the history, the game as far as it has been stepped through."""
        self._check_win()

    @property
    def shown(self) -> Game:
        return self.replayed if self.mode == "history" else self.game

    def press(self, key: str) -> None:
        """Take a character, ``enter``, ``backspace`` or ``escape``, and save what it changes."""
        key, before, was_playing = key.lower(), self.game, self.mode == "playing"
        if key in ("", " ", "tab") or (key == "enter" and self.mode != "history"):
            return
        self.message = ""
        if key == "w":
            self._file = self._file or SaveFile(USUAL_NAME)
            self._save(asked=True)
        elif self.mode == "menu":
            self._choose(key)
        elif self.mode == "history":
            self._step(key)
        elif key in HINT_KEYS:
            self._ask_for_hint(HINT_KEYS[key])
        else:
            self._type(key)
        if was_playing and self.game != before:
            self._save(asked=False)

    def _save(self, asked: bool) -> None:
        """Say where the game is if the player asked, or if it has gone to another file."""
        if self._file is None:
            return
        before, news = self._file.path, ""
        try:
            self._file.write(self.game)
            if asked or self._file.path != before:
                news = f"Saved. To go on later: dozen-solve play --resume {self._file.path}"
        except OSError as error:
            news = f"Not saved: {error.strerror}."
        self.message = f"{self.message} {news}".strip()

    def _ask_for_hint(self, kind: HintKind) -> None:
        """To see the same hint again is not counted."""
        self.hint = kind
        if (kind, self.game.board) not in self._counted:
            self._counted.add((kind, self.game.board))
            self.game = replace(self.game, hints=self.game.hints + 1)

    def _type(self, key: str) -> None:
        line, op, repeating = self.line, self.op, self.repeating
        self.line, self.op, self.repeating = "", "", False
        half_typed = bool(line) and not repeating
        if key == "q":
            self.mode = "menu"
        elif key in ("u", "<") or (key == "backspace" and not half_typed):
            self._undo()
        elif key == ">" and self._undone:
            self._move(self._undone[0])
        elif key == ">":
            self.message = "There is no move to redo."
        elif key in ("backspace", "escape"):
            pass
        elif op and key in tuple("123456789"):
            self._move(Move(line, op, int(key)))
        elif line and key in OPERATION_KEYS and not (op and key.upper() in LINES):
            self.line, self.op = line, OPERATION_KEYS[key]
        elif key.upper() in tuple(LINES):
            self.line = key.upper()
        elif (key == "0" and op) or (half_typed and op):
            self.message = "The number must be one digit from 1 to 9. Start the move again."
        elif half_typed:
            self.message = "The operations are A S M D, or = - . / Start the move again."
        else:
            self.message = "Choose a column A-E or a row F-J."

    def _move(self, move: Move) -> None:
        try:
            self.game = self.game.play(move)
        except IllegalMoveError as error:
            self.message = f"{error}."
            return
        self.line, self.op, self.repeating = move.line, move.op, True
        self.hint = None
        self._undone = self._undone[1:] if self._undone[:1] == (move,) else ()
        self._check_win()

    def _undo(self) -> None:
        if self.game.moves:
            self.message = f"Took back {self.game.moves[-1]}."
            self._undone = (self.game.moves[-1], *self._undone)
            self.game, self.hint = self.game.up_to(len(self.game.moves) - 1), None
        else:
            self.message = "There is no move to take back."

    def _check_win(self) -> None:
        if self.game.board.is_solved:
            count = len(self.game.moves)
            praise = " Under 60: you are good!" if count < PAR_FOR_PEOPLE else ""
            self.message = f"Congratulations! All twelves in {counted(count, 'move')}.{praise}"
            self.mode, self.line, self.op, self.repeating = "menu", "", "", False

    def _choose(self, key: str) -> None:
        if key in ("c", "r"):
            self._begin(next(self._deals) if key == "c" else replace(self.game.up_to(0), hints=0))
        elif key in ("h", "m") and not self.game.moves:
            self.message = "No move was played, so there is no history."
        elif key == "h":
            self._show(0)
        elif key == "m":
            self._show_mistake(after=-1)
        elif key == "q":
            self.mode = "ended"
        elif key == "escape" and not self.game.board.is_solved:
            self.mode = "playing"
        else:
            self.message = "Press M, H, C, R or Q."

    def _step(self, key: str) -> None:
        done = len(self.replayed.moves)
        if key in ("enter", "right", ">") and done < len(self.game.moves):
            self._show(done + 1)
        elif key in ("backspace", "left", "<") and done:
            self._show(done - 1)
        elif key == "m":
            self._show_mistake(after=done)
        elif key == "p":
            self._begin(self.replayed, undone=self.game.moves[done:])
        elif key in ("enter", "q", "escape"):
            self.mode = "menu"

    def _show(self, count: int) -> None:
        self.mode, self.replayed = "history", self.game.up_to(count)

    def _show_mistake(self, after: int) -> None:
        """Show the board on which the next mistake was made."""
        if (review := self.coach.review(self.game)) is None:
            self.message = "The review is not ready yet."
        elif later := [turn for turn in review.turns[after + 1 :] if turn.lost]:
            self._show(later[0].number - 1)
        else:
            self.message = "There is no further mistake."

    def _begin(self, game: Game, undone: tuple[Move, ...] = ()) -> None:
        """The last game keeps its file, and this one will get another."""
        self.game, self._undone = game, undone
        self.mode, self.hint, self._counted = "playing", None, set()
        self._check_win()
        if self._file:
            self._file.leave()
