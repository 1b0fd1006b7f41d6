"""Both puzzles as data sets of reasoning-gym. Importing this module registers them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

import river_solver
from dozen_solver.deals import DealKind
from river_solver.puzzles.families import USUAL_SIZE
from solver_common.tasks import Difficulty, Entry, Split, TaskSet

from .task_set import Tasks, score_answer


@dataclass(kw_only=True)
class Config:
    seed: int | None = None
    size: int = 500
    split: Split = "test"

    def tasks(self, seed: int) -> TaskSet:
        settings = asdict(replace(self, seed=seed))
        count = settings.pop("size")
        if "travellers" in settings:
            return river_solver.Tasks(count, size=settings.pop("travellers"), **settings)
        return Tasks(count, **settings)

    def validate(self) -> None:
        self.tasks(self.seed or 0)


@dataclass(kw_only=True)
class DozenConfig(Config):
    optimal: Difficulty | None = None
    deal: DealKind | None = None


@dataclass(kw_only=True)
class RiverConfig(Config):
    travellers: Difficulty = USUAL_SIZE
    families: str | Sequence[str] = ()
    unsolvable: float = 0
    crossings: Difficulty | None = None
    unique: bool = False


class Dataset(ProceduralDataset):
    def __init__(self, config: Config) -> None:
        super().__init__(config, seed=config.seed, size=config.size)
        self._tasks = config.tasks(self.seed)

    def __getitem__(self, idx: int) -> Entry:
        """Composite and reseeding data sets ask for entries past the size."""
        return self._tasks.entry(idx) if idx >= 0 else self._tasks[idx]

    score_answer = staticmethod(score_answer)


# A composite data set finds an entry's scorer by its source_dataset, so these must be the names.
register_dataset(Tasks.DATASET, Dataset, DozenConfig)
register_dataset(river_solver.Tasks.DATASET, Dataset, RiverConfig)
