import csv
import io
import json
import signal
import subprocess
import sys

import pytest
from support import DEAD, LINE, posix, run, run_json, spawn

from dozen_solver import EXAMPLE, GOAL, Board, deal, solve


def spawn_talkative(*args):
    """The command, logging its progress at once instead of after three seconds."""
    code = "from dozen_solver.cli import progress, run; progress.LOG_EVERY = 0.1; run()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", code, *map(str, args)], text=True, **pipes)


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


@posix
@pytest.mark.parametrize("method", ["beam", "ida"])
@pytest.mark.slow
def test_ctrl_c_prints_the_best_so_far(method):
    with spawn_talkative(
        "solve", "--example", "--json", "--time", 3000, "--method", method
    ) as process:
        next(line for line in process.stderr if "best" in line)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in err) == (130, False)
    assert EXAMPLE.after(json.loads(out)["moves"]).is_solved


@posix
@pytest.mark.slow
def test_ctrl_c_keeps_a_batch_in_order_while_its_pipe_is_still_open():
    boards = [GOAL, *deal(6)]
    with spawn_talkative("solve", "-", "--json", "--time", 3000) as process:
        print(*boards, sep="\n", file=process.stdin, flush=True)
        next(line for line in process.stderr if "best" in line and "best 0" not in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        answers, errors = list(map(json.loads, process.stdout)), process.stderr.read()
    assert [Board(answer["board"]) for answer in answers] == boards[: len(answers)]
    assert boards[1].after(answers[1]["moves"]).is_solved
    assert f"{len(answers)} boards in " in errors and errors.endswith("Interrupted.\n")


@pytest.mark.parametrize("source", ["boards.txt", "-"])
def test_a_batch_gives_the_results_of_single_boards(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    boards = deal(40, seed=2)
    (tmp_path / "boards.txt").write_text(text := "\n".join(map(str, boards)))
    _, answers = run_json("solve", source, "--width", 2, input=text)
    expected = [solve(board, width=2).to_dict() for board in boards]
    assert [a | {"seconds": 0} for a in answers] == [e | {"seconds": 0} for e in expected]


def test_only_a_batch_gets_a_summary_and_quiet_hides_it():
    batch = f"{GOAL.after('A+1')}\n1 2 3\n{DEAD}\n{GOAL.after('A+1 B+2')}\n"
    summary = run("solve", "--json", "--width", 2, input=batch).stderr
    assert summary.startswith("4 boards in ")
    assert summary.endswith(
        " s: 2 solved (mean 1.50 moves, 2 proved shortest), 1 unsolvable, 1 invalid.\n"
    )
    assert run("solve", "--json", "--width", 2, "-q", input=batch).stderr == ""
    assert run("solve", GOAL, "--json").stderr == ""


def test_csv_has_a_row_for_each_board_and_no_formula():
    hostile = LINE.replace("56", "=SUM(A1)")
    result = run("solve", "--csv", "--width", 2, input=f"{LINE}\n{hostile}\n{DEAD}\n")
    header, solved, invalid, dead = csv.reader(io.StringIO(result.stdout))
    assert header[:6] == ["FA", "FB", "FC", "FD", "FE", "GA"] and header[24] == "JE"
    assert ",".join(header[25:]) == "status,length,lower_bound,optimal,moves,nodes,seconds,error"
    assert Board(map(int, solved[:25])) == EXAMPLE and EXAMPLE.after(solved[29]).is_solved
    assert (solved[25], solved[26], solved[28]) == ("solved", str(len(solved[29].split())), "false")
    assert invalid[:32] == [""] * 25 + ["invalid"] + [""] * 6 and invalid[32].startswith("line 2: ")
    assert (dead[25:27], result.exit_code) == (["unsolvable", ""], 2)


def test_csv_reads_back_as_the_same_boards_and_bad_rows():
    table = run("solve", "--csv", "--width", 2, input=f"{LINE}\n1 2 3\n{DEAD}\n{GOAL}\n").stdout
    _, answers = run_json("solve", "--width", 2, input=table)
    expected = [list(EXAMPLE.cells), None, list(DEAD.cells), list(GOAL.cells)]
    assert [answer.get("board") for answer in answers] == expected
