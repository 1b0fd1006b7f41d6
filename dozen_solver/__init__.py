"""Dozen (1984): make every cell of a 5x5 board 12, one row or column at a time.

The names of ``__all__`` are listed in ``__init__.pyi``. Each is imported at its first use, so
that a command loads only what it needs.
"""

import lazy_loader

from solver_common.version import __version__ as __version__

from .runtime.forks import loading as _loading

_import_late, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    with _loading:
        return _import_late(name)
