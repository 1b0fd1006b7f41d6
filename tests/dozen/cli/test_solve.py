import json
import signal

import pytest
from support import DEAD, LINE, run, run_json, spawn

from dozen_solver import EXAMPLE, GOAL, Board


def test_solve_json_has_the_promised_fields():
    status, [line] = run_json("solve", "--example", "--width", 8)
    assert status == 0
    assert list(line) == [
        *("board", "status", "moves", "length", "lower_bound", "optimal", "nodes", "seconds")
    ]
    assert Board(line["board"]).after(line["moves"]).is_solved


def test_a_board_may_be_words_a_file_or_standard_input(tmp_path):
    (file := tmp_path / "board.txt").write_text(LINE, "utf-16")
    for source in (LINE.split(), str(EXAMPLE).split(), [LINE], [file], ["-"], []):
        assert run_json("solve", *source, "--width", 2, input=LINE)[1][0]["board"] == [
            *EXAMPLE.cells
        ]


@pytest.mark.slow
def test_a_batch_keeps_its_order_and_gives_the_first_of_2_3_1():
    status, lines = run_json("solve", "-", "--width", 8, input=f"{LINE}\n1 2 3\n{DEAD}\n")
    assert [line["status"] for line in lines] == ["solved", "invalid", "unsolvable"]
    assert (status, lines[1]["line"]) == (2, 2)
    assert lines[2]["proof"] == {"rows": "FG", "columns": "AB", "states": 1}
    assert run("solve", "-", "--width", 8, input=f"{LINE}\n{DEAD}").exit_code == 1
    weak = ("--width", 1, "--heuristic", "handmade")
    assert run("solve", "-", *weak, input=f"{DEAD}\n{LINE}").exit_code == 3


def test_steps_mark_the_moved_line():
    assert "G[12][12][12][12][12]" in run("solve", GOAL.after("G*2"), "--steps").stdout


def test_all_lists_every_order_up_to_a_limit():
    _, [every] = run_json("solve", GOAL.after("A+3 B-2 C+1"), "--all")
    _, [some] = run_json("solve", GOAL.after("A+3 B-2 C+1"), "--all", "--limit", 4)
    assert (len(every["solutions"]), every["complete"]) == (6, True)
    assert (some["solutions"], some["complete"]) == (every["solutions"][:4], False)
    assert run("solve", "--example", "--all", "--width", 2).exit_code == 3


@pytest.mark.slow
def test_each_board_is_answered_before_the_next_is_read():
    with spawn("solve", "-", "--json", "--width", 4) as process:
        for board in (EXAMPLE, GOAL):
            print(board, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["board"] == list(board.cells)


@pytest.mark.parametrize("method", ["beam", "ida"])
@pytest.mark.slow
def test_ctrl_c_prints_the_best_so_far(method):
    with spawn("solve", "--example", "--json", "--time", 3000, "--method", method) as process:
        next(line for line in process.stderr if "best" in line)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in err) == (130, False)
    assert EXAMPLE.after(json.loads(out)["moves"]).is_solved
