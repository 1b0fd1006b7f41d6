import json
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from plan_writers import random_trips, true_verdict, written

from river_solver import Apart, Boat, Puzzle, PuzzleError, Traveller, load, solve, verify
from river_solver.puzzles.catalog import CATALOG as CATALOG_NAMES

CATALOG = [
    load("farmer"),
    load("missionaries"),
    load("couples", couples=2),
    load("actors", couples=2),
    load("torch"),
    load("weights"),
    load("monkeys"),
]
SYLLABLES = st.sampled_from(
    [
        "ka",
        "lo",
        "mir",
        "zu",
        "bek",
        "tav",
        "ny",
        "\u72d0",
        "\u0436\u0443",
        "\u0915\u093f",
        "-",
        "'",
    ]
)
INVENTED = st.lists(SYLLABLES, min_size=2, max_size=3).map(lambda parts: "d" + "".join(parts))


@st.composite
def invented_puzzles(draw):
    names = draw(st.lists(INVENTED, min_size=4, max_size=4, unique=True))
    names = [draw(st.sampled_from([name, name.title(), f"old {name}"])) for name in names]
    rule = Apart(names[1], names[2], unless=names[0])
    return Puzzle(names, Boat(2, rowers=draw(st.sampled_from([names[:1], names]))), [rule])


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from(CATALOG) | invented_puzzles(), st.integers(0, 10**9))
def test_a_plan_gets_its_own_verdict_in_any_notation(puzzle, seed):
    rng = random.Random(seed)
    trips = random_trips(puzzle, rng)
    reply = written(puzzle, trips, rng)
    verdict = verify(puzzle, reply)
    assert (verdict.verdict, verdict.step, verdict.cost) == true_verdict(puzzle, trips), reply


AWKWARD = [
    *["then", "Mrs. Hen", "impossible", "back", "left", "boat", "alone", "Answer:", "wait", "2"],
    *["<think>", "</answer>", "->", "<-", "a; b", "# 3", "1.", "[]", "**", "```", "\\boxed{", "-"],
]
NAMES = st.sampled_from(AWKWARD) | st.text("ab2 .;:#<>-\u00e9\U0001f43a", min_size=1, max_size=6)


@st.composite
def awkward_puzzles(draw):
    def names(least, most):
        return draw(st.lists(NAMES, min_size=least, max_size=most, unique_by=str.strip))

    try:
        travellers = [
            Traveller(name, draw(st.integers(1, 2)), time=draw(st.sampled_from([1, 2.5])))
            for name in names(1, 3)
        ]
        fleet = {name: Boat(2) for name in names(0, 2)}
        return Puzzle(
            travellers,
            None if fleet else Boat(draw(st.integers(1, 2))),
            boats=fleet or None,
            name=draw(NAMES),
            places=names(2, 3),
            objective=draw(st.sampled_from(["crossings", "time"])),
        )
    except PuzzleError:
        assume(False)


@pytest.mark.slow
@settings(max_examples=150)
@given(awkward_puzzles())
def test_what_solve_prints_is_optimal_whatever_the_names(puzzle):
    solution = solve(puzzle)
    texts = [str(solution), json.dumps(solution.to_dict())]
    if plan := solution.plan:
        listed = f"{solution.headline}\n{plan.to_text()}  # {plan.cost}\n"
        texts += [str(plan), plan.to_text(), listed]
    for text in texts:
        assert verify(puzzle, text).verdict == "optimal", text


@pytest.mark.parametrize("name", CATALOG_NAMES)
def test_what_solve_prints_for_the_catalog_is_optimal(name):
    solution = solve(puzzle := load(name))
    assert verify(puzzle, f"{solution}\r\n").verdict == "optimal"
