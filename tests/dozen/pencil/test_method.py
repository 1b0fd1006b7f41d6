import re
import statistics

import pytest
from hypothesis import given
from support import DEAD, ROOT, boards, python, records, run, run_json, scrambles

from dozen_solver import EXAMPLE, GOAL, check_proof, deal, solve, solve_many
from dozen_solver.board import CELLS_OF
from dozen_solver.rings import tightest_ring

STAGES = ["shrink", "match", "level"]


def by_pencil(board):
    return solve(board, method="pencil")


def cells(board, line):
    return [board.cells[at] for at in CELLS_OF[line]]


@pytest.mark.slow
def test_deals_take_under_50_moves_on_average():
    lengths = [found.length for found in solve_many(deal(400, seed=12), method="pencil")]
    assert statistics.mean(lengths) < 50
    assert sum(length < 60 for length in lengths) >= 0.99 * len(lengths)


@given(boards)
def test_any_loose_board_is_solved(board):
    found = by_pencil(board)
    if found.moves or not tightest_ring(board):
        assert board.after(found.moves) == GOAL
        assert len(found.reasons) == found.length >= found.lower_bound


def test_locked_columns_are_loosened_and_dead_rings_are_proved():
    locked = by_pencil(
        "2 98 1 97 98 / 98 3 50 97 2 / 50 50 98 2 50 / 40 41 47 43 44 / 61 62 67 64 65"
    )
    assert any("away from" in reason.purpose for reason in locked.reasons)
    assert check_proof(DEAD, by_pencil(DEAD).proof)
    dead = [b["board"] for b in records("tight.jsonl") if b["verdict"] == "unsolvable"]
    assert {by_pencil(board).status for board in dead} == {"unsolvable", "unknown"}


@given(scrambles(4))
def test_the_lower_bound_is_admissible(scramble):
    board, moves = scramble
    assert (not board.is_solved) <= by_pencil(board).lower_bound <= moves


@pytest.mark.slow
def test_the_first_move_of_a_fresh_solution_each_time_also_wins():
    for board in deal(15, seed=13):
        for _ in range(100):
            board = board.after(by_pencil(board).moves[:1])
        assert board.is_solved


def is_met(purpose, board):
    """Whether a board has what a purpose promises."""
    lines = [cells(board, name) for name in re.findall(r"(?:row|column) ([A-J])", purpose)]
    if divisor := re.search(r"divisible by (\d)|even", purpose):
        return all(cell % int(divisor[1] or 2) == 0 for cell in lines[0])
    if "twelves" in purpose:
        return set(lines[0]) == {12}
    gaps = {a - (2 if "twice" in purpose else 1) * b for a, b in zip(*lines, strict=True)}
    return gaps == {0} if "equal" in purpose else len(gaps) == 1


def test_each_purpose_is_met_before_the_next_division_is_past():
    for board in deal(8, seed=14):
        found = by_pencil(board)
        stages = [reason.stage for reason in found.reasons]
        assert stages == sorted(stages, key=STAGES.index)
        after = [board := board.after(move) for move in found.moves]
        for at, (_, purpose) in enumerate(found.reasons):
            end = next((n for n in range(at, found.length) if found.moves[n].op == "/"), None)
            if purpose.startswith("helps"):
                assert any(is_met(purpose, later) for later in after[at:end]), purpose
            elif purpose.startswith("brings"):
                assert is_met(purpose, after[at])


@pytest.mark.slow
def test_it_needs_no_compiler_and_no_cache(tmp_path):
    code = """
import sys
from dozen_solver import EXAMPLE, census, solve_many
from dozen_solver.cli import main
assert all(found.moves for found in solve_many([EXAMPLE] * 3, method="pencil"))
assert census(3, method="pencil").boards == 3
for command in ("solve --example", "census --count 2"):
    try:
        main([*command.split(), "--method", "pencil"])
    except SystemExit as stop:
        assert not stop.code
assert not {"numba", "llvmlite"} & set(sys.modules)
"""
    assert "Solved in" in python(code, DOZEN_CACHE_DIR=str(tmp_path))
    assert not list(tmp_path.iterdir())


def test_the_command_gives_reasons_and_an_explanation_that_verify_reads_past():
    solving = ("solve", "--example", "--method", "pencil", "--explain")
    _, [found] = run_json(*solving)
    assert found["reasons"][0] == {"stage": "shrink", "purpose": "helps make row H divisible by 9"}
    assert [move for group in found["explanation"] for move in group["moves"]] == found["moves"]
    printed = run(*solving, "--steps").stdout
    _, [verdict] = run_json("verify", "--example", "-", "--explain", input=printed)
    assert (verdict["verdict"], verdict["explanation"]) == ("solved", found["explanation"])
    assert run("solve", DEAD, "--method", "pencil", "--explain").exit_code == 1


def test_the_lesson_plays_the_moves_that_the_code_plays():
    lesson = (ROOT / "docs" / "playing.md").read_text("utf-8")
    worked = lesson.partition("### A worked deal")[2].partition("\n### ")[0]
    tables = "".join(line for line in worked.splitlines() if line.startswith("|"))
    assert re.findall(r"[A-J][-+/]\d", tables) == list(map(str, by_pencil(EXAMPLE).moves))
