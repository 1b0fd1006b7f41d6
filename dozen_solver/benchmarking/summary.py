"""What a benchmark's rows add up to. A mean is never without the count of boards behind it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from statistics import fmean, stdev
from typing import Any

import numpy as np

from dozen_solver.censuses.report import new_figure

Row = dict[str, Any]
_COLOURS = "#000000", "#D55E00", "#0072B2", "#009E73", "#CC79A7"  # safe for the colour-blind
_STYLES = "o-", "s--", "^-.", "D:", "v-", "P--", "X-."


def margin(values: Sequence[float]) -> float | None:
    """Half the width of Student's 95% interval for the mean."""
    if (freedom := len(values) - 1) < 1:
        return None
    # With t = sqrt(freedom) tan(a), the angle a has the density cos(a)^(freedom - 1).
    angles = np.linspace(0, np.pi / 2, 100_000)
    shares = np.cumsum(np.cos(angles) ** (freedom - 1))
    t = freedom**0.5 * np.tan(np.interp(0.95 * shares[-1], shares, angles))
    return float(t * stdev(values) / len(values) ** 0.5)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _groups(rows: list[Row]) -> dict[tuple[str, float, int], list[Row]]:
    """The rows of each contestant at each budget. All have the same boards."""
    groups = defaultdict(list)
    for row in rows:
        groups[row["contestant"], row["time"], row["width"]].append(row)
    return groups


def curve(rows: list[Row]) -> list[Row]:
    """A point for each contestant and budget. Lengths are those of the boards solved."""
    points = []
    for (name, time, width), own in _groups(rows).items():
        solved = [row for row in own if row["status"] == "solved"]
        lengths = [row["length"] for row in solved]
        excess = [r["length"] - r["best_known"] for r in solved if r["best_known"] is not None]
        point: Row = {"contestant": name, "time": time, "width": width, "boards": len(own)}
        point |= {"solved": len(solved), "seconds": _mean([row["seconds"] for row in own])}
        point |= {"mean": _mean(lengths), "margin": margin(lengths), "excess": _mean(excess)}
        point |= {"deviation": stdev(lengths) if len(lengths) > 1 else None}
        points.append(point | {"longest": max(lengths, default=None), "heuristic": name})
    return points


def differences(rows: list[Row]) -> list[Row]:
    """Each contestant against the first. An unsolved board loses to any solution."""
    groups, found = _groups(rows), []
    for (name, time, width), own in groups.items():
        if name == (first := rows[0]["contestant"]):
            continue
        lengths = np.array([[r["length"] for r in g] for g in (own, groups[first, time, width])])
        mine, theirs = np.nan_to_num(lengths.astype(float), nan=np.inf)
        both = (mine + theirs) < np.inf
        gaps = (mine[both] - theirs[both]).tolist()
        pair = {"contestant": name, "against": first, "time": time, "width": width}
        pair |= {"both_solved": len(gaps), "difference": _mean(gaps), "margin": margin(gaps)}
        counts = {"wins": mine < theirs, "ties": mine == theirs, "losses": mine > theirs}
        found.append(pair | {key: int(boards.sum()) for key, boards in counts.items()})
    return found


def text(report: Row) -> str:
    """The tables, and what went wrong."""
    means, pairs = [], []
    for p in report["curve"]:
        line = {"taken s": _shown(p["seconds"], ".4f"), "solved": f"{p['solved']}/{p['boards']}"}
        line |= {"moves": _shown(p["mean"], ".2f", p["margin"])}
        means.append(_who(p) | line | {"over best known": _shown(p["excess"], ".2f")})
    for p in report["differences"]:
        line = {"both solved": p["both_solved"]}
        line |= {f"moves over {p['against']}": _shown(p["difference"], "+.2f", p["margin"])}
        pairs.append(_who(p) | line | {key: p[key] for key in ("wins", "ties", "losses")})
    notes = {(r["contestant"], r["status"]): r["note"] for r in report["rows"] if r["note"]}
    foot = ["Means are of solved boards only, and ± gives a 95% interval."]
    foot += [f"{name}, {status}: {note[:300]!r}" for (name, status), note in notes.items()]
    head = f"{report['hardware']}; threads: {report['threads']}"
    return "\n\n".join([head, *map(_table, filter(None, [means, pairs])), "\n".join(foot)])


def _who(p: Row) -> Row:
    budget = f"{p['time']:g} s" if p["time"] else f"width {p['width']}"
    return {"contestant": p["contestant"], "budget": budget}


def _shown(value: float | None, form: str, spread: float | None = None) -> str:
    shown = "-" if value is None else format(value, form)
    return shown if spread is None else f"{shown} ± {spread:.2f}"


def _table(rows: list[Row]) -> str:
    lines = [list(rows[0]), *(list(map(str, row.values())) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)


def figure(rows: list[Row]) -> Any:
    """Moves against time. Markers and dashes keep it clear in grey."""
    axes = new_figure(5, 3.5).subplots()
    even_steps = axes.yaxis.get_major_locator()
    axes.set(xscale="log", yscale="log", xmargin=0.1)  # log, or a weak one flattens the rest
    points, names = curve(rows), dict.fromkeys(row["contestant"] for row in rows)
    for name, colour, style in zip(names, cycle(_COLOURS), cycle(_STYLES)):
        own = [p for p in points if p["contestant"] == name and p["solved"]]
        x, y = [max(p["seconds"], 1e-5) for p in own], [p["mean"] for p in own]
        label = name[:30].replace("$", r"\$").lstrip("_") + ("" if own else " (none solved)")
        axes.plot(x, y, style, color=colour, ms=5, lw=1.2, label=label)
        axes.errorbar(x, y, [p["margin"] or 0 for p in own], fmt="none", color=colour, lw=0.8)
        for place, p in zip(zip(x, y, strict=True), own, strict=True):
            if p["solved"] < p["boards"]:  # the mean of the easier boards flatters a contestant
                axes.plot(*place, style[0], color=colour, mfc="white", ms=5)
                share = f"{p['solved']}/{p['boards']} solved"
                axes.annotate(share, place, (5, 3), textcoords="offset points", fontsize=7)
    if rows and None not in (best := [row["best_known"] for row in rows]):
        axes.axhline(sum(best) / len(best), color="0.5", lw=0.8, label="best known")
    axes.set(xlabel="Mean time for a board (s)", ylabel="Mean moves (95% interval)")
    axes.xaxis.get_major_locator().set_params(subs=[1, 3])
    axes.yaxis.set_major_locator(even_steps)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=8)
    return axes.figure
