"""``--explain``, as the commands that take it print it."""

from __future__ import annotations

from collections.abc import Sequence

import click

from dozen_solver.cli.console import wrapped
from dozen_solver.explanation import Explanation
from dozen_solver.solution import Reason

explain_option = click.option(
    "--explain", "explaining", is_flag=True, help="Say what each group of moves achieves."
)


def explanation_text(explanation: Explanation, reasons: Sequence[Reason] | None = None) -> str:
    """Comments, so that ``verify`` reads past them. A pencil solution's stages are headings."""
    lines, stage = [], None
    for group in explanation.groups:
        if reasons and reasons[group.first - 1].stage != stage:
            stage = reasons[group.first - 1].stage
            lines.append(f"# {stage.capitalize()}")
        lines.append(wrapped(f"# {group.numbers + '.':>6} {group.text}", "#" + " " * 8))
    return "\n".join(lines) or "# There is no move to explain."
