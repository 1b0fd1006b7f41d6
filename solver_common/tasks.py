"""What the task sets of both puzzles share: their entries, their splits and their scores.

A *task* is one puzzle put as a question. Its *entry* has the shape that reasoning-gym uses.
A *level* is one difficulty, as a number. A puzzle's *form* is text that no renaming or symmetry
changes, and its hash puts the puzzle in a *split*, for training or for testing.
"""

import hashlib
import re
import warnings
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Literal, NamedTuple, get_args, overload

from .replies import RIGHT, Mark
from .words import brief, whole_number

VERSION = 1
MOST_TASKS = 10**9
MOST_SEED = 2**64 - 1
MOST_WATCHED = 100_000
"""The tasks that are remembered, to notice a repeat."""

Entry = dict[str, Any]
Difficulty = int | str | Sequence[int]
Split = Literal["train", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)


def split_of(form: str) -> Split:
    """A change to this, or to a form, would test models on puzzles that they were trained on."""
    return SPLITS[hashlib.sha256(form.encode()).digest()[0] % 2]


def span(name: str, value: Difficulty, least: int, most: int, error: type[Exception]) -> range:
    """The numbers of ``4``, ``"4-6"``, ``(4, 6)`` or ``range(4, 7)``, if they are within bounds."""
    ends: Sequence[object] = [value]
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*([-\u2013]\s*\d{1,9}\s*)?", value):
        ends = [int(end) for end in re.findall(r"\d+", value)]
    elif isinstance(value, range) and value and value.step == 1:
        ends = [value[0], value[-1]]
    elif isinstance(value, Sequence) and not isinstance(value, range) and len(value) == 2:
        ends = value
    with suppress(ValueError):
        low = whole_number(name, ends[0], least, most, ValueError)
        return range(low, whole_number(name, ends[-1], low, most, ValueError) + 1)
    raise error(
        f"{name} must be a whole number from {least:,} to {most:,}, or a rising range of them "
        f"such as {least}-{least + 2}, not {brief(value)}"
    )


class Facts(NamedTuple):
    """The part of an entry's metadata that tells of its puzzle, and is enough to grade a reply.

    No field is ever null or nested, so that every tool for tables sees the same column types.
    """

    family: str
    difficulty: str
    puzzle: str
    solvable: bool
    best_cost: float
    """The cost of the entry's answer, or 0 if that is "impossible"."""
    proved: bool
    """Whether no answer can cost less. If not, ``best_cost`` is par."""

    @property
    def best(self) -> float | None:
        return self.best_cost if self.solvable else None


class Task(NamedTuple):
    question: str
    answer: str
    facts: Facts
    form: str


class TaskSet(Sequence[Entry]):
    """A sequence of entries, each made on demand from the seed, its index and the settings.

    The levels take turns, and each has the tasks that it would have in a set of its own.
    """

    DATASET: ClassVar[str]
    ERROR: ClassVar[type[ValueError]]
    PATIENCE: ClassVar[int] = 200
    """After so many draws in vain, a level is taken to have no more puzzles."""

    def __init__(self, count: int, seed: int, split: Split, levels: range) -> None:
        self._count = whole_number("count", count, 0, MOST_TASKS, self.ERROR)
        self.seed = whole_number("seed", seed, 0, MOST_SEED, self.ERROR)
        if split not in SPLITS:
            raise self.ERROR(f"the split must be train or test, not {brief(split)}")
        self.split, self.levels = split, levels
        self._first_tasks: dict[int, list[Task]] = defaultdict(list)
        self._first_ids: dict[str, str] = {}
        self._has_repeated = False

    @abstractmethod
    def _settings(self, level: int) -> str:
        """Every choice that changes the tasks, as part of their ids."""

    @abstractmethod
    def _kept_distinct(self, level: int) -> int:
        """How many tasks avoid the puzzles of those before them, which must then be made first."""

    @abstractmethod
    def _task(self, level: int, index: int, is_free: Callable[[str], bool]) -> Task:
        """Draw puzzles, by ``_name(level)`` and ``index`` alone, until the form of one is free."""

    @staticmethod
    @abstractmethod
    def puzzle_of(text: str) -> object:
        """The puzzle that the metadata holds as text."""

    @classmethod
    @abstractmethod
    def _judge(cls, reply: object, facts: Facts) -> Mark:
        """The verdict on a reply, with no score yet."""

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Entry]:
        return map(self.entry, range(self._count))

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        at = range(self._count)[index]
        return [*map(self.entry, at)] if isinstance(at, range) else self.entry(at)

    def entry(self, index: int) -> Entry:
        """The entry at an index, even one past the count."""
        place, turn = divmod(index, len(self.levels))
        level = self.levels[turn]
        question, answer, facts, form = self._task_at(level, place)
        self._warn_of_repeat(task_id := f"{self._name(level)}-{place}", form)
        metadata = {
            "version": VERSION,
            "id": task_id,
            "source_dataset": self.DATASET,
            "source_index": index,
            "seed": str(self.seed),  # pandas and Arrow refuse or round the larger ones as numbers
            "split": self.split,
            **facts._asdict(),
        }
        entry = {"question": question, "answer": answer, "metadata": metadata}
        if self.score_answer(answer, entry) != 1 or split_of(form) != self.split:
            raise AssertionError(f"{task_id} does not pass its own check")
        return entry

    def _name(self, level: int) -> str:
        return f"{self.DATASET}-{self.split}-{self._settings(level)}-s{self.seed}"

    def _task_at(self, level: int, place: int) -> Task:
        if place >= self._kept_distinct(level):
            return self._draw(level, place, taken=())
        tasks = self._first_tasks[level]
        while len(tasks) <= place:
            taken = {task.form for task in tasks}
            has_run_out = len(taken) < len(tasks)
            tasks.append(self._draw(level, len(tasks), () if has_run_out else taken))
        return tasks[place]

    def _draw(self, level: int, place: int, taken: Container[str]) -> Task:
        """A task of this split, which has a puzzle that is taken only if no other can be found."""
        of_other_split = repeats = 0

        def is_free(form: str) -> bool:
            nonlocal of_other_split, repeats
            if split_of(form) == self.split:
                repeats += form in taken
                return form not in taken or repeats > self.PATIENCE
            of_other_split += 1
            if of_other_split > self.PATIENCE and not taken:
                raise self.ERROR(
                    f"{self._settings(level)} has too few puzzles to share between train and "
                    f"test: none was found for {self.split}; ask for another difficulty"
                )
            return False

        return self._task(level, place, is_free)

    def _warn_of_repeat(self, task_id: str, form: str) -> None:
        if len(self._first_ids) < MOST_WATCHED:
            self._first_ids.setdefault(form, task_id)
        if (first := self._first_ids.get(form, task_id)) != task_id and not self._has_repeated:
            self._has_repeated = True
            again = f"{task_id} is {first} again, names and symmetry aside, and more may repeat"
            warnings.warn(f"there are too few puzzles for so many tasks: {again}", stacklevel=1)

    @classmethod
    def score_answer(cls, answer: object, entry: Mapping[str, Any]) -> float:
        """1 for a best answer, the best cost over its own for a longer right one, and else 0.

        ``answer`` is a model's whole reply or the bare answer, as text, chat messages or None.
        """
        return cls.grade(answer, entry).score

    @classmethod
    def grade(cls, answer: object, entry: Mapping[str, Any]) -> Mark:
        """The score of a reply, with its verdict, the reason, and the answer as it was read."""
        return cls.mark(answer, cls.facts_of(entry))

    @classmethod
    def mark(cls, answer: object, facts: Facts) -> Mark:
        mark = cls._judge(_last_reply(answer), facts)
        if mark.verdict not in RIGHT:
            return mark
        return mark._replace(score=min(facts.best_cost / mark.cost, 1.0) if mark.cost else 1.0)

    @classmethod
    def facts_of(cls, entry: Mapping[str, Any]) -> Facts:
        """Raises the set's error, with the cause, if the entry is not enough to grade by."""
        metadata = entry.get("metadata")
        if not isinstance(metadata, Mapping):
            raise cls.ERROR("the entry has no 'metadata'")
        for version in (entry.get("version", VERSION), metadata.get("version")):
            if version != VERSION:
                raise cls.ERROR(f"version is {brief(version)}, but this release reads {VERSION}")
        if (dataset := metadata.get("source_dataset")) != cls.DATASET:
            raise cls.ERROR(f"the entry belongs to {brief(dataset)}; use dozen_solver.score_answer")
        for key in ("family", "difficulty", "puzzle"):
            if not isinstance(metadata.get(key), str):
                raise cls.ERROR(f"the metadata needs text under {key!r}")
        for key in ("solvable", "proved"):
            if metadata.get(key) not in (True, False):
                raise cls.ERROR(f"the metadata needs true or false under {key!r}")
        whole_number("best_cost", metadata.get("best_cost"), 0, MOST_TASKS, cls.ERROR)
        return Facts(*(metadata[key] for key in Facts._fields))


def _last_reply(answer: object) -> object:
    """The text of bytes, of content parts, or of the model's last message. Else the answer."""
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if tolist := getattr(answer, "tolist", None):  # pandas keeps a list in a cell as an array
        answer = tolist()
    items: Any = answer if isinstance(answer, list | tuple) else [answer]
    if any(_field(item, "role") for item in items):
        replies = [item for item in items if _field(item, "role") in ("assistant", "model")]
        items = _field(replies[-1], "content") if replies else None
        if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
            return items
    elif not any(map(_is_text, items)):
        return answer
    texts = (_field(part, "text") if _is_text(part) else part for part in items)
    return "\n".join(text for text in texts if isinstance(text, str))


def _is_text(part: object) -> bool:
    """Thinking and pictures are content parts of other types."""
    return _field(part, "type") in ("text", "output_text")


def _field(message: object, name: str) -> Any:
    """Some libraries give messages as dicts, and others as objects."""
    return message.get(name) if isinstance(message, Mapping) else getattr(message, name, None)
