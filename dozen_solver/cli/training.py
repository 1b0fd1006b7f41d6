"""``python -m dozen_solver.training FOLDER``: train the weights, or go on training them."""

import os
from pathlib import Path

import click

from . import progress
from .commands import command, refuse_overwriting
from .console import say, warn
from .exits import DONE, INTERRUPTED, fail

ROUNDS = 4_000


@command(
    examples=[
        "python -m dozen_solver.training run",
        "python -m dozen_solver.training run --refine --rounds 400",
    ]
)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, show_default=True)
@click.option("--refine", is_flag=True, help="Skip the first half: start from the shipped weights.")
def main(folder: Path, rounds: int, seed: int, refine: bool) -> int:
    """Train the learned estimate into FOLDER/weights.npz. The same command resumes."""
    # The optimiser's matrices are small, and a second BLAS thread would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    progress.follow_log("dozen_solver", warn)
    from dozen_solver.network.weights import SHIPPED
    from dozen_solver.training.trainer import train

    refuse_overwriting(folder / "weights.npz", [SHIPPED] if refine else [])

    def report(done: int, losses: list[float], distance: float) -> None:
        shown = " ".join(f"{loss:.3f}" for loss in losses)
        training.update(done, detail=f"median distance {distance:.1f}, losses {shown}")

    try:
        with progress.task("Training", total=rounds, unit="rounds") as training:
            say(train(folder, rounds, seed, report=report, start=SHIPPED if refine else None))
    except KeyboardInterrupt:
        fail("Interrupted. The same command goes on from the last checkpoint.", INTERRUPTED)
    return DONE
