"""What every command refuses, so that nothing of the user's is lost."""

import sys

import click
import pytest
from support import LINE, posix, run

from dozen_solver.cli import main
from dozen_solver.cli.commands import OUTPUT_FILE
from river_solver import load

BOARD, PUZZLE = LINE, load("torch").to_toml()
WRITERS = [("solve --width 2", BOARD), ("river solve", PUZZLE), ("river graph", PUZZLE)]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "in.svg"


def leaves(command=main, words=()):
    if not isinstance(command, click.Group):
        yield words, command
        return
    for name in command.list_commands(None):
        yield from leaves(command.get_command(None, name), (*words, name))


@pytest.mark.parametrize(("command", "text"), WRITERS)
@pytest.mark.parametrize(
    "link", [None, pytest.param("symlink_to", marks=posix), pytest.param("hardlink_to")]
)
def test_an_input_is_never_the_output(file, command, text, link):
    file.write_text(text)
    out = file.with_name("out.svg") if link else file
    if link:
        getattr(out, link)(file)
    result = run(*command.split(), file.name, "-o", out)
    assert (result.exit_code, result.stdout, file.read_text()) == (2, "", text)
    assert "is also an input" in result.stderr


@pytest.mark.parametrize(
    ("command", "stream", "mode"),
    [
        ("solve - -o in.svg", "stdin", "r"),
        ("solve -o in.svg", "stdin", "r"),
        ("river solve - -o in.svg", "stdin", "r"),
        ("river graph farmer -o in.svg", "stdout", "a"),
        ("solve in.svg --csv", "stdout", "a"),
        ("verify example in.svg", "stdout", "a"),
        ("analyze --example --moves in.svg", "stdout", "a"),
        ("river show in.svg --toml", "stdout", "a"),
    ],
)
def test_a_redirected_stream_counts_as_its_file(file, monkeypatch, capsys, command, stream, mode):
    file.write_text(BOARD)
    with file.open(mode) as opened, monkeypatch.context() as patch:
        patch.setattr(sys, stream, opened)
        status = main(command.split(), standalone_mode=False)
    assert (status, file.read_text()) == (2, BOARD)
    assert "is also an input" in capsys.readouterr().err


def test_another_file_is_replaced_as_usual(file):
    file.write_text("old")
    assert run("river", "solve", "farmer", "-o", file).exit_code == 0
    assert "<svg" in file.read_text("utf-8")


@posix
def test_a_plot_never_replaces_a_file_of_its_census(file):
    (folder := file.with_name("census")).mkdir()
    (folder / "census.json").write_text("{}")
    file.symlink_to(folder / "census.json")
    assert "is also an input" in run("census", "--report", "-o", folder, "--plot", file).stderr


def test_every_option_for_a_file_to_write_is_guarded():
    unguarded = {
        (*words, param.name)
        for words, command in leaves()
        for param in command.params
        if isinstance(param.type, click.Path) and param.type is not OUTPUT_FILE
    }
    # A census resumes in its folder, and a saved game checks its file itself.
    assert unguarded == {("census", "out"), ("play", "save"), ("play", "resume")}


def test_no_option_of_any_command_drops_a_value():
    for words, command in leaves():
        for option in command.params:
            if isinstance(option, click.Option) and not (option.is_flag or option.multiple):
                result = run(*words, option.opts[0], 1, f"{option.opts[-1]}=2")
                assert (result.exit_code, result.stdout) == (2, "")
                assert f"{option.opts[-1]} takes one value, but is given 2" in result.stderr


def test_a_flag_may_be_repeated():
    assert run("generate", "--json", "--json").exit_code == 0
