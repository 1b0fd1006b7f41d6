import json

import pytest


def test_a_seed_gives_the_same_puzzles_in_any_process(run, data):
    made = run("generate", "--count", 6, "--seed", 1, "--size", 5, "--unsolvable").stdout
    assert made == (data / "puzzles-v1.jsonl").read_text()
    assert "unsolvable" not in run("generate", "--count", 12, "--size", 4).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_grading_a_file(run, data, tmp_path, encoding):
    puzzles = data / "puzzles-v1.jsonl"
    assert run("verify", puzzles, puzzles).exit_code == 0
    answers = (data / "answers-v1.jsonl").read_text()
    (tmp_path / "a.jsonl").write_text(answers, encoding, newline="\r\n")
    result = run("verify", puzzles, "a.jsonl", "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 1 and report["unanswered"] == ["s1-n5-5", "s1-n5-6"]
    assert [r["verdict"] for r in report["results"]] == [
        "optimal", "optimal", "wrongly_impossible", "unfinished"
    ]  # fmt: skip
    result = run("verify", puzzles, "-", input='{"id": 7\n[]\n{"id": "x", "plan": ""}\n' + answers)
    assert result.exit_code == 2 and "line 1: unreadable" in result.stdout
    assert ["unreadable", "3"] in [line.split() for line in result.stdout.splitlines()]


def test_a_skipped_puzzle_is_not_credited_with_its_stored_answer(run, data, tmp_path):
    lines = [json.loads(line) for line in (data / "puzzles-v1.jsonl").read_text().splitlines()]
    lines[4]["response"] = "impossible"
    (tmp_path / "mixed.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = json.loads(run("verify", "mixed.jsonl", "--json").stdout)
    assert (report["totals"]["optimal"], len(report["unanswered"])) == (1, 5)


def verdicts(run, data, tmp_path, lines):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (tmp_path / "a.jsonl").write_text(text)
    report = json.loads(run("verify", data / "puzzles-v1.jsonl", "a.jsonl", "--json").stdout)
    return [(result["line"], result["verdict"]) for result in report["results"]]


RIGHT = {"id": "s1-n5-1", "plan": "impossible"}


@pytest.mark.parametrize("blank", [None, "", " ", float("nan")])
def test_a_blank_key_gives_way_to_a_later_one(run, data, tmp_path, blank):
    generated = json.loads((data / "puzzles-v1.jsonl").read_text().splitlines()[0])
    lines = [
        {"id": "s1-n5-1", "plan": blank, "response": "impossible"},
        {"id": "s1-n5-1", "plan": blank, "response": blank, "answer": "impossible"},
        RIGHT | {"version": blank},
        generated | {"response": blank},
    ]
    graded = [verdict for _, verdict in verdicts(run, data, tmp_path, lines)]
    assert graded[:3] == ["optimal"] * 3 and graded[3] != "optimal"


@pytest.mark.parametrize(
    "bad",
    [
        "x" * (9 << 20),
        "x" * (8 << 20),
        "[" * 100_000,
        "1" * 5000,
        "\0",
        {"id": []},
        {"id": "\ud800"},
    ],
    ids=lambda bad: ascii(bad)[:10] + str(len(bad)),
)
def test_a_bad_line_never_ends_a_batch(run, data, tmp_path, bad):
    graded = verdicts(run, data, tmp_path, [RIGHT, bad, RIGHT])
    assert graded == [(1, "optimal"), (2, "unreadable"), (3, "optimal")]
