"""River-crossing puzzles: solve, count, list, explain, draw and grade.

>>> from river_solver import load, solve, verify
>>> solve(load("farmer"))
<Solution farmer: 7 crossings, proved shortest; 2 best plans.>
>>> verify(load("farmer"), "H F W H C F H").verdict
'optimal'

The public names are listed in ``__init__.pyi``, and each is imported at its first use.
"""

import lazy_loader

from solver_common.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
