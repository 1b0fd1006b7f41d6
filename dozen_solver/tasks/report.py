"""The results of a test, and the figures that sum them up."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dozen_solver.censuses.statistics import upper_rate
from dozen_solver.errors import InputError
from river_solver import PuzzleError
from solver_common.tasks import GRADES, RIGHT, Entry

from .files import task_set_of

CONFIDENCE = 0.95
UNANSWERED = "unanswered"
VERDICTS = (*GRADES, UNANSWERED)


class Result(NamedTuple):
    """How one task went."""

    id: str
    puzzle: str
    difficulty: str
    family: str
    best_cost: int | None
    verdict: str = UNANSWERED
    score: float = 0.0
    cost: float | None = None
    reason: str = "there is no reply"
    read: str | None = None


def result_of(name: str, entry: Entry, replies: Mapping[str, object]) -> Result:
    facts = entry["metadata"]
    best_cost = facts["best_cost"] if facts["solvable"] else None
    result = Result(name, facts["source_dataset"], facts["difficulty"], facts["family"], best_cost)
    if name not in replies:
        return result
    try:
        return result._replace(**task_set_of(entry).grade(replies[name], entry)._asdict())
    except PuzzleError as error:
        raise InputError(f"the task {name!r:.100}: {error}") from None


def figures(results: Sequence[Result]) -> dict[str, Any]:
    """The accuracy with its Clopper-Pearson interval, the mean score, and the verdicts' counts."""
    verdicts = Counter(result.verdict for result in results)
    tasks, right = len(results), sum(verdicts[verdict] for verdict in RIGHT)
    each_side = (1 + CONFIDENCE) / 2
    low, high = 1 - upper_rate(tasks - right, tasks, each_side), upper_rate(right, tasks, each_side)
    return {
        "tasks": tasks,
        "right": right,
        "wrong": tasks - right - verdicts["unreadable"] - verdicts[UNANSWERED],
        "unreadable": verdicts["unreadable"],
        "unanswered": verdicts[UNANSWERED],
        "accuracy": right / tasks,
        "interval": [round(low, 6), round(high, 6)],
        "mean_score": sum(result.score for result in results) / tasks,
        "verdicts": {verdict: verdicts[verdict] for verdict in VERDICTS},
    }


def by_difficulty(results: Sequence[Result]) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for result in results:
        groups[result.puzzle, result.difficulty].append(result)
    return [
        {"puzzle": puzzle, "difficulty": difficulty, **figures(groups[puzzle, difficulty])}
        for puzzle, difficulty in sorted(groups, key=_in_natural_order)
    ]


def _in_natural_order(group: tuple[str, str]) -> str:
    """So that size=4 comes before size=10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), " ".join(group))
