import shlex
from importlib.metadata import version

import click
import pytest
from click.testing import CliRunner
from support import python, run

import dozen_solver
import river_solver
from dozen_solver.cli import main, training


def commands_under(command, name):
    yield name, command
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from commands_under(command.get_command(None, child), f"{name} {child}")


COMMANDS = dict(commands_under(main, "dozen-solve"))
COMMANDS["python -m dozen_solver.training"] = training.main


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_quiet_and_examples_that_parse(name):
    text = CliRunner().invoke(COMMANDS[name], ["-h"]).stdout
    examples = [line.strip() for line in text.split("Examples:\n")[1].split("\n\n")[0].splitlines()]
    assert examples and "--quiet" in text
    for example in examples:
        assert example.startswith(name)
        words = shlex.split(example.removeprefix(name).split(" | ")[0].split(" > ")[0])
        COMMANDS[name].make_context(name, words)  # raises on a wrong flag or value


@pytest.mark.parametrize(
    ("args", "meant"), [(["slove"], "solve"), (["rivr"], "river"), (["river", "grpah"], "graph")]
)
def test_a_mistyped_command_gets_a_suggestion(args, meant):
    result = run(*args)
    assert result.exit_code == 2 and f"Did you mean '{meant}'?" in result.stderr


def test_there_is_one_version():
    assert dozen_solver.__version__ == river_solver.__version__ == version("dozen-solver")
    assert run("--version").stdout.split()[-1] == dozen_solver.__version__


@pytest.mark.slow
def test_help_and_piped_runs_do_not_load_rich():
    code = """if True:
        import sys
        from dozen_solver.cli import main
        sys.stdin = None
        for args in ("--help", "generate", "river list", "river solve"):
            main(args.split(), standalone_mode=False)
        print("rich" in sys.modules)
    """
    assert python(code).endswith("False\n")
