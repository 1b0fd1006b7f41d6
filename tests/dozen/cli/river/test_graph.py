"""``river graph`` and ``river solve --out``."""

import json
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest

from river_solver import load, state_graph


def words_in(file):
    return " ".join(ElementTree.parse(file).getroot().itertext())


def test_graph_files(run, tmp_path):
    for name in ("g.svg", "g.png", "g.dot", "g.graphml"):
        assert run("graph", "-o", name).stdout == f"{name}: 10 states, 10 trips\n"
    read = nx.read_graphml("g.graphml")
    named = nx.relabel_nodes(read, dict(read.nodes(data="label")))
    assert nx.utils.edges_equal(named.edges, state_graph(load()).edges)
    assert (tmp_path / "g.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "g.dot").read_text().count(" -- ") == 10
    assert len(ElementTree.parse("g.svg").findall(".//{*}path")) == 10
    data = json.loads(run("graph", "couples", "--unmerged", "--json").stdout)
    assert len(nx.node_link_graph(data, edges="edges")) == 40


def test_json_keeps_the_direction_of_trips(run, tmp_path):
    (tmp_path / "p.toml").write_text(
        'version = 2\ntravellers = ["Ann"]\nboat = {}\none_way = [["left", "right"]]'
    )
    graph = nx.node_link_graph(json.loads(run("graph", "p.toml", "--json").stdout), edges="edges")
    assert graph.is_directed() and list(graph.edges) == [("Ann (boat) | -", "- | Ann (boat)")]


def test_a_worksheet_and_its_key(run):
    assert run("graph", "--unsafe", "-o", "key.svg").stdout.startswith("key.svg: 16 states")
    run("graph", "--unsafe", "--blank", "-o", "sheet.svg")
    assert "farmer, hen" in words_in("key.svg") and "farmer, hen" not in words_in("sheet.svg")
    for options in (["--format", "dot"], ["--json"]):
        assert run("graph", "--blank", *options).exit_code == 2


@pytest.mark.parametrize("command", ["graph", "solve"])
def test_png_names_its_extra(run, monkeypatch, tmp_path, command):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    result = run(command, "-o", "g.png")
    assert result.exit_code == 2 and 'pip install ".[plot]"' in result.stderr
    assert not (tmp_path / "g.png").exists()


@pytest.mark.parametrize("command", ["graph", "solve"])
def test_a_failed_write_leaves_the_old_picture(run, tmp_path, command):
    resource = pytest.importorskip("resource")
    (tmp_path / "g.svg").write_text("old")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, before[1]))
    try:
        result = run(command, "-o", "g.svg")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert result.exit_code == 2 and "g.svg" in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_solve_prints_the_same_with_a_picture(run):
    assert run("solve", "torch", "-o", "s.svg").stdout == run("solve", "torch").stdout
    assert "Crossing 3: 5, 10 \u2192 (time 10)" in words_in("s.svg")


def test_the_picture_of_no_solution_says_so(run):
    assert run("solve", "couples", "-p", "couples=4", "-o", "s.svg").exit_code == 1
    assert "Unsolvable" in words_in("s.svg") and "as far as one can get" in words_in("s.svg")


def test_a_plan_too_long_to_draw_is_still_printed(run):
    result = run("solve", "soldiers", "-p", "soldiers=51", "-o", "s.svg")
    assert result.exit_code == 2 and "204 crossings" in result.stdout
    assert "a picture holds 200 steps" in result.stderr
