"""The report of a census, added up from its folder one shard at a time."""

import io
import os
from bisect import bisect_left
from collections import Counter
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from typing import Any

from dozen_solver.errors import InputError
from solver_common.files import write_atomically
from solver_common.words import counted, missing_extra

from .folder import Folder
from .plan import OUTCOMES, Record
from .statistics import upper_rate

CONFIDENCE = 0.95
QUANTILES = ("0", "0.01", "0.25", "0.5", "0.75", "0.99", "0.9999", "1")
MOST_LISTED = 1_000
MOST_PRINTED = 20
NOTE = "Lengths are upper bounds: a board may have a shorter solution than the one found."


@dataclass(frozen=True)
class CensusReport:
    settings: dict[str, Any]
    """``deal``, ``count``, ``seed``, ``under``, ``width`` and ``method``."""
    solver: str
    """A fingerprint of the weights and the search."""
    counts: dict[str, int]
    """Boards that are ``under``, ``over``, ``unsolvable`` and ``unknown``."""
    histogram: dict[int, int]
    """Solved boards by length, from the shortest up."""
    exceptions: list[dict[str, Any]]
    """The first 1,000 boards that are not under. The folder has them all."""
    retried: int
    seconds: float
    """Search time, summed over the boards."""

    @property
    def boards(self) -> int:
        return sum(self.counts.values())

    @property
    def failure_bound(self) -> float:
        """With 95% confidence, at most this share of such deals is not solved under the mark."""
        return upper_rate(self.boards - self.counts["under"], self.boards, CONFIDENCE)

    @property
    def mean(self) -> float | None:
        total = sum(length * count for length, count in self.histogram.items())
        return total / sum(self.histogram.values()) if self.histogram else None

    @property
    def quantiles(self) -> dict[str, int]:
        """For each share, the least length that so many of the solutions do not exceed."""
        lengths, below = list(self.histogram), list(accumulate(self.histogram.values()))
        return {q: lengths[bisect_left(below, Fraction(q) * below[-1])] for q in QUANTILES if below}

    def to_dict(self) -> dict[str, Any]:
        """The fields of ``dozen-solve census --json``."""
        names = ("solver", "boards", "counts", "retried", "failure_bound", "mean", "quantiles")
        return {
            **self.settings,
            **{name: getattr(self, name) for name in names},
            "complete": self.boards == self.settings["count"],
            "confidence": CONFIDENCE,
            "histogram": {str(length): count for length, count in self.histogram.items()},
            "exceptions": self.exceptions,
            "note": NOTE,
            "seconds": round(self.seconds, 3),
        }

    def __str__(self) -> str:
        s, failures = self.settings, self.boards - self.counts["under"]
        of = "" if self.boards == s["count"] else f" of {s['count']:,} planned"
        verdict = f"{failures:,} not" if failures else "all"
        how = f"width {s['width']:,} ({self.retried:,} retried wider)"
        if s["method"] == "pencil":
            how = "by the pencil method, as a player who makes no slips"
        lines = [
            f"{counted(self.boards, s['deal'] + ' deal')}{of}, seed {s['seed']}, {how}",
            "",
            *(f"  {name:11}{count:>13,}" for name, count in self.counts.items()),
            "",
            f"Verdict: {verdict} solved in under {s['under']} moves.",
            f"With {CONFIDENCE:.0%} confidence the failure rate is at most "
            f"{self.failure_bound:.3g} (exact binomial).",
        ]
        if self.histogram:
            q = self.quantiles
            lines += [
                f"Moves: mean {self.mean:.2f}, least {q['0']}, quartiles {q['0.25']} {q['0.5']} "
                f"{q['0.75']}, 99% within {q['0.99']}, most {q['1']}.",
                NOTE,
            ]
        if self.exceptions:
            cut = f", the first {MOST_PRINTED}" if failures > MOST_PRINTED else ""
            lines += ["", f"Exceptions{cut}:"]
            for exception in self.exceptions[:MOST_PRINTED]:
                board = " ".join(map(str, exception["board"]))
                lines.append(f"  {exception['outcome']:11}{board}")
        return "\n".join(lines)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Any:
        """The histogram as a matplotlib figure, saved if ``path`` is given. Needs ``plot``."""
        figure, under = new_figure(7, 3.6), self.settings["under"]
        axes = figure.subplots()
        axes.bar(list(self.histogram), list(self.histogram.values()), log=bool(self.histogram))
        axes.axvline(under - 0.5, color="tab:red", label=f"under {under}")
        counts = ", ".join(f"{count:,} {name}" for name, count in self.counts.items())
        axes.set(xlabel="moves in the solution found (an upper bound)", ylabel="boards")
        axes.set_title(f"{self.settings['deal'].capitalize()} deals: {counts}", fontsize=10)
        axes.legend()
        return saved(figure, path, dpi=110)


def saved(figure: Any, path: str | os.PathLike[str] | None, dpi: int) -> Any:
    from matplotlib import rc_context

    if path is not None:
        check_plot(path := Path(path))
        with rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3
            figure.savefig(picture := io.BytesIO(), format=path.suffix[1:].lower(), dpi=dpi)
        write_atomically(path, picture.getvalue())
    return figure


def check_plot(path: Path) -> None:
    """Refuse, before any long work, a picture that could not be saved."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    new_figure(1, 1)


def new_figure(width: float, height: float) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError(missing_extra("a plot", "plot")) from None
    return Figure(figsize=(width, height), layout="constrained")


def read_census(folder: str | os.PathLike[str]) -> CensusReport:
    """The report of a census folder, finished or not, whichever release or weights made it."""
    stored = Folder.open(Path(folder))
    counts, lengths = dict.fromkeys(OUTCOMES, 0), Counter[int]()
    exceptions: list[dict[str, Any]] = []
    retried, seconds = 0, 0.0
    for shard in stored.shards():
        for record in stored.read(shard):
            counts[record["outcome"]] += 1
            retried += int(record["width"]) > stored.plan.width
            seconds += float(record["seconds"])
            if record["outcome"] in ("under", "over"):
                lengths[int(record["length"])] += 1
            if record["outcome"] != "under" and len(exceptions) < MOST_LISTED:
                exceptions.append(_exception(record))
    histogram = dict(sorted(lengths.items()))
    settings = asdict(stored.plan)
    return CensusReport(settings, stored.solver, counts, histogram, exceptions, retried, seconds)


def _exception(record: Record) -> dict[str, Any]:
    found = {
        "index": int(record["index"]),
        "board": [int(cell) for cell in record["board"].split()],
        "outcome": record["outcome"],
        "moves": record["moves"].split() or None,
    }
    if record["outcome"] == "unsolvable":
        block = {"rows": record["proof_rows"], "columns": record["proof_columns"]}
        found["proof"] = {**block, "states": int(record["proof_states"])}
    return found
