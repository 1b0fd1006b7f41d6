"""The results of a test, and the figures that sum them up."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import attrgetter
from statistics import fmean
from typing import Any, NamedTuple

from dozen_solver.censuses.statistics import upper_rate
from dozen_solver.errors import InputError
from solver_common.replies import GRADES, RIGHT
from solver_common.text import BAD_BYTE, SAVE_AS_UTF8
from solver_common.words import brief

from .files import Replies, StoredTask

CONFIDENCE = 0.95
UNANSWERED = "unanswered"


class Result(NamedTuple):
    """How one reply went, or a task that has none."""

    id: str
    puzzle: str
    difficulty: str
    family: str
    best_cost: float | None
    verdict: str = UNANSWERED
    score: float = 0.0
    cost: float | None = None
    reason: str = "there is no reply"
    read: str | None = None
    answered: bool = False
    """Whether there is a reply and it holds an answer, even one that does not parse."""
    place: str | None = None
    name: str | None = None


def results_of(task_id: str, task: StoredTask, replies: Replies) -> list[Result]:
    facts, results = task.facts, []
    unanswered = Result(task_id, task.task_set.DATASET, facts.difficulty, facts.family, facts.best)
    for name, answers in replies.by_pupil.items():
        if not answers.get(task_id):
            results.append(unanswered._replace(name=name))
        for place, reply in answers.get(task_id, ()):
            try:
                mark = task.task_set.mark(reply, facts)
            except task.task_set.ERROR as error:
                raise InputError(f"the task {brief(task_id)}: {error}") from None
            if mark.verdict == "unreadable" and BAD_BYTE in str(reply):
                mark = mark._replace(reason=f"{mark.reason} (it has a bad byte; {SAVE_AS_UTF8})")
            fields = {key: value for key, value in mark._asdict().items() if key in Result._fields}
            results.append(unanswered._replace(**fields, place=place, name=name))
    return results


def summary(results: Sequence[Result]) -> dict[str, Any]:
    """The figures of all the results, of each difficulty and of each pupil."""
    levels, pupils = grouped(results, "puzzle", "difficulty"), grouped(results, "name")
    return {
        **figures(results),
        "confidence": CONFIDENCE,
        "by_difficulty": [
            {"puzzle": puzzle, "difficulty": difficulty, **figures(levels[puzzle, difficulty])}
            for puzzle, difficulty in sorted(levels, key=_in_natural_order)
        ],
        "pupils": [{"name": name, **figures(pupils[name])} for name in pupils if name],
    }


def figures(results: Sequence[Result]) -> dict[str, Any]:
    """The counts of replies, and shares in which each task weighs the same, however many it has."""
    tasks = list(grouped(results, "id").values())
    verdicts = Counter(result.verdict for result in results)
    right, replies = sum(map(verdicts.__getitem__, RIGHT)), len(results) - verdicts[UNANSWERED]
    no_answer = replies - sum(result.answered for result in results)
    tasks_right = sum((Fraction(_right(task), len(task)) for task in tasks), Fraction())
    return {
        "tasks": len(tasks),
        "replies": replies,
        "right": right,
        "wrong": replies - right - verdicts["unreadable"],
        "unreadable": verdicts["unreadable"],
        "unparsed": verdicts["unreadable"] - no_answer,
        "no_answer": no_answer,
        "unanswered": verdicts[UNANSWERED],
        "accuracy": float(tasks_right / len(tasks)),
        "interval": _interval(tasks_right, len(tasks)),
        "shortest": fmean(fmean(each.verdict == "optimal" for each in task) for task in tasks),
        "mean_score": fmean(fmean(each.score for each in task) for task in tasks),
        "pass_at": {} if results[0].name else _pass_at(tasks),
        "verdicts": {verdict: verdicts[verdict] for verdict in (*GRADES, UNANSWERED)},
    }


def grouped(results: Iterable[Result], *fields: str) -> dict[Any, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[attrgetter(*fields)(result)].append(result)
    return groups


def _right(task: list[Result]) -> int:
    return sum(result.verdict in RIGHT for result in task)


def _interval(right: Fraction, tasks: int) -> list[float]:
    """Clopper and Pearson's. Replies to one task are alike, so each task is only one trial.

    A task that is partly right makes a fraction, which is rounded outwards.
    """
    each_side = (1 + CONFIDENCE) / 2
    low = 1 - upper_rate(tasks - math.floor(right), tasks, each_side)
    return [round(low, 6), round(upper_rate(math.ceil(right), tasks, each_side), 6)]


def _pass_at(tasks: list[list[Result]]) -> dict[int, float]:
    """pass@k, for each k up to the fewest replies that an answered task has.

    It is the chance that k of a task's n replies, drawn without replacement, include one of the c
    that are right: 1 - C(n - c, k) / C(n, k). That estimate is unbiased, as 1 - (1 - c/n)^k is not.
    """
    tallies = [(len(task), _right(task)) for task in tasks if task[0].verdict != UNANSWERED]
    all_wrong, rates = [1.0] * len(tallies), {}
    for drawn in range(min((n for n, _ in tallies), default=1)):
        for at, (n, c) in enumerate(tallies):
            all_wrong[at] *= max(n - c - drawn, 0) / (n - drawn)
        rates[drawn + 1] = sum(1 - chance for chance in all_wrong) / len(tasks)
    return rates


def _in_natural_order(group: tuple[str, str]) -> str:
    """So that size=4 comes before size=10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), " ".join(group))
