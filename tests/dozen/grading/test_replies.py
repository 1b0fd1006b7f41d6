import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DEAD, python

from dozen_solver import GOAL, MOVES, IllegalMoveError, InputError, Move, deal, solve, verify
from dozen_solver.cli.dozen.printers import explanation_text
from dozen_solver.explanation import explain
from dozen_solver.grading.verdict import mark
from dozen_solver.notation.moves import keystrokes

BOARD = GOAL.after("A*3 F-2")
SENTENCES = {
    "+": "Add {1} to {0}",
    "-": "subtract {1} from {0}",
    "*": "Multiply {0} by {1}",
    "/": "{0}, divide by {1}",
}
LATEX = {"+": "+", "-": "-", "*": r"\times", "/": r"\div"}
MOVE_FORMS = [
    str,
    lambda m: f"{m.line.lower()}{'asmd'['+-*/'.index(m.op)]}{m.digit}",
    lambda m: keystrokes([m]),
    lambda m: f"**{m}**".replace("/", " \u00f7 ").replace("-", "\u2212"),
    lambda m: rf"$\text{{{m.line}}} {LATEX[m.op]} {m.digit}$",
    lambda m: SENTENCES[m.op].format(f"{'column' if m.line < 'F' else 'row'} {m.line}", m.digit),
]
LAYOUTS = [
    *(gap.join for gap in (" ", ", then ", "\r\n", " -> ", ". ")),
    lambda steps: "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1)),
    lambda steps: "\n".join(f"### Step {n}: {step}" for n, step in enumerate(steps, 1)),
    lambda steps: "```text\n" + "".join(f"- {step}\n" for step in steps) + "```",
]


def true_verdict(moves):
    board = BOARD
    for step, move in enumerate(moves, 1):
        try:
            board = board.after(move)
        except IllegalMoveError:
            return "illegal", step
    return "solved" if board == GOAL else "unfinished", None


@given(
    st.just([Move("F", "+", 2), Move("A", "/", 3)]) | st.lists(st.sampled_from(MOVES), min_size=1),
    st.sampled_from(MOVE_FORMS),
    st.sampled_from(LAYOUTS),
)
def test_any_moves_in_any_notation_get_their_own_verdict(moves, form, layout):
    as_text = [str(move) for move in moves]
    data = [json.dumps(as_text), str(list(map(tuple, moves))), {"moves": as_text}, moves]
    for answer in [layout([form(move) for move in moves]), *data]:
        verdict = verify(BOARD, answer)
        assert verdict.moves == tuple(moves), (answer, verdict)
        assert (verdict.verdict, verdict.step) == true_verdict(moves)


@given(st.integers(0, 10**6), st.randoms())
def test_every_word_of_an_explanation_or_a_reason_is_known(seed, random):
    [board] = deal(seed=seed, kind=random.choice(["classic", "uniform", "scramble"]))
    solution = solve(board, method="pencil")
    moves = list(solution.moves or ())[: random.randint(1, 200)]
    moves += [Move("A", "*", 1), *(move.inverse for move in moves[:-3:-1])]
    told = explain(board, moves)
    printed = f"{solution}\n{keystrokes(moves)}\n{explanation_text(told)}"
    assert verify(board, printed).moves == tuple(moves), printed
    fields = solution.to_dict() | {"explanation": told.to_list()}
    assert verify(board, fields).verdict == "solved"


@pytest.mark.parametrize(
    "answer",
    [7, b"F+2", [object()], ["F+2", None], [("F", "+", 12)], "row A + 2", "F+1 " * 100_001],
    ids=lambda answer: type(answer).__name__,
)
def test_what_is_no_move_is_unreadable(answer):
    assert verify(BOARD, answer).verdict == "unreadable"


def test_only_a_bad_board_raises():
    with pytest.raises(InputError):
        verify([12] * 24, "F+2")


def test_a_mark_is_optimal_only_against_a_proved_best():
    assert mark(BOARD, "F+2 A/3", 2).verdict == "optimal"
    assert mark(BOARD, "F+2 A/3", 3, proved=False).verdict == "valid"
    assert mark(BOARD, "F+1 F+1 A/3", 2).verdict == "valid"
    with pytest.raises(InputError, match="altered"):
        mark(BOARD, "F+2 A/3", 3)


@pytest.mark.slow
def test_impossible_is_checked_without_numba():
    code = f"""
import sys
from dozen_solver import EXAMPLE, verify
dead = [2, 99, 5, 5, 5, 99, 1] + [5] * 18
print(*(verify(board, "impossible").verdict for board in (EXAMPLE, {DEAD.cells}, dead)))
print("numba" in sys.modules)
"""
    assert python(code).split() == ["wrongly_impossible", "unsolvable", "unsolvable", "False"]
