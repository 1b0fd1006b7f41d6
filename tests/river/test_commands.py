import json
import signal
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest

from river_solver import (
    Apart,
    Boat,
    Puzzle,
    analyze,
    draw,
    generate,
    load,
    solve,
    state_graph,
    sweep,
    verify,
)
from river_solver.puzzles.catalog import CATALOG
from river_solver.puzzles.files import from_data
from river_solver.puzzles.generator import FAMILIES


def test_list_and_show(run, tmp_path):
    assert [entry["name"] for entry in json.loads(run("list", "--json").stdout)] == list(CATALOG)
    assert "couples=3" in run("list").stdout
    assert "The wolf must not be with the hen unless the farmer is there" in run("show").stdout
    (tmp_path / "mine.toml").write_text(run("show", "couples", "--toml").stdout)
    assert json.loads(run("solve", "mine.toml", "-p", "capacity=3", "--json").stdout)["cost"] == 5


def test_solve(run):
    assert "3                     corn | farmer, wolf -> | hen" in run("solve").stdout
    result = run("solve", "missionaries", "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 0 and len(answer.pop("plan")) == 11
    assert answer == {"status": "solved", "crossings": 11, "cost": 11, "optimal_plans": "4"}
    assert run("verify", "missionaries", "-", input=result.stdout).exit_code == 0


def test_listing(run):
    lines = run("solve", "torch", "--within", 2).stdout.splitlines()[1:]
    assert [verify(load("torch"), line).cost for line in lines] == [17] * 2 + [19] * 6
    assert (
        len(json.loads(run("solve", "couples", "--all", "--limit", 5, "--json").stdout)["plans"])
        == 5
    )
    assert len(run("solve", "--within", 1000).stdout.splitlines()) == 1 + 2


def test_unsolvable_is_explained(run):
    result = run("solve", "couples", "-p", "couples=4", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["cost"], answer["optimal_plans"]) == (1, None, "0")
    why = answer["explanation"]
    assert (why["remaining"], why["smallest_boat"]["capacity"]) == (4, 3)
    assert why["rule"].startswith("A wife must not be with a husband")


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("missionaries", {"cannibals": 4}, ["start already breaks a rule", "No larger boat"]),
        ("farmer", {"capacity": 1}, ["The boat is to blame", "capacity 2"]),
        ("torch", {"deadline": 16}, ["takes time 17", "capacity 3"]),
        ("weights", {"weights": "90,80,60,40", "limit": 99}, ["weight limit 100"]),
        ("conflicts", {"edges": "a-b,b-c,c-a"}, ["This rule blocks", "from the start"]),
    ],
)
def test_kinds_of_explanation(name, params, words):
    text = " ".join(str(solve(load(name, **params))).split())
    assert [word for word in words if word not in text] == []


def test_analyze(run):
    report = json.loads(run("analyze", "missionaries", "--json").stdout)
    assert (report["states"], report["dead_ends"], report["alcuin_number"]) == (16, 2, None)
    steps = {step: trip["load"] for trip in report["needed"] for step in trip["steps"]}
    assert sorted(steps) == [3, 4, 5, 6, 7, 8, 9] and steps[6] == "1 missionary, 1 cannibal"
    assert "Alcuin number: 1" in run("analyze").stdout
    assert {(n.load, n.times) for n in analyze(load("torch")).needed} == {
        ("1, 2", 2), ("5, 10", 1), ("1", 1), ("2", 1)
    }  # fmt: skip


def test_sweeps(run):
    table = run("analyze", "couples", "--sweep", "couples=3..4", "-p", "capacity=2,3").stdout
    assert [line.split() for line in table.splitlines()[1:3]] == [["3", "11", "5"], ["4", "-", "9"]]
    rows = json.loads(run("analyze", "couples", "--sweep", "scope", "--json").stdout)
    assert {row["scope"]: row["optimal_plans"] for row in rows}["banks,boat"] == "1650"
    result = run("analyze", "couples", "--sweep", "couples=1,3", "--max-states", 8)
    assert result.exit_code == 3 and "? past the limits" in result.stdout
    assert [row["cost"] for row in sweep("couples", {"capacity": [2, 3]}, couples=4)] == [None, 9]


def test_graph_files(run, tmp_path):
    for name in ("g.svg", "g.png", "g.dot", "g.graphml"):
        assert run("graph", "-o", name).stdout == f"{name}: 10 states, 10 trips\n"
    assert nx.utils.edges_equal(nx.read_graphml("g.graphml").edges, state_graph(load()).edges)
    assert (tmp_path / "g.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "g.dot").read_text().count(" -- ") == 10
    assert len(ElementTree.parse("g.svg").findall("{*}path")) == 10
    data = json.loads(run("graph", "couples", "--unmerged", "--json").stdout)
    assert len(nx.node_link_graph(data, edges="edges")) == 40


def test_png_names_its_extra(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = run("graph", "-o", "g.png")
    assert result.exit_code == 2 and 'pip install ".[plot]"' in result.stderr
    assert not (tmp_path / "g.png").exists()


def test_names_stay_text():
    name = '<img src="x">$\\'
    puzzle = Puzzle([name, "b", "c"], Boat(2), name=name)
    blocked = Puzzle([name, "b"], Boat(2), [Apart(name, "b")])
    for html in (solve(puzzle)._repr_html_(), solve(blocked)._repr_html_()):
        assert "<img" not in html and "&lt;img" in html
    picture = draw(state_graph(puzzle))
    assert name in "".join(ElementTree.fromstring(picture._repr_svg_()).itertext())


def test_a_long_plan_is_folded_in_a_notebook():
    html = solve(load("soldiers", soldiers=100)).plan._repr_html_()
    assert html.count("<tr>") == 121 and ">400<" in html


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["verify", "farmer", "HFWHCFH"], 0),
        (["verify", "farmer", *"HHHFWHCFH"], 0),
        (["verify", "farmer", "HFW"], 1),
        (["verify", "farmer", "impossible"], 1),
        (["verify", "farmer", "goat"], 2),
        (["verify", "farmer", "missing.txt"], 2),
        (["verify", "farmer", "."], 2),
        (["verify", "farmer", "H H " * 2000 + "H"], 1),
        (["verify", "farmer"], 2),
        (["solve", "-p", "capacity"], 2),
        (["solve", "--within", "nan"], 2),
        (["solve", "--limit", "-1"], 2),
        (["solve", "--max-states", "3"], 3),
        (["solve", "x" * 5000], 2),
        (["graph", "-o", "g.pdf"], 2),
        (["graph", "-o", "nowhere/g.svg"], 2),
        (["graph", "torch", "-p", "times=1,2,3,4,5,6,7,8", "-o", "g.svg"], 3),
        (["analyze", "couples", "--sweep", "couples=1..999999999"], 2),
        (["generate", "--size", "99"], 2),
        (["generate", "--unsolvable", "2"], 2),
    ],
)
def test_exit_status(run, args, status):
    result = run(*args)
    assert result.exit_code == status and result.output


@pytest.mark.parametrize("family", FAMILIES)
def test_generated_puzzles(family):
    records = list(generate(6, 3, families=family, unsolvable=0.5))
    assert [record["answer"]["status"] for record in records] == ["unsolvable", "solved"] * 3
    assert len({record["text"] for record in records}) == 6
    for record in records:
        puzzle = from_data(record["definition"])
        assert puzzle.size == 6 and record["text"].startswith(str(puzzle))
        if plan := solve(puzzle).plan:  # in the form that the text asks for
            lines = "\n".join(", ".join(trip.load) for trip in plan)
            assert verify(puzzle, lines).cost == record["answer"]["cost"]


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


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_keeps_what_was_listed(spawn):
    args = "solve", "couples", "-p", "couples=10", "-p", "capacity=4", "--all", "--json"
    child = spawn(*args, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
    head = child.stdout.readline() + child.stdout.readline()
    child.send_signal(signal.SIGINT)
    rest, errors = child.communicate(timeout=60)
    assert (child.returncode, errors.strip()) == (130, b"Interrupted.")
    assert json.loads(head + rest)["plans"][0]["crossings"] == 17
