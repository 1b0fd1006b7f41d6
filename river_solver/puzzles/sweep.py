"""Tables of answers over a puzzle's parameters."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from river_solver.errors import TooLargeError
from river_solver.model.values import check_list
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import solve

from .catalog import Source, load


def sweep(
    source: Source,
    axes: Mapping[str, Iterable[Any]],
    /,
    *,
    limits: Limits = DEFAULT_LIMITS,
    **fixed: Any,
) -> Iterator[dict[str, Any]]:
    """Solve a puzzle for every combination of parameter values, a row at a time.

    A row holds the swept parameters, ``status``, ``crossings``, ``cost`` and ``optimal_plans``.
    A puzzle past the limits has the status ``"unknown"``.
    """
    for values in product(*(check_list(key, axis) for key, axis in axes.items())):
        params = dict(zip(axes, values, strict=True))
        keys = ("status", "crossings", "cost", "optimal_plans")
        try:
            solution = solve(load(source, **fixed | params), limits=limits)
        except TooLargeError:
            yield params | dict.fromkeys(keys) | {"status": "unknown"}
        else:
            yield params | {key: getattr(solution, key) for key in keys}
