"""What users' programs may rely on: names, parameters, flags, JSON fields and exit statuses.

``public_surface.txt`` records the surface as facts, one a line. Every recorded fact must still
hold, so an addition passes and a removal fails. To add today's surface to the record, run

    python tests/test_public_surface.py
"""

import contextlib
import dataclasses
import inspect
import json
import shlex
import shutil
import tempfile
import typing
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import dozen_solver
import river_solver
from dozen_solver.cli import main
from dozen_solver.training.__main__ import main as training

TESTS = Path(__file__).parent
RECORD = TESTS / "public_surface.txt"
REQUIRES = "requires "
"""The one kind of fact that may be dropped, and may not be added."""

SPECIAL_METHODS = {"__array__", "__getitem__", "__iter__", "__len__", "_repr_html_"}
STORED = ["dozen/data/census-v1", "river/data/puzzles-v1.jsonl", "river/data/answers-v1.jsonl"]
BOARDS = {
    "near.txt": [13] * 5 + [12] * 20,
    "dead.txt": [1 if (row + column) % 2 else 99 for row in range(5) for column in range(5)],
}

QUICK_RUNS = [
    "verify near.txt F-1 --json",
    "verify near.txt F+1 --json",
    "verify example F/3 --json",
    "verify example nonsense",
    "solve missing.txt",
    "generate --json",
    "generate --deal scramble --json",
    "census --report --out census-v1 --json",
    "cache --json",
    "no-such-command",
    "river list --json",
    "river show farmer --json",
    "river solve farmer --json",
    "river solve farmer --all --json",
    "river solve couples -p couples=4 --json",
    "river solve couples --max-states 5",
    "river solve no-such-puzzle",
    "river analyze farmer --json",
    "river analyze couples -p couples=4 --json",
    "river analyze couples --sweep couples=2..3 --json",
    "river graph farmer --json",
    "river generate --count 2 --json",
    "river verify farmer HFWHCFH --json",
    "river verify farmer HFWHCFHHH --json",
    "river verify farmer C --json",
    "river verify farmer H --json",
    "river verify farmer nonsense --json",
    "river verify puzzles-v1.jsonl answers-v1.jsonl --json",
]
SEARCHING_RUNS = [
    "solve near.txt --width 10 --json",
    "solve near.txt --all --json",
    "solve dead.txt --width 10 --json",
    "analyze near.txt --width 10 --json",
    "analyze dead.txt --width 10 --json",
    "analyze near.txt --moves 'F+1 F-2' --width 10 --json",
    "census --count 2 --width 10 --under 100 --json",
    "benchmark --count 1 --time 0.003 --json",
]


# Each function below gives facts as pairs of a subject and what is true of it.


def library_facts():
    for package in (dozen_solver, river_solver):
        for name in package.__all__:
            subject, value = f"{package.__name__}.{name}", getattr(package, name)
            yield subject, "exists"
            if inspect.isclass(value):
                yield from class_facts(subject, value)
            elif callable(value):
                yield from parameter_facts(subject, value)
    yield from part_facts()


def class_facts(subject, cls):
    for base in cls.__mro__[1:-1]:
        if base.__module__ == "builtins" or base.__name__ in (*dozen_solver.__all__, "Sequence"):
            yield subject, f"is a {base.__name__}"
    own = [base for base in cls.__mro__ if base.__module__.startswith(("dozen_", "river_"))]
    names = {name for base in own for name in vars(base)}
    if names & {"__init__", "__new__"}:
        yield from parameter_facts(subject, cls)
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    for name in names:
        if name in SPECIAL_METHODS or not name.startswith("_"):
            member = getattr(cls, name, None)
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield f"{subject}.{name}", "is a method"
                yield from parameter_facts(f"{subject}.{name}", member)
            else:
                yield f"{subject}.{name}", "is an attribute"


def part_facts():
    """What users reach through a public class: its parts, and attributes that are set late."""
    for owner, field in ((dozen_solver.Review, "turns"), (river_solver.Analysis, "needed")):
        part, _ = typing.get_args(typing.get_type_hints(owner)[field])
        yield from class_facts(f"{owner.__name__}.{field}[]", part)
    position = next(river_solver.solve(river_solver.load()).plan.positions())
    yield from class_facts("Plan.positions()[]", type(position))
    for name in vars(dozen_solver.IllegalMoveError("refused", "FA")):
        yield f"dozen_solver.IllegalMoveError.{name}", "is an attribute"


def parameter_facts(subject, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters, 1):
        name, kind = parameter.name, parameter.kind
        if name.startswith("_"):
            continue
        if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield subject, f"takes {kind.description} arguments"
            continue
        if kind != parameter.KEYWORD_ONLY:
            yield subject, f"takes {name} at position {position}"
        if kind != parameter.POSITIONAL_ONLY:
            yield subject, f"takes {name} by name"
        if parameter.default is parameter.empty:
            yield subject, REQUIRES + name
        elif dataclasses.is_dataclass(parameter.default):  # its own defaults are recorded apart
            yield subject, f"defaults {name} to a {type(parameter.default).__name__}"
        else:
            yield subject, f"defaults {name} to {parameter.default!r}"


def flag_facts():
    yield from command_facts("dozen-solve", main)
    yield from command_facts("python -m dozen_solver.training", training)


def command_facts(subject, command, parent=None):
    context = click.Context(command, parent, **command.context_settings)
    yield subject, "exists"
    parameters = command.get_params(context)
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        yield subject, f"takes argument {position}"
        if argument.nargs == -1:
            yield subject, f"takes several words as argument {position}"
        yield from value_facts(subject, f"argument {position}", argument)
    for option in parameters:
        if isinstance(option, click.Option):
            form = "alone" if option.is_flag else "with a value"
            for flag in option.opts + option.secondary_opts:
                yield subject, f"takes {flag} {form}"
                if option.multiple:
                    yield subject, f"takes {flag} several times"
                if not option.is_flag:
                    yield from value_facts(subject, flag, option)
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            child = command.get_command(context, name)
            yield from command_facts(f"{subject} {name}", child, context)


def value_facts(subject, name, parameter):
    if parameter.required:
        yield subject, REQUIRES + name
    if isinstance(parameter.default, str | int | float | tuple):
        yield subject, f"defaults {name} to {parameter.default!r}"
    for choice in getattr(parameter.type, "choices", ()):
        yield subject, f"takes {choice} for {name}"


def run_facts(line):
    """The exit status and the JSON fields of one command, run among the sample files."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for source in (TESTS / name for name in STORED):
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, source.name)
        for name, cells in BOARDS.items():
            Path(name).write_text(" ".join(map(str, cells)))
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    subject = f"$ {line}"
    yield subject, f"exits with {result.exit_code}"
    rest = result.stdout.strip() if "--json" in line else ""
    while rest:  # one value, or JSON Lines
        value, end = json.JSONDecoder().raw_decode(rest)
        rest = rest[end:].lstrip()
        for path in json_paths(value):
            yield subject, f"prints {path}"


def json_paths(value, path="$"):
    """The path to every field. Keys that are numbers, as in a histogram, are data."""
    if isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if key.isdigit() else key}"
            yield inner
            yield from json_paths(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from json_paths(item, f"{path}[]")


def recorded():
    return {tuple(line.split(": ", 1)) for line in RECORD.read_text("utf-8").splitlines()}


def broken_promises(before, today):
    """The facts that no longer hold, and new requirements of what was there before."""
    subjects = {subject for subject, _ in before}
    lost = [
        f"{subject} no longer {fact}"
        for subject, fact in before - today
        if not fact.startswith(REQUIRES)
    ]
    demanded = [
        f"{subject} now {fact}"
        for subject, fact in today - before
        if fact.startswith(REQUIRES) and subject in subjects
    ]
    return sorted(lost + demanded)


def test_names_parameters_and_flags_are_kept():
    before = {(subject, fact) for subject, fact in recorded() if not subject.startswith("$")}
    assert broken_promises(before, {*library_facts(), *flag_facts()}) == []


@pytest.mark.parametrize(
    "line", QUICK_RUNS + [pytest.param(line, marks=pytest.mark.slow) for line in SEARCHING_RUNS]
)
def test_json_fields_and_exit_statuses_are_kept(line):
    before = {(subject, fact) for subject, fact in recorded() if subject == f"$ {line}"}
    assert before, "this run is not in the record yet"
    assert broken_promises(before, set(run_facts(line))) == []


def test_every_recorded_run_is_still_made():
    runs = {subject.removeprefix("$ ") for subject, _ in recorded() if subject.startswith("$")}
    assert runs <= {*QUICK_RUNS, *SEARCHING_RUNS}


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda board, width=1, *, time=None, more=0: None, False),
        (lambda board=None, width=1, time=None: None, False),
        (lambda board, width=1: None, True),
        (lambda board, width=2, *, time=None: None, True),
        (lambda board, time=None, width=1: None, True),
        (lambda board, *, width=1, time=None: None, True),
        (lambda board, /, width=1, *, time=None: None, True),
        (lambda board, width=1, *, time=None, more: None, True),
    ],
)
def test_only_a_change_that_breaks_a_caller_is_refused(changed, breaks):
    before = set(parameter_facts("solve", lambda board, width=1, *, time=None: None))
    assert bool(broken_promises(before, set(parameter_facts("solve", changed)))) == breaks


def add_to_record():
    before, today = recorded(), {*library_facts(), *flag_facts()}
    for line in QUICK_RUNS + SEARCHING_RUNS:
        today.update(run_facts(line))
    if broken := broken_promises(before, today):
        raise SystemExit("\n".join(["Nothing was added, because:", *broken]))
    RECORD.write_text("".join(f"{subject}: {fact}\n" for subject, fact in sorted(today)), "utf-8")
    print(f"Added {len(today - before)} facts to {RECORD.name}.")


if __name__ == "__main__":
    add_to_record()
