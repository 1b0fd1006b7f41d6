"""Replies in the styles of language models and people, all model-written and model-labelled."""

import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, DEAD, python

from dozen_solver import EXAMPLE, GOAL, MOVES, IllegalMoveError, InputError, Move, verify
from dozen_solver.notation.display import board_text
from dozen_solver.notation.moves import keystrokes

CASES = [json.loads(line) for line in (DATA / "replies.jsonl").read_bytes().splitlines()]
BOARD = GOAL.after("A*3 F-2")


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in CASES}))
def test_no_verdict_is_wrong_and_plain_replies_are_read(kind):
    for case in (case for case in CASES if case["kind"] == kind):
        fields = verify(case["board"], case["answer"]).to_dict()
        if not (case.get("may_decline") and fields["verdict"] == "unreadable"):
            expected = {key: case[key] for key in case.keys() & fields.keys() - {"board"}}
            assert {key: fields[key] for key in expected} == expected, (case["answer"], fields)


def named(move):
    return f"{'column' if move.line in 'ABCDE' else 'row'} {move.line}"


def sentence(move):
    phrase = {
        "+": "Add {1} to {0}",
        "-": "Subtract {1} from {0}",
        "*": "Multiply {0} by {1}",
        "/": "Divide {0} by {1}",
    }
    return phrase[move.op].format(named(move), move.digit)


NOTATIONS = [str, sentence, lambda move: f"{named(move)}: {move.op}{move.digit}"]
ITEMS = [
    "{move}",
    "- {move}",
    "{n}. **{move}**",
    "### Step {n}: {move}\n",
    "Move {n}: `{move}` (12 + 3 = 15)",
    "{n}) {move}\n\n" + board_text(EXAMPLE) + "\n",
]
FRAMES = [
    "{}",
    "<think>Is it B+1? No.</think>\n{}",
    "Let me see: B+1 fails.\n<answer>\n{}\n</answer>",
    "Here is my solution:\n\n{}\n\nThat makes 99 moves in all.",
    "```\n{}\n```",
]


@st.composite
def written_plans(draw):
    moves = draw(st.lists(st.sampled_from(MOVES), min_size=1, max_size=7))
    notation, item = draw(st.sampled_from(NOTATIONS)), draw(st.sampled_from(ITEMS))
    rows = "".join(f"| {m.line} | {m.op} | {m.digit} |\n" for m in moves)
    forms = [
        "\n".join(item.format(n=n, move=notation(move)) for n, move in enumerate(moves, 1)),
        ", then ".join(map(notation, moves)) + ".",
        json.dumps([move._asdict() for move in moves], indent=draw(st.sampled_from([None, 1]))),
        f"| Line | Operation | Digit |\n|---|---|---|\n{rows}",
        keystrokes(moves),
    ]
    return moves, draw(st.sampled_from(FRAMES)).format(draw(st.sampled_from(forms)))


@given(written_plans(), st.booleans())
@settings(max_examples=150)
def test_a_plan_reads_back_from_any_notation(plan, should_solve):
    moves, reply = plan
    try:
        board = GOAL.after([move.inverse for move in reversed(moves)]) if should_solve else EXAMPLE
    except IllegalMoveError:
        board = GOAL
    verdict, half = verify(board, reply), moves[: len(moves) // 2]
    if half * 2 != moves:  # which may be the same plan given twice
        assert verdict == verify(board, moves) and verdict.moves == tuple(moves)


def test_damaged_replies_get_a_verdict():
    """Set FUZZ_ROUNDS for a longer run."""
    draw = random.Random(1)
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 300))):
        case = draw.choice(CASES)
        text = case["answer"]
        for _ in range(draw.randint(1, 4)):
            other = draw.choice(CASES)["answer"] + "\0\ud800\u2028{}[]|"
            at, start = draw.randint(0, len(text)), draw.randrange(len(other))
            piece = other[start : start + draw.choice([0, 1, 3, 10, 100])]
            text = text[:at] + piece + text[at + draw.choice([0, 0, 1, 5]) :]
        verdict = verify(BOARD, text)
        assert (verdict.verdict == "solved") == (verdict.board == GOAL and not verdict.step), text


@pytest.mark.parametrize(
    "answer",
    [
        ["F+2", "A/3"],
        (Move.parse("F+2"), Move.parse("A/3")),
        [("F", "+", 2), ("A", "/", 3)],
        {"moves": ["F+2", "A/3"]},
        "\ufefffa2\r\nad3\r\n\x1a",
        "1 F=2\n2 A/3  # the keys of 12.com",
        "fa2 # the keys of 1984\nA/3 # and signs",
        "Then fa2, which lifts the row.\nA/3",
        "F+2\n\n# a comment\nA/3",
        "\x1b[1mF+2\x1b[0m A/3",
    ],
)
def test_lists_and_files_of_moves(answer):
    assert verify(str(BOARD), answer).verdict == "solved"


@pytest.mark.parametrize(
    "answer",
    [None, 7, b"F+2", [object()], ["F+2", None], "F+1 " * 100_001],
    ids=lambda answer: type(answer).__name__,
)
def test_what_is_no_answer_is_unreadable(answer):
    assert verify(BOARD, answer).verdict == "unreadable"


def test_only_a_bad_board_raises():
    with pytest.raises(InputError):
        verify([12] * 24, "F+2")


def test_boards_alone_must_be_one_move_apart():
    boards = [BOARD, BOARD.after("F+2"), GOAL]
    assert verify(BOARD, "\n\n".join(map(board_text, boards))).verdict == "solved"
    for left_out in [boards[::2], [*boards[:2], GOAL.after("J+1")]]:
        assert verify(BOARD, "\n\n".join(map(board_text, left_out))).verdict == "unreadable"


@pytest.mark.slow
def test_impossible_is_checked_without_numba():
    code = f"""
import sys
from dozen_solver import EXAMPLE, verify
dead = [2, 99, 5, 5, 5, 99, 1] + [5] * 18
print(*(verify(board, "impossible").verdict for board in (EXAMPLE, {DEAD.cells}, dead)))
print("numba" in sys.modules)
"""
    assert python(code).split() == [
        "wrongly_impossible",
        "unsolvable",
        "unsolvable",
        "False",
    ]
