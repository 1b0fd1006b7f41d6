"""Strategies, plain-Python references and ways to run the command."""

import functools
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

from dozen_solver import EXAMPLE, GOAL, Board
from dozen_solver.cli import main

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "dozen_solver"]
LINE = " ".join(map(str, EXAMPLE.cells))
DEAD = Board([1, 99, 5, 5, 5, 99, 1] + [5] * 18)
TIGHT_AND_DEAD = Board.parse(
    "94 41 98 3 1 / 58 1 94 42 98 / 95 96 1 99 82 / 1 99 2 2 11 / 99 4 56 1 35"
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or pipes")


def is_classic(board):
    """Whether the 1984 program can deal this board."""
    rows = board.rows
    return 99 not in board.cells and all(
        sum(above[: column + 1].count(value) for above in rows[: row + 1]) == 1
        for row in range(5)
        for column, value in enumerate(rows[row])
    )


def _boards(cells):
    return st.lists(cells, min_size=25, max_size=25).map(Board)


@st.composite
def scrambles(draw, most=12):
    """A board and a number of moves that solves it. Half of the moves multiply or divide."""
    board, count = GOAL, draw(st.integers(0, most))
    for _ in range(count):
        legal = board.legal_moves()
        scalings = [move for move in legal if move.op in "*/"]
        board = board.after(
            draw(st.sampled_from(draw(st.sampled_from([legal, scalings or legal]))))
        )
    return board, count


boards = st.one_of(
    _boards(st.integers(1, 99)),
    _boards(st.sampled_from([1, 2, 3, 50, 97, 98, 99])),
    _boards(st.sampled_from([6, 7, 8, 9, 11, 12, 24, 35, 36, 63, 72, 90])),
    scrambles().map(lambda pair: pair[0]),
)


@st.composite
def ringed_boards(draw):
    """Boards with a ring whose slack is near its size, so that they are of all three kinds."""
    cells, size = list(draw(boards).cells), draw(st.integers(2, 5))
    rows, columns = draw(st.permutations(range(5))), draw(st.permutations(range(5)))
    gaps = draw(st.lists(st.integers(0, 2 * size - 1), max_size=size + 1))
    for k in range(size):
        cells[5 * rows[k] + columns[k]] = 99 - gaps.count(2 * k)
        cells[5 * rows[(k + 1) % size] + columns[k]] = 1 + gaps.count(2 * k + 1)
    return Board(cells)


@st.composite
def symmetries(draw):
    rows, columns = draw(st.permutations(range(5))), draw(st.permutations(range(5)))
    transpose = draw(st.booleans())

    def image(board):
        cells = [[board.rows[r][c] for c in columns] for r in rows]
        return Board(zip(*cells, strict=True) if transpose else cells)

    return image


def unpack(row):
    return Board(row[:25].tolist())


def children(board):
    return [board.after(move) for move in board.legal_moves()]


@functools.cache
def near_goal():
    """Breadth-first search in plain Python: every board within two moves of the goal."""
    distances = {GOAL: 0}
    for depth in (1, 2):
        for board in [b for b, d in distances.items() if d == depth - 1]:
            for child in children(board):
                distances.setdefault(child, depth)
    return distances


def plain_distance(board):
    """The exact distance if it is 4 or less, by meeting ``near_goal``; otherwise None."""
    near, layer = near_goal(), {board}
    for depth in range(3):
        if met := [near[b] for b in layer if b in near]:
            return depth + min(met)
        layer = {child for b in layer for child in children(b)} if depth < 2 else ()
    return None


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def run(*args, input=None):
    return CliRunner().invoke(main, list(map(str, args)), input=input, catch_exceptions=False)


def run_json(*args, input=None):
    result = run(*args, "--json", input=input)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def spawn(*args, env=None, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | (env or {})
    return subprocess.Popen(
        [*COMMAND, *map(str, args)], env=environment, text=True, **pipes | options
    )


def python(code, **env):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
