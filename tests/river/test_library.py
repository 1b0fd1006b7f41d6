"""The package as a newcomer meets it."""

import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import river_solver
from river_solver import (
    Apart,
    Boat,
    Puzzle,
    PuzzleError,
    best_plans,
    load,
    solve,
    state_graph,
    verify,
)

ROOT = Path(__file__).parents[2]


def test_the_first_program():
    farmer = load("farmer")
    assert solve(farmer).crossings == 7 and len(list(best_plans(farmer))) == 2
    graph = state_graph(farmer)
    assert isinstance(graph, nx.Graph) and len(graph) == 10
    assert verify(farmer, "H F W H C F H").verdict == "optimal"
    assert solve(load("couples", couples=3)).optimal_plans == 486
    assert solve(load("couples", couples=6, capacity=3)).status == "unsolvable"


def test_a_puzzle_in_python():
    rules = [Apart("fox", "goose", unless="girl"), Apart("goose", "beans", unless="girl")]
    assert solve(Puzzle(["girl", "fox", "goose", "beans"], Boat(2, rowers="girl"), rules)).cost == 7
    with pytest.raises(PuzzleError, match=r"load\(\) makes one"):
        solve("farmer")


def test_every_public_name_loads():
    names = river_solver.__all__
    assert "solve" in names and [getattr(river_solver, name).__name__ for name in names] == names


def test_the_solve_command_imports_neither_graders_nor_pictures():
    command = [sys.executable, "-X", "importtime", "-m", "dozen_solver", "river", "solve", "farmer"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "river_solver.search.engine" in imported
    assert "river_solver.grading" not in imported and "river_solver.views.scene" not in imported


def test_solving_imports_nothing_heavy():
    code = (
        "import sys, river_solver as r; print(r.solve(r.load(sys.argv[1])));"
        "heavy = {'lark', 'numpy', 'pluralizer', 'rich', 'river_solver.grading'};"
        "print(heavy & sys.modules.keys())"
    )
    command = [sys.executable, "-c", code, ROOT / "tests/river/data/farmer-v1.toml"]
    assert subprocess.check_output(command, text=True).endswith("set()\n")
