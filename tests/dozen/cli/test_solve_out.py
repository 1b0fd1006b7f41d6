"""``solve --out``."""

import json
from xml.etree import ElementTree

import pytest
from support import DEAD, run

from dozen_solver import GOAL

BOARD = str(GOAL.after("A+3 G*2"))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words_in(file):
    return list(ElementTree.parse(file).getroot().itertext())


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_a_picture_has_every_board_with_its_labels(options):
    result = run("solve", BOARD, "--json", "-o", "s.SVG", *options)
    words = words_in("s.SVG")
    assert json.loads(result.stdout)["moves"] == ["G/2", "A-3"]
    assert {"Start", "Move 1: G/2", "Move 2: A-3"} <= set(words)
    assert [words.count(line) for line in "ABCDEFGHIJ"] == [3] * 10


def test_the_ending_picks_the_format(tmp_path):
    for name, start in [("s.png", b"\x89PNG"), ("s.html", b"<!DOCTYPE html>")]:
        assert run("solve", BOARD, "-o", name).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)


def test_the_picture_of_an_unsolvable_board_says_why():
    assert run("solve", str(DEAD), "-o", "s.svg").exit_code == 1
    assert "rows F and G" in " ".join(words_in("s.svg"))


@pytest.mark.parametrize(
    ("boards", "name", "complaint"),
    [
        (BOARD, "s.pdf", "must be .svg, .png or .html"),
        (BOARD, "nowhere/s.svg", "nowhere"),
        (f"{BOARD}\n{BOARD}", "s.svg", "one board, but another starts on line 2"),
    ],
)
def test_a_mistake_is_refused_before_any_solving(tmp_path, boards, name, complaint):
    result = run("solve", "-", "-o", name, input=boards)
    assert (result.exit_code, result.stdout) == (2, "") and complaint in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_pencil_replay_names_the_stages(tmp_path):
    run("solve", "--example", "--method", "pencil", "-o", "s.html")
    page = (tmp_path / "s.html").read_text("utf-8")
    assert 0 < page.index("Shrink stage") < page.index("Level stage")
