"""What the task sets of both puzzles share: their entries, their seeds and their scores.

A *task* is one puzzle put as a question. Its *entry* has the shape that reasoning-gym uses.
"""

import operator
import zlib
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, overload

from .replies import RIGHT, Mark
from .words import brief, whole_number

VERSION = 1
MOST_TASKS = 10**9
MOST_SEED = 2**64 - 1
PILES = 101
"""The puzzles are sorted into this many piles, and a seed draws from only one of them."""

Entry = dict[str, Any]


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


class TaskSet(Sequence[Entry]):
    """A sequence of entries, each made on demand from the seed, its index and the settings."""

    DATASET: ClassVar[str]
    ERROR: ClassVar[type[ValueError]]

    def __init__(self, count: int, seed: int, settings: str) -> None:
        """``settings`` names every choice that changes the tasks, and becomes part of their ids."""
        self._count = whole_number("count", count, 0, MOST_TASKS, self.ERROR)
        self.seed = whole_number("seed", seed, 0, MOST_SEED, self.ERROR)
        self.name = f"{self.DATASET}-{settings}-s{self.seed}"

    @abstractmethod
    def _task(self, index: int) -> Task: ...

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
        return (self[index] for index in range(self._count))

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._count)[index]]
        if not -self._count <= operator.index(index) < self._count:
            raise IndexError(f"there is no task {index} in a set of {self._count:,}")
        return self._entry(operator.index(index) % self._count)

    def __repr__(self) -> str:
        return f"<Tasks {self.name}, {self._count:,} in all>"

    def _entry(self, index: int) -> Entry:
        question, answer, facts = self._task(index)
        metadata = {
            "version": VERSION,
            "id": f"{self.name}-{index}",
            "source_dataset": self.DATASET,
            "source_index": index,
            "seed": str(self.seed),  # pandas and Arrow refuse or round the larger ones as numbers
            **facts._asdict(),
        }
        entry = {"question": question, "answer": answer, "metadata": metadata}
        if self.score_answer(answer, entry) != 1:
            raise AssertionError(f"the answer to {metadata['id']} does not pass its own check")
        return entry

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
        if mark.cost is None or mark.cost <= facts.best_cost:
            return mark._replace(score=1.0)
        return mark._replace(score=facts.best_cost / mark.cost)

    @classmethod
    def facts_of(cls, entry: Mapping[str, Any]) -> Facts:
        """Raises the set's error, with the cause, if the entry is not enough to grade by."""
        metadata = entry.get("metadata")
        if not isinstance(metadata, Mapping):
            raise cls.ERROR("the entry has no 'metadata'")
        if (version := metadata.get("version")) != VERSION:
            raise cls.ERROR(
                f"the task's version is {brief(version)}, but this release reads version {VERSION}"
            )
        if (dataset := metadata.get("source_dataset")) != cls.DATASET:
            raise cls.ERROR(
                f"the entry belongs to {brief(dataset)}, not to {cls.DATASET!r}; "
                "dozen_solver.score_answer takes an entry of either puzzle"
            )
        for key in ("family", "difficulty", "puzzle"):
            if not isinstance(metadata.get(key), str):
                raise cls.ERROR(f"the metadata needs text under {key!r}")
        for key in ("solvable", "proved"):
            if metadata.get(key) not in (True, False):
                raise cls.ERROR(f"the metadata needs true or false under {key!r}")
        whole_number("best_cost", metadata.get("best_cost"), 0, MOST_TASKS, cls.ERROR)
        return Facts(*(metadata[key] for key in Facts._fields))


def is_in_pile(puzzle: bytes, seed: int, piles: int = PILES) -> bool:
    """Whether a puzzle is one that a seed may draw. Seeds with different piles share none."""
    return zlib.crc32(puzzle) % piles == seed % piles


def _last_reply(answer: object) -> object:
    """The text of bytes, of content parts, or of the model's last message. Else the answer."""
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if tolist := getattr(answer, "tolist", None):  # pandas keeps a list in a cell as an array
        answer = tolist()
    items = answer if isinstance(answer, list | tuple) else [answer]
    if any(_word(item, "role") for item in items):
        replies = [item for item in items if _word(item, "role") in ("assistant", "model")]
        content = _field(replies[-1], "content") if replies else None
        if isinstance(content, Iterable) and not isinstance(content, str | Mapping):
            return _joined(content)
        return content
    return _joined(items) if any(map(_text_of, items)) else answer


def _joined(parts: Iterable[object]) -> str:
    """The text among content parts, of which thinking and pictures are other types."""
    texts = [part if isinstance(part, str) else _text_of(part) for part in parts]
    return "\n".join(text for text in texts if text)


def _text_of(part: object) -> str | None:
    return _word(part, "text") if _word(part, "type") in ("text", "output_text") else None


def _word(message: object, name: str) -> str | None:
    value = _field(message, name)
    return value if isinstance(value, str) else None


def _field(message: object, name: str) -> object:
    """Some libraries give messages as dicts, and others as objects."""
    return message.get(name) if isinstance(message, Mapping) else getattr(message, name, None)
