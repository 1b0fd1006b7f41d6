"""Writing a picture or a replay in the format that a file's ending names.

Each library passes the class of its own errors as ``error``.
"""

import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from solver_common.files import write_atomically
from solver_common.words import listed, missing_extra

from .drawing import Drawing
from .replay import Replay

SOLUTION_FORMATS = ("svg", "png", "html")
MOST_STEPS = {"svg": 200, "png": 200, "html": 2000}

FileName = str | os.PathLike[str]


def format_of(path: FileName, formats: Sequence[str], error: type[Exception]) -> str:
    """The format that a file's ending names. Call it before the work that fills the file."""
    ending = Path(path).suffix.lower().removeprefix(".")
    form = {"htm": "html", "gv": "dot"}.get(ending, ending)
    if form not in formats:
        raise error(f"{path}: the file ending must be {listed((f'.{f}' for f in formats), 'or')}")
    _check_extra(form, error)
    Path(path).parent.stat()  # a mistyped folder fails now
    return form


def _check_extra(form: str, error: type[Exception]) -> None:
    if form == "png" and not (find_spec("resvg_py") and find_spec("matplotlib")):
        raise error(missing_extra("PNG, unlike SVG,", "plot"))


def picture_bytes(drawing: Drawing, form: str, error: type[Exception]) -> bytes:
    _check_extra(form, error)
    return drawing.to_png() if form == "png" else drawing.to_svg().encode()


def save_replay(
    replay: Callable[[], Replay], steps: int, path: FileName, error: type[Exception]
) -> None:
    """The replay is made only once it is known that the file can hold so many steps."""
    form = format_of(path, SOLUTION_FORMATS, error)
    if steps > MOST_STEPS[form]:
        raise error(
            f"a picture holds {MOST_STEPS['svg']:,} steps and a replay {MOST_STEPS['html']:,}, "
            f"but this solution has {steps:,}"
        )
    made = replay()
    content = made.page() if form == "html" else picture_bytes(made.sheet(), form, error)
    write_atomically(Path(path), content)
