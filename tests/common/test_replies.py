"""The contract for replies to either puzzle. The stored replies are model-written and -labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dozen_solver
import river_solver
from dozen_solver.grading.verdict import mark as mark_dozen
from river_solver.grading.check import mark as mark_river
from solver_common.replies import ANSWER_RULE, RIGHT, NoAnswerError, read_answer

BOARD, FARMER = dozen_solver.GOAL.after("A*3 F-2"), river_solver.load("farmer")
TRIPS = ["farmer, hen", "farmer", "farmer, wolf", "farmer, hen", "farmer, corn", "farmer", "hen"]
PUZZLES = [
    (lambda reply: mark_dozen(BOARD, reply, 2), ["F+2", "A/3"]),
    (lambda reply: mark_river(FARMER, reply, 7), TRIPS),
]
both_puzzles = pytest.mark.parametrize(("mark", "steps"), PUZZLES, ids=["dozen", "river"])


def cases(name):
    return map(json.loads, (Path(__file__).parent / "data" / name).read_bytes().splitlines())


def test_labelled_replies_get_their_own_verdict_unless_they_are_marked_as_declined():
    for case in cases("labelled-replies.jsonl"):
        if "board" in case:
            verdict = dozen_solver.verify(case["board"], case["answer"])
        else:
            puzzle = river_solver.load(case["puzzle"], **case["params"])
            verdict = river_solver.verify(puzzle, case["plan"])
        expected = {key: case[key] for key in ("verdict", "step", "cost", "length") if key in case}
        expected = {"verdict": "unreadable"} if case.get("declined") else expected
        assert {key: getattr(verdict, key) for key in expected} == expected, case["name"]


def test_replies_to_tasks_get_their_credit():
    for case in cases("task-replies.jsonl"):
        library = dozen_solver if case["task"]["metadata"]["id"][0] == "d" else river_solver
        score = library.Tasks.score_answer(case["reply"], case["task"])
        assert case["credit"] == "may" or (score > 0) == (case["credit"] == "yes"), case["reply"]


@pytest.mark.parametrize(
    "reply",
    [
        "x",
        "<answer>y</answer> use <answer> tags <ANSWER>x</Answer> Final answer: \\boxed{y}",
        "<think><answer>y</answer></think>x",
        "<answer>y</thinking>\nx",
        "\\boxed{y} Answer: $\\boxed{x}$.",
        "Answer: y\n**Final answer:** x",
        "Let me see. Solution: x",
        "## Final Answer\nx",
    ],
)
def test_the_answer_is_taken_by_its_place(reply):
    assert read_answer(reply, str.strip) == "x"


@pytest.mark.parametrize("reply", ["\\boxed{x} is wrong", "A wrong answer: x", "\\boxed{x} {y}"])
def test_a_box_or_a_label_in_passing_is_not_the_answer(reply):
    assert read_answer(reply, str) == reply


@pytest.mark.parametrize(
    "reply", [" \n", "<think>x", "<answer>x</answer><answer>x", "<answer> </answer>", "x</think>"]
)
def test_replies_with_no_answer(reply):
    with pytest.raises(NoAnswerError):
        read_answer(reply, str)
    for mark, _ in PUZZLES:
        assert (mark(reply).verdict, mark(reply).answered) == ("unreadable", False)


@both_puzzles
@pytest.mark.parametrize("form", ["\n {} oops", '\n["{}", "oops"]'])
def test_an_answer_that_does_not_parse_is_located_in_the_whole_reply(mark, steps, form):
    reply = f"<think>\r\n</think><answer>{form.format(steps[0])}</answer>"
    found = mark(reply)
    assert (found.verdict, found.answered, found.line) == ("unreadable", True, 3)
    assert reply.splitlines()[2][found.column - 1 :].startswith("oops")
    assert found.reason.startswith(f"line 3, column {found.column}: at 'oops")
    assert found.reason.endswith(f"expected {found.expected}")


@both_puzzles
def test_hedges_and_echoes_are_unreadable(mark, steps):
    plan, listed = "\n".join(steps), json.dumps(steps)
    assert mark(plan).verdict == mark(listed).verdict == "optimal"
    for hedge in [
        ANSWER_RULE,
        f"impossible\n{plan}",
        f"{plan}\nNo solution.",
        f"{plan}\n# or impossible",
        f"{plan}\n# {steps[0]}",
        f"{listed[:-1]}, # or impossible\n]".replace('"', "'"),
        f'{{"moves": "impossible", "moves": {listed}}}',
        f'{{"status": "unsolvable", "moves": {listed}}}',
        f'{{"status": "unsolvable", "plan": {listed}}}',
        f'{{"status": "or impossible", "moves": {listed}}}',
        f"farmer: unsolvable, proved.\n{plan}",
        f"Unsolvable. Whatever is played {plan}.",
        f"Solved in 2 moves (proved shortest).\n{plan}\n# perhaps impossible",
    ]:
        assert mark(hedge).verdict == "unreadable", hedge


PIECES = ["Answer:", "\\boxed{", "}", "impossible", "F+2", "hen ->", "\n", "</answer>", "not ", "|"]
AROUND = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=6).map("".join)
BEFORE = st.lists(AROUND | st.sampled_from(["<answer>", "<think></think>"]), max_size=3).map(
    "".join
)


@both_puzzles
@given(BEFORE, AROUND, st.data())
def test_no_text_outside_the_last_block_changes_a_verdict(mark, steps, before, after, data):
    drawn = data.draw(st.just(steps) | st.lists(st.sampled_from([*steps, "impossible", "oops"])))
    answer = "\n".join(drawn)
    alone, amid = mark(answer), mark(f"{before}<answer>{answer}</answer>{after}")
    assert amid._replace(reason="", line=0, column=0) == alone._replace(reason="", line=0, column=0)


ENGLISH = ["not", "or", "instead", "Wait", "no", "maybe", "twice", "without", "who", "\u4e0d"]
FOREIGN = st.sampled_from(ENGLISH) | st.from_regex(
    "[a-z]{0,4}[qz][aeiou][a-z]{0,3}", fullmatch=True
)


@both_puzzles
@given(
    FOREIGN, st.sampled_from(["{}", "({})", "# {}", '"{}",', "\\text{{{}}}", "```{}"]), st.data()
)
def test_a_word_outside_the_vocabulary_is_never_given_credit(mark, steps, word, dress, data):
    numbered = "\n".join(f"{n}. **{step}**" for n, step in enumerate(steps, 1))
    forms = ["\n".join(steps), numbered, json.dumps({"moves": steps}), str(steps)]
    answer = data.draw(st.sampled_from(forms))
    assert mark(answer).verdict in RIGHT
    at = data.draw(st.integers(0, len(answer)))
    spoilt = f"<answer>{answer[:at]} {dress.format(word)} {answer[at:]}</answer>"
    assert mark(spoilt).verdict == "unreadable"
