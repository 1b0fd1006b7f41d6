"""The pencil method: rules that a person can follow, in plain Python and with no search.

The code follows ``docs/playing.md`` rule for rule, and cites the rules by their numbers there.
"""

from .method import solve_by_pencil

__all__ = ["solve_by_pencil"]
