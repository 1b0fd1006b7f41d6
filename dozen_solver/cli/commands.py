"""What every command has: ``--quiet``, examples in its help, and an exit status for each ending."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from .console import QUIET
from .exits import reporting_failures
from .streams import dependable_streams

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
picture_option = click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Also write a picture (.svg or .png) or a replay (.html).",
)


class Command(click.Command):
    """A command whose function returns its exit status."""

    def __init__(self, *args: Any, examples: Sequence[str], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.examples = examples
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self.params.append(
            click.Option(
                ["-q", "--quiet"],
                is_flag=True,
                expose_value=False,
                callback=_set_quiet,
                help="Show no progress: only results and errors.",
            )
        )

    def main(self, *args: Any, **settings: Any) -> Any:
        with dependable_streams():
            # On Windows click would take a move such as F*2 for a pattern of file names.
            settings.setdefault("windows_expand_args", False)
            return super().main(*args, **settings)

    def make_context(self, *args: Any, **settings: Any) -> click.Context:
        with reporting_failures():  # --help and --version are printed from here
            return super().make_context(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_failures():
            ctx.exit(super().invoke(ctx))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  {example}\n")  # unwrapped, so that it can be copied


class Group(Command, click.Group):
    """Commands under one name. A mistyped one gets a suggestion."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # click suggests only commands that are imported
            names = self.list_commands(ctx)
            raise click.NoSuchCommand(error.command_name, possibilities=names, ctx=ctx) from None


def command(
    name: str | None = None, *, examples: Sequence[str], **settings: Any
) -> Callable[[Callable[..., int]], Command]:
    """Make a command of a function that returns its exit status."""
    return click.command(name, cls=Command, examples=examples, **settings)


def _set_quiet(ctx: click.Context, _option: click.Parameter, quiet: bool) -> None:
    if quiet:
        ctx.meta[QUIET] = True
