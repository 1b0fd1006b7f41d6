"""Where the river commands find their puzzles: a name, a file or standard input."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import posix

from dozen_solver.cli import main
from dozen_solver.cli.river import options
from river_solver import load, solve

TORCH = load("torch").to_toml()


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("source", [["-"], []])
@pytest.mark.parametrize(
    "command",
    ["solve --json", "solve -p capacity=3", "show", "graph", "analyze --sweep capacity=2..3"],
)
def test_a_piped_puzzle_is_read(run, command, source):
    piped = run(*command.split(), *source, input=TORCH)
    assert (piped.exit_code, piped.stdout) == (0, run(*command.split(), "torch").stdout)


def test_no_puzzle_means_the_farmer_but_only_when_none_is_piped(run):
    Path("farmer").write_text(TORCH)
    assert lines_of(run("solve", "--json", input="\n"))[0]["puzzle"] == "farmer"
    assert lines_of(run("solve", "--json", input=TORCH))[0]["puzzle"] == "torch"
    for result in (run("solve", "-", input=""), run("solve", input="wolf, hen")):
        assert (result.exit_code, result.stdout) == (2, "") and "standard input" in result.stderr
    assert "put the other in a file" in run("verify", "-", "-", input=TORCH).stderr
    assert "carries the keys" in run("play", "-", input=TORCH).stderr


@posix
def test_a_pipe_that_stays_silent_neither_hangs_nor_goes_unmentioned(monkeypatch, capsys):
    monkeypatch.setattr(options, "PIPE_WAIT", 0.01)
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "w"):
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["river", "solve"], standalone_mode=False) == 0
    output, errors = capsys.readouterr()
    assert output.startswith("farmer") and "nothing came on standard input" in errors


@pytest.mark.parametrize("listing", [[], ["--limit", 2]])
def test_each_generated_puzzle_is_solved(run, listing):
    made = run("generate", "--count", 4, "--size", 4, "--unsolvable", 0.5)
    expected = [solve(load(line["definition"])) for line in lines_of(made)]
    result = run("solve", "--json", *listing, input=made.stdout)
    answers = [(answer["puzzle"], answer["cost"]) for answer in lines_of(result)]
    assert answers == [(solution.puzzle.name, solution.cost) for solution in expected]
    assert result.exit_code == 1 and len({name for name, _ in answers}) == 4
    text = run("solve", *listing, input=made.stdout).stdout
    assert all(solution.headline in text for solution in expected)
    assert "one puzzle" in run("solve", "-o", "s.svg", input=made.stdout).stderr


def test_a_puzzle_that_is_too_large_does_not_end_the_batch(run):
    shown = [lines_of(run("show", name, "--json"))[0] for name in ("family", "farmer")]
    batch = "\n".join(json.dumps(each["definition"]) for each in shown)
    result = run("solve", "--json", "--max-states", 40, input=batch)
    answers = [(answer["puzzle"], answer["status"]) for answer in lines_of(result)]
    assert (result.exit_code, answers) == (3, [("family", "unknown"), ("farmer", "solved")])
