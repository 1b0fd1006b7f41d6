"""``python -m dozen_solver.training FOLDER``: train the weights, or go on training them."""

import os
import sys
import time
from pathlib import Path

import click

from dozen_solver.errors import InputError

ROUNDS = 4_000


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, show_default=True)
@click.option("--refine", is_flag=True, help="Skip the first half: start from the shipped weights.")
def main(folder: Path, rounds: int, seed: int, refine: bool) -> None:
    """Train the learned estimate into FOLDER/weights.npz. The same command resumes."""
    # The optimiser's matrices are small, and a second BLAS thread would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from dozen_solver.network.weights import SHIPPED

    from .trainer import train

    started = time.monotonic()

    def report(done: int, losses: list[float], distance: float) -> None:
        if done % 10 == 0 or done == 1:
            shown = " ".join(f"{loss:.3f}" for loss in losses)
            minutes = (time.monotonic() - started) / 60
            text = f"round {done} of {rounds}, {minutes:.1f} min: losses {shown}"
            click.echo(f"{text}, median distance {distance:.1f}", err=True)

    try:
        click.echo(train(folder, rounds, seed, report=report, start=SHIPPED if refine else None))
    except KeyboardInterrupt:
        click.echo("Interrupted. The same command goes on from the last checkpoint.", err=True)
        sys.exit(130)
    except (InputError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)


if __name__ == "__main__":
    main()
