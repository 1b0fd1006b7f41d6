"""The generator, and the sets that are made with it for people and for models."""

import json
import re
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from river_sets import count_distinct, features, puzzle_of

from river_solver import (
    Boat,
    Puzzle,
    PuzzleError,
    Tasks,
    best_plans,
    generate,
    load,
    load_all,
    solve,
    verify,
)
from river_solver.game import assign_keys
from river_solver.puzzles import climbing
from river_solver.puzzles.families import (
    FAMILIAR_NAMES,
    FAMILIES,
    changed,
    first_sketch,
    puzzle_from,
)
from river_solver.puzzles.files import to_data
from river_solver.puzzles.generator import is_solvable
from river_solver.puzzles.sketch import NOBODY, Clash, Sketch, form, likenesses, search
from river_solver.views.sheet import save_sheet

FARMER = Sketch(4, 2, rowers=1, clashes=(Clash(1, 2, 0), Clash(2, 3, 0)))


@st.composite
def sketches(draw):
    random, family = Random(draw(st.integers(0, 10**6))), draw(st.sampled_from(FAMILIES))
    sketch = first_sketch(random, family, draw(st.integers(4, 6)))
    for _ in range(draw(st.integers(0, 8))):
        other = changed(random, family, sketch)
        sketch = other if other.rowers else sketch
    return family, sketch


def named(family, sketch):
    return puzzle_from(Random(0), family, sketch, FAMILIAR_NAMES)


def renumbered(sketch, new):
    def moved(values):
        return tuple(values[new.index(at)] for at in range(len(values)))

    clashes = [[NOBODY if t == NOBODY else new[t] for t in clash] for clash in sketch.clashes]
    return sketch._replace(
        rowers=sum(1 << new[t] for t in range(sketch.size) if sketch.rowers >> t & 1),
        clashes=tuple(Clash(other, one, guard) for one, other, guard in reversed(clashes)),
        weights=moved(sketch.weights),
        times=moved(sketch.times),
    )


@pytest.mark.slow
@settings(max_examples=100)
@given(sketches())
def test_the_quick_search_agrees_with_the_solver(drawn):
    outcome, solution = search(drawn[1]), solve(named(*drawn)[0])
    assert outcome.cost == (solution.cost or 0)
    if 0 < solution.optimal_plans < 50 and not drawn[1].times:
        plans = best_plans(solution.puzzle)
        on_a_plan = {
            (at, frozenset(position.banks["left"]))
            for plan in plans
            for at, position in enumerate(plan.positions())
        }
        assert (outcome.crossings, outcome.breadth) == (solution.crossings, len(on_a_plan))


@settings(max_examples=60)
@given(sketches(), st.randoms(use_true_random=True))
def test_no_renaming_or_reordering_changes_a_form(drawn, random):
    sketch = drawn[1]
    new = []
    for kind in (sketch.sailors, sketch.pirates, sketch.couples):
        new += random.sample(range(len(new), len(new) + kind), kind)
    new += [knight + sketch.couples for knight in new[: sketch.couples]]
    new += random.sample(range(len(new), sketch.size), sketch.size - len(new))
    assert form(renumbered(sketch, new)) == form(sketch)


def test_forms_are_the_same_in_every_release():
    """Or else puzzles would move between train and test."""
    assert form(FARMER) == "240d54385687e5a2"
    assert form(Sketch(4, 2, 15, times=(1, 2, 5, 10))) == "a4610263900de370"
    assert form(Sketch(4, 2, 15, times=(20, 2, 4, 10))) == "a4610263900de370"
    assert form(FARMER._replace(rowers=3)) != form(FARMER) != form(FARMER._replace(seats=3))


def test_a_plan_is_one_with_its_reverse_and_under_a_swap_of_like_travellers():
    assert likenesses(FARMER) == [0, 1, 2, 1]
    farmer, torch = solve(load("farmer")), solve(load("torch", times=[1, 2, 5, 6, 10]))
    for solution, is_unique in ((farmer, True), (torch, False)):
        unlike = {name: at for at, name in enumerate(solution.puzzle.by_name)}
        assert climbing.is_unique(solution, unlike) == is_unique
    ferry = solve(load("conflicts", edges="", items="a,b,c"))
    assert climbing.is_unique(ferry, {"ferryman": 0, "a": 1, "b": 1, "c": 1})
    assert not climbing.is_unique(ferry, {"ferryman": 0, "a": 1, "b": 1, "c": 2})


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_every_rule_counts_and_the_answer_that_is_asked_for_is_read(family):
    records = list(generate(2, 3, families=family, unsolvable=0.5))
    assert sorted(r["answer"]["status"] for r in records) == ["solved", "unsolvable"]
    for record in records:
        puzzle, solution = load(record), solve(load(record))
        assert puzzle.size == 6 and record["text"].startswith(str(puzzle))
        for rule in puzzle.rules:
            looser = solve(replace(puzzle, rules=[r for r in puzzle.rules if r is not rule]))
            assert (looser.cost, looser.optimal_plans) != (solution.cost, solution.optimal_plans)
        lines = [", ".join(trip.load) for trip in solution.plan or ()] or ["impossible"]
        assert verify(puzzle, "\n".join(lines)).verdict == "optimal"
        assert max(len(said.split()) for said in str(puzzle).split(".")) <= 20


@pytest.mark.slow
def test_unique_puzzles_of_the_length_asked_for():
    def swaps(puzzle):
        """The pairs who can change places in every best plan."""
        plans = {tuple(frozenset(trip.load) for trip in plan) for plan in best_plans(puzzle)}
        for one, other in permutations(puzzle.by_name, 2):
            swap = {one: other, other: one}
            if plans == {tuple(frozenset(swap.get(n, n) for n in t) for t in p) for p in plans}:
                yield one, other

    puzzles = [load(record) for record in generate(10, crossings="11-15", unique=True)]
    assert count_distinct(puzzles) == 10
    for puzzle in puzzles:
        pairs = list(swaps(puzzle))
        alike = {name: min([name, *(b for a, b in pairs if a == name)]) for name in puzzle.by_name}
        first, *rest = ([sorted(map(alike.get, t.load)) for t in p] for p in best_plans(puzzle))
        assert 11 <= len(first) <= 15 and all(plan in (first, first[::-1]) for plan in rest)


@pytest.mark.slow
def test_plans_grow_with_size_and_a_set_can_rise():
    def lengths(count, **settings):
        return [record["answer"]["crossings"] for record in generate(count, **settings)]

    assert sum(lengths(4, size=4)) < sum(lengths(4, size=6)) < sum(lengths(4, size=8))
    rising = lengths(5, crossings=(7, 15), rising=True)
    assert rising == sorted(rising) and len(set(rising)) >= 4


@pytest.mark.parametrize("crossings", [8, "1-3", "200-300"])
def test_what_cannot_be_is_refused_at_once(crossings):
    for make in (generate, Tasks):
        with pytest.raises(climbing.UnmetError, match="that is proved") as caught:
            make(1, size=6, crossings=crossings)
        assert caught.value.proved


def test_a_set_that_runs_out_keeps_what_it_found(monkeypatch):
    monkeypatch.setattr(climbing, "WORK_A_TRAVELLER", 100_000)
    found = []
    with pytest.raises(PuzzleError, match="does not prove"):
        found.extend(generate(50, size=4, families="conflicts", rising=True))
    assert 3 < len(found) == count_distinct(map(load, found))
    with pytest.warns(UserWarning, match="repeat"):
        list(Tasks(12, size=4, families="conflicts"))


@pytest.mark.slow
def test_tasks_differ_and_the_splits_share_none():
    train = [puzzle_of(e) for seed in (1, 2) for e in Tasks(12, seed, size=4, split="train")]
    test = [puzzle_of(e) for seed in (1, 3) for e in Tasks(12, seed, size=4)]
    assert count_distinct(train + test) == count_distinct(train) + count_distinct(test) < 48
    assert count_distinct(map(puzzle_of, Tasks(30))) == 30


@pytest.mark.slow
def test_twins_look_alike():
    request = climbing.request_of((), 0.5, None, False)
    for seed in range(5):
        seen = []
        for solvable in (True, False):
            climber = climbing.Climber(request, 6, Random(seed), FAMILIAR_NAMES)
            family, solution, _ = climber.find(solvable, lambda _: True)
            assert bool(solution.plan) == solvable
            facts = {"family": family, "puzzle": json.dumps(to_data(solution.puzzle))}
            looks = features({"question": "", "metadata": facts})
            seen.append([family, *map(looks.get, ["first trips", "rules", "rowers", "seats"])])
        assert seen[0] == seen[1] and seen[0][1] > 0


@pytest.mark.parametrize("share", [0.2, 0.25, 0.37, 1])
def test_the_unsolvable_have_their_share_in_no_fixed_places(share):
    places = [index for index in range(100) if not is_solvable("a set", index, share)]
    assert len(places) == round(100 * share) and len({index % 20 for index in places}) > 10


def test_a_bridge_is_not_a_boat():
    [record] = generate(1, size=4, families="torch")
    for puzzle in (load(record), load("torch")):
        everyone = ", ".join(puzzle.by_name)
        said = f"{puzzle} {verify(puzzle, everyone)} {solve(puzzle.with_boats(capacity=1))}"
        assert "the bridge holds 2, not 4" in said
        assert not re.search(r"\b(boat|row|rows|rower|aboard)\b", said)
    loads = [trip["load"] for trip in record["answer"]["plan"]]
    for form_of_trip in ("{} cross the bridge with the lamp", "{} and the lamp", "{}, lamp"):
        plan = "\n".join(form_of_trip.format(" and ".join(load)) for load in loads)
        assert verify(load(record), plan).verdict == "optimal"


@pytest.mark.slow
def test_a_sheet_holds_its_puzzles_and_keeps_the_key_apart(tmp_path):
    records = list(generate(4, size=5, unsolvable=0.25))
    records[0]["definition"]["story"] = "</script><b>Bold</b>"
    save_sheet(records, path := tmp_path / "sheet.html")
    assert list(load_all(path)) == [load(record) for record in records]
    questions, key = path.read_text("utf-8").split('<article id="key">')
    assert questions.count("<svg") == 4 and "<b>" not in questions + key
    assert "\u2192" not in questions and key.count("A best plan takes") == 3
    assert len(set(re.findall('<ol class="room">.*?</ol>', questions))) == 1


def test_the_hardest_puzzles_take_what_the_manual_says():
    lengths = [solve(load("hardest", size=size)).crossings for size in range(4, 10)]
    assert lengths == [7, 11, 17, 27, 39, 47]


def test_every_familiar_name_is_played_by_its_initial():
    for names in FAMILIAR_NAMES:
        keys = assign_keys(Puzzle(names, Boat(2)))
        assert list(keys) == [name[0].lower() for name in names]
    for (at, person), (other, animal) in product(*map(enumerate, FAMILIAR_NAMES)):
        assert at == other or person[0].lower() != animal[0]
