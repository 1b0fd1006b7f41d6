"""What every command has: ``--quiet``, examples, guards against loss, and an exit status."""

import os
import pkgutil
import stat
import sys
from collections import Counter, UserDict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

import click

from dozen_solver.errors import InputError

from .console import QUIET
from .exits import reporting_failures
from .streams import dependable_streams

OUTPUT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
"""The type of every option that names a file to write."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
picture_option = click.option(
    "-o", "--out", type=OUTPUT_FILE, help="Also write a picture (.svg or .png) or a replay (.html)."
)
page_option = click.option(
    "-o", "--out", type=OUTPUT_FILE, help="Write the game as a web page (.html), to play there."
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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would keep only the last value of an option that is given twice."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if single and times > 1 and not ctx.resilient_parsing:
                ctx.fail(f"{option.opts[-1]} takes one value, but is given {times} times.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_failures():
            _protect_inputs(ctx)
            ctx.exit(super().invoke(ctx))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  {example}\n")  # unwrapped, so that it can be copied


class Group(Command, click.Group):
    """Commands under one name."""


class LateCommands(UserDict[str, Any]):
    """A group's commands, each given as ``module:name`` and imported only when it is asked for."""

    def __getitem__(self, name: str) -> Any:
        return pkgutil.resolve_name(self.data[name])


def command(
    name: str | None = None, *, examples: Sequence[str], **settings: Any
) -> Callable[[Callable[..., int]], Command]:
    """Make a command of a function that returns its exit status."""
    return click.command(name, cls=Command, examples=examples, **settings)


def _set_quiet(ctx: click.Context, _option: click.Parameter, quiet: bool) -> None:
    if quiet:
        ctx.meta[QUIET] = True


def _protect_inputs(ctx: click.Context) -> None:
    """Any lone word of free text may name an input, and standard input may be a file too."""
    inputs: list[Path | TextIO] = [sys.stdin]
    outputs: list[Path | TextIO] = [sys.stdout]
    for param in ctx.command.params:
        value = ctx.params.get(param.name or "")
        if isinstance(value, tuple) and len(value) == 1:
            [value] = value
        if isinstance(value, str | Path) and not isinstance(param.type, click.Choice):
            if param.type is OUTPUT_FILE:
                outputs.append(Path(value))
            else:
                inputs += [Path(value), Path(os.path.expanduser(value))]  # noqa: PTH111  # no error
    for output in outputs:
        refuse_overwriting(output, inputs)
        inputs.append(output)  # two outputs in one file would spoil each other


def refuse_overwriting(output: Path | TextIO, inputs: Iterable[Path | TextIO]) -> None:
    """Raise if the output is one of the inputs, under whatever name or link."""
    if (file := _identity(output)) and file in map(_identity, inputs):
        name = output if isinstance(output, Path) else "standard output"
        raise InputError(f"{name} is also an input or output of this command; choose another file")


def _identity(file: Path | TextIO) -> tuple[int, int] | None:
    """None for anything but an ordinary file: a terminal, for one, is rightly read and written."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
