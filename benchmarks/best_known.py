"""Look for shorter solutions and higher bounds for the boards of a named set.

    uv run python benchmarks/best_known.py deals --width 200000

The boards never change. Each improvement is saved at once, so Ctrl-C loses nothing.
"""

import json

import click
from figures import ROOT

from dozen_solver import solve
from solver_common.files import write_atomically

SETS = ROOT / "dozen_solver" / "benchmarking" / "sets"


@click.command(help=__doc__)
@click.argument("name", type=click.Choice([path.stem for path in SETS.glob("*.jsonl")]))
@click.option("--width", default=200_000, show_default=True)
@click.option("--threads", type=int)
def main(name: str, width: int, threads: int | None) -> None:
    path = SETS / f"{name}.jsonl"
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for number, record in enumerate(records):
        known = len(record["moves"].split())
        if known == record["lower_bound"]:
            continue
        found = solve(record["board"], width=width, threads=threads)
        if found.moves is not None and len(found.moves) < known:
            record["moves"] = " ".join(map(str, found.moves))
        record["lower_bound"] = max(record["lower_bound"], found.lower_bound)
        write_atomically(path, "".join(f"{json.dumps(each)}\n" for each in records).encode())
        print(f"{number}: had {known}, found {found.length}", flush=True)


if __name__ == "__main__":
    main()
