import json
import signal

import pytest
from support import DEAD, LINE, run, run_json, spawn

from dozen_solver import EXAMPLE, GOAL, Board, deal, solve

SHALLOW = GOAL.after("A+3 B-2 G*2")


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


def test_a_batch_keeps_its_order_and_gives_the_first_of_2_3_1():
    status, lines = run_json("solve", "-", "--width", 8, input=f"{LINE}\n1 2 3\n{DEAD}\n")
    assert [line["status"] for line in lines] == ["solved", "invalid", "unsolvable"]
    assert (status, lines[1]["line"]) == (2, 2)
    assert lines[2]["proof"] == {"rows": "FG", "columns": "AB", "states": 1}
    assert run("solve", "-", "--width", 8, input=f"{LINE}\n{DEAD}").exit_code == 1
    weak = ("--width", 1, "--heuristic", "handmade")
    assert run("solve", "-", *weak, input=f"{DEAD}\n{LINE}").exit_code == 3


@pytest.mark.parametrize("flags", ["", "--steps", "--keys", "--json", "--steps --keys"])
def test_verify_reads_solves_own_output(flags):
    output = run("solve", "--example", "--width", 8, *flags.split()).stdout
    status, [report] = run_json("verify", LINE, "-", input=output)
    assert (status, report["length"]) == (0, solve(EXAMPLE, width=8).length)


def test_steps_mark_the_moved_line():
    assert "G[12][12][12][12][12]" in run("solve", GOAL.after("G*2"), "--steps").stdout


def test_verify_names_the_first_illegal_move():
    status, [report] = run_json("verify", "example", "F+2 F+2 A/7")
    assert (status, report["verdict"], report["step"], report["cell"]) == (1, "illegal", 2, "FE")
    assert "from 98 to 100" in run("verify", "example", "fa2", "fa2").stdout
    assert run_json("verify", "example", "F+2")[1][0]["verdict"] == "unfinished"
    assert run_json("verify", "example", "A+12")[1][0]["verdict"] == "unreadable"


def test_all_lists_every_order_up_to_a_limit():
    _, [every] = run_json("solve", GOAL.after("A+3 B-2 C+1"), "--all")
    _, [some] = run_json("solve", GOAL.after("A+3 B-2 C+1"), "--all", "--limit", 4)
    assert (len(every["solutions"]), every["complete"]) == (6, True)
    assert (some["solutions"], some["complete"]) == (every["solutions"][:4], False)
    assert run("solve", "--example", "--all", "--width", 2).exit_code == 3


def test_generate_pipes_into_solve():
    text = run("generate", "--deal", "uniform", "--count", 3, "--seed", 9).stdout
    _, lines = run_json("solve", "-", "--width", 4, input=text)
    assert [Board(line["board"]) for line in lines] == deal(3, seed=9, kind="uniform")


@pytest.mark.parametrize("length", [0, 1, 6, 11])
def test_generate_optimal(length):
    _, lines = run_json("generate", "--optimal", length, "--count", 2)
    solutions = [solve(line["board"], width=500, method="ida") for line in lines]
    assert [(s.length, s.optimal) for s in solutions] == [(length, True)] * 2


def test_generate_solvable_drops_dead_boards(monkeypatch):
    monkeypatch.setattr(
        "dozen_solver.cli.dozen.generate.deal_stream", lambda **_: iter([DEAD, EXAMPLE])
    )
    assert run("generate", "--solvable").stdout == LINE + "\n"


def test_analyze_gives_both_bounds():
    status, [found] = run_json("analyze", "--example", "--width", 16)
    assert (status, len(found["legal_moves"]), len(found["promising"])) == (0, 142, 5)
    assert found["upper_bound"] > found["lower_bound"] > solve(EXAMPLE, width=16).lower_bound
    assert "Unsolvable" in run("analyze", DEAD).stdout


def test_analyze_reviews_a_game():
    _, [found] = run_json("analyze", SHALLOW, "--moves", "G/2 C+1 A-3 B+2 C-1")
    assert [turn["lost"] for turn in found["review"]["turns"]] == [0, 2, 0, 0, 0]
    assert "proved" in run("analyze", SHALLOW, "--moves", "C+1").stdout.splitlines()[-1]


def test_benchmark_measures_each_heuristic():
    _, [report] = run_json("benchmark", "--count", 2, "--time", 0.005)
    assert [point["heuristic"] for point in report["curve"]] == ["learned", "handmade"]
    assert set(report["move_generation"]) == {"python", "numpy", "numba"}


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["solve", "missing.txt"], "neither a file"),
        (["solve", "."], "directory"),
        (["solve", LINE, "--example"], "not both"),
        (["solve", "--example", "--time", "nan"], "time"),
        (["solve", "--example", "--width", 3_000_000], "MB"),
        (["solve", "--example", "--limit", 3], "--all"),
        (["solve", LINE.replace("56", "\x1b[2J")], "\\x1b"),
        (["verify", "example", "A+12"], "two moves"),
        (["verify", "-", "-"], "only one"),
        (["analyze", "--example", "--moves", "F+2 F+2"], "move 2"),
        (["generate", "--optimal", 30], "within reach"),
        (["generate", "--depth", 3], "scramble"),
        (["generate", "--seed", -1], "seed"),
        (["census", "--count", 0], "count"),
        (["census", "--plot", "a.bmp"], ".png"),
        (["census", "--report", "--out", "nowhere"], "no census"),
        (["play", "--resume", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_gets_a_clear_error(args, words):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_each_board_is_answered_before_the_next_is_read():
    with spawn("solve", "-", "--json", "--width", 4) as process:
        for board in (EXAMPLE, GOAL):
            print(board, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["board"] == list(board.cells)


@pytest.mark.parametrize("method", ["beam", "ida"])
def test_ctrl_c_prints_the_best_so_far(method):
    with spawn("solve", "--example", "--json", "--time", 3000, "--method", method) as process:
        next(line for line in process.stderr if "best" in line)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in err) == (130, False)
    assert EXAMPLE.after(json.loads(out)["moves"]).is_solved


def test_a_closed_pipe_ends_quietly():
    with spawn("generate", "--count", 10**9) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, "")
