"""The command `grade`, on the files of tasks and of generated puzzles that releases wrote."""

import csv
import io
import json
from itertools import combinations
from statistics import fmean

import pytest
from support import DATA, ROOT, python, records, run, run_json

FILE = DATA / "tasks-v1.jsonl"
TASKS = records("tasks-v1.jsonl")
RIGHT = [{"id": task["id"], "response": f"<answer>\n{task['answer']}\n</answer>"} for task in TASKS]
A, B = TASKS[:2]
PUZZLES = ROOT / "tests" / "river" / "data" / "puzzles-v1.jsonl"
GENERATED = [json.loads(line) for line in PUZZLES.read_text().splitlines()]


def as_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    table = [[name.upper() for name in rows[0]], *(row.values() for row in rows)]
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue()


def graded(text, *args, tasks=FILE):
    status, [report] = run_json("grade", tasks, "-", *args, input=text)
    return status, report


def refusal(text, *args, tasks=FILE):
    result = run("grade", tasks, "-", *args, input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def verdicts(report):
    return [result["verdict"] for result in report["results"]]


def problems(report):
    return [(problem["place"], problem["kind"]) for problem in report["problems"]]


@pytest.mark.parametrize(
    "data",
    [
        as_lines(RIGHT).encode("utf-16"),
        json.dumps(RIGHT, indent=2).encode(),
        f"My replies\n```json\n{json.dumps(RIGHT)}\n```".encode(),
        as_csv(RIGHT).encode("utf-8-sig"),
        f"Run 7\n\n{as_csv(RIGHT, ';')};\n".encode(),
        as_csv(RIGHT, "\t").encode(),
        as_lines({"id": task["id"].upper(), "answer": task["answer"]} for task in TASKS),
        as_lines(task | reply for task, reply in zip(TASKS, RIGHT, strict=True)),
        as_csv([{row["id"]: row["response"] for row in RIGHT}]),
    ],
    ids=range(9),
)
def test_every_kind_of_file_is_graded_alike(data):
    status, report = graded(data)
    assert (status, report["accuracy"], report["mean_score"], report["problems"]) == (0, 1, 1, [])


def test_the_report():
    replies = [f"A*1 {A['answer']}", "F+1", "What?", "", *(t["answer"] for t in TASKS[4:-1])]
    text = as_lines({"id": t["id"], "response": r} for t, r in zip(TASKS, replies, strict=False))
    status, report = graded(text)
    counts = {"tasks": 10, "replies": 9, "right": 6, "wrong": 1, "unanswered": 1}
    counts |= {"unreadable": 2, "unparsed": 1, "no_answer": 1, "accuracy": 0.6, "shortest": 0.5}
    assert status == 2 and {key: report[key] for key in counts} == counts
    assert report["mean_score"] == pytest.approx(0.58)
    assert report["interval"] == pytest.approx([0.2624, 0.8784], abs=1e-4)
    assert [(group["difficulty"], group["accuracy"]) for group in report["by_difficulty"]] == [
        ("deal=classic", 0),
        ("optimal=4", 0.5),
        ("optimal=10", 0),
        ("size=5", 5 / 6),
    ]
    table = csv.DictReader(io.StringIO(run("grade", FILE, "-", "--csv", input=text).stdout))
    assert [row["verdict"] for row in table] == verdicts(report)
    shown = run("grade", FILE, "-", input=text)
    assert shown.stdout.startswith(
        "Accuracy 60.0% (95% interval 26.2% to 87.8%): 6 of 10 right. Shortest 50.0%."
    )
    assert "Unparsed at line 3" in shown.stderr
    assert graded(as_lines(RIGHT[1:]))[0] == 1


def test_rows_that_do_not_fit_are_reported_and_not_scored():
    rows = [{"id": "x", "response": ""}, {"response": ""}, {"id": B["id"]}, [], {"id": []}]
    junk = ['{"id": ', "[" * 100_000, "1" * 5000, "\0"]
    status, report = graded(as_lines(rows) + "\n".join(junk) + "\n" + as_lines(RIGHT[2:]))
    assert (status, report["right"], report["unanswered"]) == (2, 8, 2)
    assert problems(report) == [
        ("line 1", "unknown_id"),
        *((f"line {number}", "bad_row") for number in range(2, 10)),
    ]
    _, report = graded(f"id,response\n{B['id']},{B['answer']}\n{A['id']},F+1,A+1\n")
    assert "more cells" in report["problems"][0]["reason"]


@pytest.mark.parametrize("write", [as_lines, as_csv])
def test_a_file_cut_inside_a_character_loses_one_row(write):
    arrows = [{"id": t["id"], "response": t["answer"].replace(" ", " →\n")} for t in TASKS[:3]]
    data = write(arrows).encode()
    _, report = graded(data[: data.rindex("→".encode()) + 1])
    assert verdicts(report)[:3] == ["optimal", "optimal", "unanswered"]
    assert [kind for _, kind in problems(report)] == ["bad_row"]


def test_a_spreadsheets_older_encoding_is_named_as_the_cause():
    rows = [{"name": name, "id": A["id"], "answer": "F\xd72"} for name in ("Ann", "Zoë")]
    _, report = graded(as_csv(rows).encode("cp1252"))
    assert "UTF-8" in report["results"][0]["reason"] and "UTF-8" in report["problems"][0]["reason"]


# The stored answer


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("prediction", as_lines(task | {"prediction": "F+1"} for task in TASKS)),
        ("responses", as_lines(task | {"responses": ["F+1", "F+2"]} for task in TASKS)),
        ("guess", as_csv([{"id": t["id"], "answer": t["answer"], "guess": "F+1"} for t in TASKS])),
        ("guess", as_csv([{"id": t["id"], "answer": t["answer"], "guess": ""} for t in TASKS])),
        ("reply", as_csv([{"id": t["id"], "answer": t["answer"], "reply": ""} for t in TASKS])),
    ],
    ids=range(5),
)
def test_a_field_in_doubt_must_be_named(field, text):
    assert "--field" in (message := refusal(text)) and repr(field) in message
    _, report = graded(text, "--field", field)
    assert (report["right"], report["unanswered"], report["fields"]) == (0, 0, [field])


@pytest.mark.parametrize("file", [FILE, PUZZLES])
def test_a_file_of_tasks_holds_no_replies(file):
    assert "--field" in refusal(file.read_text(), tasks=file)
    assert "stored answers" in refusal(file.read_text(), "--field", "answer", tasks=file)


def test_a_stored_answer_never_stands_in_for_a_reply():
    _, report = graded(as_lines([A | RIGHT[0], B | {"response": None}, *TASKS[2:]]))
    assert (report["right"], report["no_answer"], report["unanswered"]) == (1, 1, 8)


@pytest.mark.parametrize("field", ["output", "completion", "messages"])
def test_a_field_that_stands_beside_a_reply_never_replaces_an_empty_one(field):
    rows = [A | {"response": "F+1", field: A["answer"]}, B | {"response": None, field: B["answer"]}]
    _, report = graded(as_lines(rows))
    assert (report["right"], report["no_answer"], report["fields"]) == (0, 1, ["response"])


def test_a_tasks_own_line_may_be_repeated_for_each_reply():
    lines = as_lines([A | RIGHT[0], A | {"response": "F+1"}])
    _, [report] = run_json("grade", "-", input=lines)
    assert (report["tasks"], report["pass_at"]) == (1, {"1": 0.5, "2": 1})


def test_the_first_of_several_named_fields_that_is_filled_counts():
    rows = [
        {"id": A["id"], "x": A["answer"], "y": "F+1"},
        {"id": B["id"], "x": "", "y": B["answer"]},
    ]
    assert graded(as_lines(rows), "--field", "X", "--field", "y")[1]["right"] == 2


# Several replies to a task


def test_pass_at_k_is_the_mean_over_every_choice_of_k_replies():
    outcomes = [[True, False, False, False], [True, True, False, False, False]]
    lists = [
        {"id": task["id"], "responses": [task["answer"] if right else "F+1" for right in rights]}
        for task, rights in zip(TASKS, outcomes, strict=False)
    ]
    rows = [{"id": row["id"], "response": reply} for row in lists for reply in row["responses"]]
    expected = {
        str(k): sum(fmean(map(any, combinations(rights, k))) for rights in outcomes) / len(TASKS)
        for k in (1, 2, 3, 4)
    }
    for _, report in (graded(as_lines(rows)), graded(as_lines(lists), "--field", "responses")):
        assert report["pass_at"] == pytest.approx(expected)
        assert report["accuracy"] == report["mean_score"] == pytest.approx((1 / 4 + 2 / 5) / 10)
        assert (report["replies"], report["right"], report["problems"]) == (9, 3, [])
    _, report = graded(as_csv(lists), "--field", "responses")
    assert (report["replies"], len(report["problems"])) == (0, 2)
    assert "pass@2 12.0%, pass@4 20.0%" in run("grade", FILE, "-", input=as_lines(rows)).stdout


@pytest.mark.parametrize("field", ["plan", "moves", "actions"])
def test_a_list_of_moves_is_one_reply(field):
    _, report = graded(as_lines([{"id": A["id"], field: A["answer"].split()}]), "--field", field)
    assert (report["replies"], report["right"]) == (1, 1)


# A class

CLASS = [
    {"name": "Ann Lee", "id": A["id"], "answer": A["answer"]},
    {"name": "=Bo", "id": A["id"], "answer": "F+1"},
    {"name": "\uff41nn  lee.", "id": B["id"], "answer": f"A*1 {B['answer']}"},
    {"name": "=Bo", "id": B["id"], "answer": ""},
]
FORM = [
    {"time": "9:00", "pupil": "Ann Lee", A["id"]: A["answer"], B["id"]: f"A*1 {B['answer']}"},
    {"time": "9:01", "pupil": "=Bo", A["id"]: "F+1", B["id"]: ""},
]


@pytest.mark.parametrize("rows", [CLASS, FORM])
def test_a_class_gets_a_row_for_each_pupil(rows):
    status, report = graded(as_csv(rows))
    keys = ("name", "right", "wrong", "unanswered", "accuracy", "shortest")
    assert [[pupil[key] for key in keys] for pupil in report["pupils"]] == [
        ["Ann Lee", 2, 0, 8, 0.2, 0.1],
        ["=Bo", 0, 1, 9, 0, 0],
    ]
    assert (status, report["accuracy"], report["pass_at"]) == (1, 0.1, {})
    marks = csv.DictReader(io.StringIO(run("grade", FILE, "-", "--csv", input=as_csv(rows)).stdout))
    assert [(row["name"], row["right"], row["1"], row["2"]) for row in marks] == [
        ("Ann Lee", "2", "optimal", "valid"),
        ("'=Bo", "0", "unfinished", "unanswered"),
    ]
    assert "\nAnn Lee " in run("grade", FILE, "-", input=as_csv(rows)).stdout


@pytest.mark.parametrize(
    "table",
    [
        "name,2,1\nAda,{b},{a}\n",
        "Class,5\nName;Puzzle 1;Q2\nAda;{a};{b}\n",
        "Timestamp,Your name,Answer 1,Answer 2\n9:00,Ada,{a},{b}\n",
        "name,id,answer\nAda,2,{b}\nAda,1,{a}\n",
    ],
)
def test_a_class_may_name_tasks_by_their_numbers(table):
    _, report = graded(table.format(a=A["answer"], b=B["answer"]))
    assert (verdicts(report)[:3], problems(report)) == (["optimal", "optimal", "unanswered"], [])


def test_a_number_that_may_count_from_zero_is_not_taken_in_silence():
    status, report = graded("name,0,1,99\nAda,A+1,A+1,A+1\n")
    assert status == 2 and [kind for _, kind in problems(report)] == ["unknown_id"] * 2
    _, report = graded(as_lines([{"id": 1, "response": A["answer"]}]))
    assert problems(report) == [("line 1", "unknown_id")]


def test_a_pupil_needs_a_name_and_answers_once():
    again = CLASS[1] | {"answer": A["answer"]}
    _, report = graded(as_csv([*CLASS, again, again | {"name": ""}]))
    assert problems(report) == [("line 6", "duplicate"), ("line 7", "bad_row")]
    assert report["pupils"][1]["right"] == 0


def test_two_rows_of_one_name_are_not_merged():
    table = f"name,class,1,2\nSam,7A,{A['answer']},\nSam,7B,,{B['answer']}\n"
    _, report = graded(table)
    assert (report["right"], problems(report)) == (1, [("line 3, under '2'", "duplicate")])
    _, report = graded(table, "--names", "name", "--names", "class")
    assert [pupil["name"] for pupil in report["pupils"]] == ["Sam 7A", "Sam 7B"]


@pytest.mark.parametrize("heading", ["Puzzle 2 (bonus)", "2 answer", "Puzle 2"])
def test_a_numbered_column_is_never_dropped_in_silence(heading):
    status, report = graded(f"name,1,{heading}\nAda,{A['answer']},{B['answer']}\n")
    assert (status, report["right"], report["problems"][0]["kind"]) == (2, 1, "unknown_id")


def test_an_unparsed_answer_is_shown_with_its_pupil():
    assert "for Bo at line 2, under '1'" in run("grade", FILE, "-", input="name,1\nBo,xx\n").stderr


def test_the_columns_of_names_can_be_named():
    rows = as_lines({"vor": "Sam", "nach": family} | RIGHT[0] for family in ("Ott", "Roy"))
    _, report = graded(rows, "--names", "vor", "--names", "nach")
    assert [pupil["name"] for pupil in report["pupils"]] == ["Sam Ott", "Sam Roy"]


# Files of `river generate`


def test_stored_answers_to_generated_puzzles():
    status, report = graded(PUZZLES.with_name("answers-v1.jsonl").read_bytes(), tasks=PUZZLES)
    assert (status, verdicts(report)) == (
        1,
        ["optimal", "optimal", "wrongly_impossible", "unfinished", "unanswered", "unanswered"],
    )


def test_every_key_of_an_answer_to_a_generated_puzzle():
    rows = [
        {"id": "s1-n5-1", "plan": "impossible", "response": "Hard to say."},
        {"id": "s1-n5-2", "answer": GENERATED[1]["answer"]},
        {"id": "s1-n5-5", "plan": None, "response": "impossible"},
    ]
    assert graded(as_lines(rows), tasks=PUZZLES)[1]["right"] == 3


@pytest.mark.parametrize("field", ["response", "answer"])
def test_answers_on_the_puzzles_own_lines(field):
    lines = [*GENERATED[:4], GENERATED[4] | {field: "impossible"}, GENERATED[5]]
    _, [report] = run_json("grade", "-", input=as_lines(lines))
    assert (report["right"], report["unanswered"], report["problems"]) == (1, 5, [])


@pytest.mark.parametrize(
    ("tasks", "complaint"),
    [
        (RIGHT, "line 1: there is no 'metadata'"),
        ([A, B | {"id": A["id"]}], "line 2: the id"),
        ([A | {"version": 2}], "version is 2"),
        ([TASKS[3] | {"metadata": TASKS[3]["metadata"] | {"puzzle": "{"}}], "not JSON"),
        ([GENERATED[0] | {"definition": {"version": 1}}], "line 1: "),
        ([], "no tasks"),
    ],
)
def test_a_bad_file_of_tasks_is_refused(tasks, complaint):
    result = run("grade", "-", FILE, input=as_lines(tasks))
    assert result.exit_code == 2 and complaint in result.stderr


@pytest.mark.slow
def test_grading_loads_no_numba(tmp_path):
    (replies := tmp_path / "replies.jsonl").write_text(as_lines(RIGHT))
    code = f"""
import sys
from dozen_solver.cli import main
status = main(["grade", {str(FILE)!r}, {str(replies)!r}], standalone_mode=False)
print(status, "numba" in sys.modules)
"""
    assert python(code).splitlines()[-1] == "0 False"
