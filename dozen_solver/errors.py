"""The errors that bad input raises. Each message names the place and the cause."""


class InputError(ValueError):
    """A board, move, file or setting that cannot be used."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules refuse on this board."""

    def __init__(self, message: str, cell: str) -> None:
        super().__init__(message, cell)
        self.cell = cell
        """The first cell that forbids the move, as row and column: ``"FE"``."""

    def __str__(self) -> str:
        return str(self.args[0])
