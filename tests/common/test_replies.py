"""The shared steps of grading, tried with a toy puzzle whose moves are x1 to x9."""

import json
import re
from pathlib import Path

import pytest

from solver_common.replies import Found, UnreadableError, parse_literal, read_reply
from solver_common.replies.markup import plain
from solver_common.replies.outline import outline
from solver_common.replies.stance import claims_impossible, retracts


def toy_reader(lines):
    """A plan to each line that has moves."""
    rows = [(line.number, re.findall(r"x\d", line.text)) for line in lines]
    return [Found(moves, at, at, solves=moves[-1] == "x9") for at, moves in rows if moves]


def read(reply):
    try:
        found = read_reply(reply, toy_reader)
    except UnreadableError as error:
        return str(error)
    return "impossible" if found is None else " ".join(found.steps)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("x1 x9", "x1 x9"),
        ("<think>x1</think>x2", "x2"),
        ("x1, wait, no\n</think>\nx2", "x2"),
        ("<THINKING><answer>x1</answer></THINKING>x2", "x2"),
        ("<answer>x1</answer> On reflection <answer>x2</answer>", "x2"),
        ("<answer>x1</answer> I used <answer> tags.", "x1"),
        ("x3 <answer>x1", "x1"),
        (r"x3, so \boxed{\text{x1 x2}}.", "x1 x2"),
        ("x1 x2\nThat is $\\boxed{2}$ moves.", "x1 x2"),
        ("x1 x2\n**Final answer:** x2 x9", "x2 x9"),
        ("x1 x2\nAnswer: 2 moves", "x1 x2"),
        ("x1 x2\nIn short:\n```\nx1 x2\n```", "x1 x2"),
        ("x1\nOops. Let me start over.\nx2", "x2"),
        ("It looks impossible, but:\nx1", "x1"),
        ("x1\nIt is impossible to do it in fewer moves.", "x1"),
        ("Try\nx1\nThat fails. So the puzzle is impossible.", "impossible"),
        ("No solution.\nWith a larger boat it can be solved.", "impossible"),
        ("<think>\n\nx1", "<think> is never closed (line 1)"),
        ("<think>x1</think>", "there is only thinking"),
        ("<think>\n\n</think>x1\nx2", "the reply gives two plans that differ (line 4)"),
        ("x1\n# Wait, that is wrong.", "the answer seems to be withdrawn or corrected (line 2)"),
        (
            "<answer>x1</answer>\nIgnore that.",
            "the answer seems to be withdrawn or corrected (line 2)",
        ),
        (
            "<answer>x1</answer> or <answer>x2</answer>",
            "the reply offers a choice of answers (line 1)",
        ),
        ("x1\nOr maybe it is impossible.", "the reply offers a choice of answers (line 2)"),
        ("x9\nIt is impossible.", "the reply gives a plan, and says there is none (line 2)"),
        ("Hello", "no plan was found (line 1)"),
    ],
)
def test_the_answer_is_found(reply, expected):
    assert read(reply) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("IMPOSSIBLE", True),
        ("So it cannot be done: the puzzle has no solution.", True),
        ("Therefore, no valid solution exists under these constraints.", True),
        ("It is impossible to get everyone across, because the boat is too small.", True),
        ("Is it impossible?", False),
        ("This is not impossible.", False),
        ("I don't think it is impossible.", False),
        ("If the wolf goes first, there is no solution.", False),
        ("It is impossible to leave the hen with the corn.", False),
        ("There is no solution with fewer trips.", False),
    ],
)
def test_only_an_outright_claim_counts(sentence, expected):
    assert claims_impossible(sentence) == expected


def test_a_traveller_may_wait():
    assert not retracts("The hen waits, and the others wait on the bank.")


def test_markup_goes_and_signs_stay():
    assert plain("**C*2** *G*4* `A/3` _alone_ A_1") == "C*2 G*4 A/3 alone A_1"
    assert plain(r"$\text{A}_{1} \times 2$ \{1\}") == "A_1 \u00d7 2 {1}"


def test_lines_keep_their_numbers_and_lose_their_labels():
    text = '## Step 1\nGo\n\n2. **Second trip:** stop\n   - here\n\n[\n "a"\n]\n\n'
    lines = outline(text + "| x | y |\n|-|-|\n| 1 | |")
    assert [(line.number, line.count, line.depth, line.text) for line in lines[:3]] == [
        (1, 1, 0, "Go"),
        (4, 2, 1, "stop"),
        (5, None, 2, "here"),
    ]
    assert lines[3].data == ["a"]
    assert [(line.number, line.cells) for line in lines[4:]] == [(11, ("x", "y")), (13, ("1", ""))]


def test_a_list_on_one_line_is_split():
    assert [line.text for line in outline("Go: 1) a (1, 2) 2) b")] == ["Go:", "a (1, 2)", "b"]


def test_literals():
    assert parse_literal("[('a', 1), # first\n None]") == [("a", 1), None]
    assert parse_literal('{"a": 1, "a": 2}') is None
    assert parse_literal("[" * 5000 + "]" * 5000) is None


AFTERWORDS = json.loads((Path(__file__).parent / "data" / "afterwords.json").read_text())
"""Sentences that may follow a plan, model-written and model-labelled."""


@pytest.mark.parametrize("frame", ["x1 x9\n\n{}", "x1 x9. {}", "<answer>x1 x9</answer> {}"])
def test_words_after_a_plan_withdraw_it_unless_they_are_harmless(frame):
    assert [s for s in AFTERWORDS["withdrawals"] if read(frame.format(s)) == "x1 x9"] == []
    assert [s for s in AFTERWORDS["harmless"] if read(frame.format(s)) != "x1 x9"] == []
