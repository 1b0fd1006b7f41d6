"""The commands `tasks` and `grade`."""

import csv
import io
import json

import pytest
from support import DATA, python, run, run_json

FILE = DATA / "tasks-v1.jsonl"
TASKS = [json.loads(line) for line in FILE.read_text().splitlines()]
RIGHT = [{"id": task["id"], "response": f"<answer>\n{task['answer']}\n</answer>"} for task in TASKS]


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    table = [["ID", "Response"], *(row.values() for row in rows)]
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue()


def graded(text):
    status, [report] = run_json("grade", FILE, "-", input=text)
    return status, report


def test_tasks_writes_either_puzzle():
    assert run("tasks", "--count", 2, "--seed", 2**64 - 1).stdout == as_lines(TASKS[:2])
    river = ("--count", 2, "--seed", 1, "--size", 5, "--unsolvable", 0.5)
    assert run("tasks", *river).stdout == run("tasks", "river", *river).stdout
    assert run("tasks", *river).stdout == as_lines(TASKS[3:5])
    assert "repeats" in run("tasks", "--optimal", 1, "--count", 40).stderr


@pytest.mark.parametrize(
    "args", ["dozen --size 5", "--optimal 3 --size 5", "--size 3", "--seed -1"]
)
def test_tasks_refuses_bad_settings(args):
    result = run("tasks", *args.split())
    assert (result.exit_code, result.stdout) == (2, "") and result.stderr.startswith("Error")


@pytest.mark.parametrize(
    "data",
    [
        as_lines(RIGHT).encode("utf-16"),
        json.dumps(RIGHT, indent=2).encode(),
        f"My replies\n```json\n{json.dumps(RIGHT)}\n```".encode(),
        as_csv(RIGHT).encode("utf-8-sig"),
        f"Run 7\n\n{as_csv(RIGHT, ';')};\n".encode(),
        as_csv(RIGHT, "\t").encode(),
        as_lines({"id": t["id"], "response": None, "answer": t["answer"]} for t in TASKS).encode(),
        FILE.read_bytes(),
    ],
    ids=range(8),
)
def test_every_kind_of_file_is_graded_alike(data):
    status, report = graded(data)
    assert (status, report["accuracy"], report["mean_score"], report["problems"]) == (0, 1, 1, [])


def test_the_report():
    replies = [f"A*1 {TASKS[0]['answer']}", "F+1", "What?", *(t["answer"] for t in TASKS[3:-1])]
    text = as_lines({"id": t["id"], "response": r} for t, r in zip(TASKS, replies, strict=False))
    status, report = graded(text)
    counts = [report[key] for key in ("tasks", "right", "wrong", "unreadable", "unanswered")]
    assert (status, counts, report["mean_score"]) == (2, [10, 7, 1, 1, 1], pytest.approx(0.68))
    assert report["interval"] == pytest.approx([0.3475, 0.9333], abs=1e-4)
    assert [(group["difficulty"], group["accuracy"]) for group in report["by_difficulty"]] == [
        ("deal=classic", 0),
        ("optimal=4", 0.5),
        ("optimal=10", 0),
        ("size=5", 1),
    ]
    table = csv.DictReader(io.StringIO(run("grade", FILE, "-", "--csv", input=text).stdout))
    assert [row["verdict"] for row in table] == [row["verdict"] for row in report["results"]]
    summary = run("grade", FILE, "-", input=text).stdout
    assert summary.startswith("Accuracy 70.0% (95% interval 34.8% to 93.3%): 7 of 10 right.")
    assert graded(as_lines(RIGHT[1:]))[0] == 1


def test_rows_that_do_not_fit_are_reported_and_not_scored():
    rows = [RIGHT[0] | {"response": "F+1"}, RIGHT[0], {"id": "x", "response": ""}, {"response": ""}]
    text = as_lines([*rows, {"id": TASKS[1]["id"]}]) + '{"id": \n' + as_lines(RIGHT[2:])
    status, report = graded(text)
    assert (status, report["right"], report["unanswered"]) == (2, 8, 1)
    assert [(problem["place"], problem["kind"]) for problem in report["problems"]] == [
        ("line 2", "duplicate"),
        ("line 3", "unknown_id"),
        *((f"line {number}", "bad_row") for number in (4, 5, 6)),
    ]
    _, report = graded(f"id,response\n{TASKS[0]['id']},F+1,A+1\n")
    assert "more cells" in report["problems"][0]["reason"]


def test_a_stored_answer_never_stands_in_for_a_reply():
    _, report = graded(as_lines([TASKS[0] | RIGHT[0], TASKS[1] | {"response": None}, *TASKS[2:]]))
    assert (report["right"], report["unreadable"], report["unanswered"]) == (1, 1, 8)


def test_csv_holds_no_formula(tmp_path):
    (tmp_path / "t.jsonl").write_text(as_lines([TASKS[0] | {"id": "=1+1"}]))
    assert "\n'=1+1," in run("grade", tmp_path / "t.jsonl", "-", "--csv", input="").stdout


@pytest.mark.parametrize(
    ("tasks", "complaint"),
    [
        (RIGHT, "line 1: there is no object 'metadata'"),
        (TASKS[:1] * 2, "line 2: the id"),
        ([TASKS[0] | {"version": 2}], "version is 2"),
        ([TASKS[3] | {"metadata": TASKS[3]["metadata"] | {"puzzle": "{"}}], "not JSON"),
        ([{"definition": {}}], "river verify"),
        ([], "no tasks"),
    ],
)
def test_a_bad_file_of_tasks_is_refused(tasks, complaint):
    result = run("grade", "-", FILE, input=as_lines(tasks))
    assert result.exit_code == 2 and complaint in result.stderr


@pytest.mark.slow
def test_grading_loads_no_numba():
    code = f"""
import sys
from dozen_solver.cli import main
status = main(["grade", {str(FILE)!r}, {str(FILE)!r}], standalone_mode=False)
print(status, "numba" in sys.modules)
"""
    assert python(code).splitlines()[-1] == "0 False"
