"""Writing a picture or a replay in the format that a file's ending names.

Each library passes the class of its own errors as ``error``.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from solver_common.files import write_atomically
from solver_common.words import missing_extra

from .drawing import Drawing
from .replay import Replay
from .svg import svg_file

SOLUTION_FORMATS = ("svg", "png", "html")
MOST_STEPS = {"svg": 200, "png": 200, "html": 2000}
_OTHER_ENDINGS = {"htm": "html", "gv": "dot"}

FileName = str | os.PathLike[str]


def format_of(path: FileName, formats: Sequence[str], error: type[Exception]) -> str:
    """The format that a file's ending names. Call it before the work that fills the file."""
    ending = Path(path).suffix.lower().removeprefix(".")
    form = _OTHER_ENDINGS.get(ending, ending)
    if form not in formats:
        *endings, last = (f".{each}" for each in formats)
        raise error(f"{path}: the file ending must be {', '.join(endings)} or {last}")
    check_extra(form, error)
    Path(path).parent.stat()  # a mistyped folder fails now
    return form


def check_extra(form: str, error: type[Exception]) -> None:
    if form != "png":
        return
    try:
        import_module("matplotlib.figure")
    except ImportError:
        raise error(missing_extra("PNG, unlike SVG,", "plot")) from None


def check_length(steps: int, form: str, error: type[Exception]) -> None:
    if steps > MOST_STEPS[form]:
        raise error(
            f"a picture holds {MOST_STEPS['svg']:,} steps and a replay {MOST_STEPS['html']:,}, "
            f"but this solution has {steps:,}"
        )


def picture_bytes(drawing: Drawing, form: str) -> bytes:
    if form == "svg":
        return svg_file(drawing).encode()
    from .png import png_file

    return png_file(drawing)


def save_replay(replay: Replay, path: FileName, form: str) -> None:
    content = replay.page().encode() if form == "html" else picture_bytes(replay.sheet(), form)
    write_atomically(Path(path), content)
