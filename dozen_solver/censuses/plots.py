"""Pictures, drawn with the ``plot`` extra."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

from dozen_solver.errors import InputError
from solver_common.files import write_atomically
from solver_common.words import missing_extra

FORMATS = (".png", ".svg", ".pdf")


def new_figure(width: float, height: float) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError(missing_extra("a plot", "plot")) from None
    return Figure(figsize=(width, height), layout="constrained")


def check_target(path: Path) -> None:
    """Refuse, before any long work, a picture that could not be saved."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(FORMATS)}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    new_figure(1, 1)


def save(figure: Any, path: Path) -> None:
    check_target(path)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    write_atomically(path, picture.getvalue())
