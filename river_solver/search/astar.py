"""A* on the merged space, counting the best plans as it goes."""

from __future__ import annotations

from heapq import heappop, heappush

from .bound import Bound
from .limits import Meter
from .reach import Reach
from .space import Space, State

UNSAFE = -1
COUNTING_EFFORT = 12  # multiplying out a load's names takes as long as trying this many trips


def search(space: Space, source: State | None = None, slack: int = 0) -> Reach:
    """Explore from the start, or ``source``, as far as plans that cost ``slack`` over the best."""
    if source is None and not slack and _is_wide(space):
        from .wide import search_by_layers  # numpy takes longer to import than most searches

        return search_by_layers(space)
    return astar(space, space.start if source is None else source, slack)


def _is_wide(space: Space) -> bool:
    """Whether the puzzle is a small grid of counted kinds with a great many loads."""
    if space.timed or len(space.places) > 2 or any(c.has_choices for c in space.cohorts):
        return False
    grid = 1
    for cohort in space.cohorts:
        grid *= 2 * cohort.size + 1 if len(cohort.units[0]) == 1 else 10**9
    if not 1000 <= grid <= 250_000:
        return False
    loads = len(space.table(0).loads)
    return loads >= 64 and loads * grid >> len(space.cohorts) >= 250_000


def astar(space: Space, source: State, slack: int) -> Reach:
    # States leave the heap in order of (estimate, cost). With a consistent bound and no free
    # trips, that puts each one after all that lead to it, so its count of plans is complete.
    meter, bound = Meter(space.limits), Bound(space)
    has_choices = any(cohort.has_choices for cohort in space.cohorts)
    best = {source: 0}
    bounds = {source: 0}
    plans_to = {source: 1}
    heap = [(0, 0, source)]
    distance: dict[State, int] = {}
    goals: list[State] = []
    plans = 0
    while heap:
        estimate, cost, state = heappop(heap)
        if goals and estimate > distance[goals[0]] + slack:
            break
        if state in distance:
            continue
        distance[state] = cost
        counts, plans_here = space.counts(state), plans_to.pop(state)
        if space.is_goal(state, counts):
            goals.append(state)
            plans += plans_here if cost == distance[goals[0]] else 0
            continue
        loads, counted = space.loads(state, counts), 0
        for load in loads:
            target, total = state + load.delta, cost + load.cost
            known = best.get(target)
            if known is None:
                meter.charge(len(bounds), space.judging_effort)
                after = space.counts(target)
                if not space.is_safe(target, after):
                    best[target] = UNSAFE
                    continue
                bounds[target] = bound(target, after)
            elif known < total:
                continue
            more = plans_here
            if has_choices:
                more, counted = more * space.ways(load, counts), counted + 1
            if known == total:
                plans_to[target] += more
            else:
                best[target], plans_to[target] = total, more
                heappush(heap, (total + bounds[target], total, target))
        meter.charge(len(bounds), space.effort(state, loads) + counted * COUNTING_EFFORT)
    return Reach(distance, goals, plans)
