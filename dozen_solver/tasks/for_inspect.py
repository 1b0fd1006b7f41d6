"""Both puzzles as tasks for Inspect AI, which loads this module through an entry point."""

from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Score, Scorer, Target, accuracy, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

import river_solver
from solver_common.replies import RIGHT
from solver_common.tasks import TaskSet

from .task_set import Tasks

SHARE = [accuracy(), stderr()]
METRICS = {"right": SHARE, "shortest": SHARE, "score": [mean(), stderr()]}
"""The three figures that `grade` reports."""


@task
def dozen(**settings: Any) -> Task:
    """Make every cell of a board 12. The settings are those of ``dozen_solver.Tasks``."""
    return _task(Tasks(**settings))


@task
def river(**settings: Any) -> Task:
    """Take travellers over a river. The settings are those of ``river_solver.Tasks``."""
    return _task(river_solver.Tasks(**settings))


def _task(tasks: TaskSet) -> Task:
    samples = [
        Sample(e["question"], target=e["answer"], id=e["metadata"]["id"], metadata=e["metadata"])
        for e in tasks
    ]
    return Task(MemoryDataset(samples, tasks.DATASET), solver=generate(), scorer=replay())


@scorer(metrics=METRICS)
def replay() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        mark = Tasks.grade(state.output.completion, {"metadata": state.metadata})
        right, shortest = float(mark.verdict in RIGHT), float(mark.verdict == "optimal")
        value = {"right": right, "shortest": shortest, "score": mark.score}
        return Score(value=value, answer=mark.read, explanation=f"{mark.verdict}: {mark.reason}")

    return score
