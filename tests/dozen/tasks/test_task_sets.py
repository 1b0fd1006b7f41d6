"""What holds for the task sets of both puzzles, and then for each."""

import json
import pickle
import re
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from support import DATA, DEAD, ROOT, children, plain_distance

import dozen_solver
import river_solver
from dozen_solver import GOAL, Board, InputError, deal, score_answer, solve
from dozen_solver.tasks.files import task_line
from dozen_solver.tasks.task_set import HANDS, PILES_AT_ONE_MOVE
from river_solver.puzzles.files import from_data
from river_solver.puzzles.tasks import _outline
from solver_common.replies import ANSWER_RULE
from solver_common.tasks import is_in_pile

SAMPLE = [json.loads(line) for line in (DATA / "tasks-v1.jsonl").read_text().splitlines()]
SETS = [
    lambda count, seed: dozen_solver.Tasks(count, seed, optimal=2),
    lambda count, seed: river_solver.Tasks(count, seed, size=4, families="outnumbered"),
]


def questions(tasks):
    return [entry["question"] for entry in tasks]


@pytest.mark.parametrize("make", SETS)
def test_a_task_depends_on_its_seed_and_index_alone(make):
    tasks = make(12, 1)
    in_order = list(make(12, 1))
    assert [tasks[index] for index in (11, 3, -12)] == [in_order[11], in_order[3], in_order[0]]
    assert make(10**9, 1)[2:5] == pickle.loads(pickle.dumps(tasks))[2:5] == in_order[2:5]
    assert len(tasks) == 12 and set(in_order[0]) == {"question", "answer", "metadata"}
    with pytest.raises(IndexError):
        tasks[12]


@pytest.mark.slow
@pytest.mark.parametrize("make", SETS)
def test_seeds_share_no_question(make):
    asked = [question for seed in (0, 1, 100, 2**64 - 1) for question in questions(make(20, seed))]
    assert len(set(asked)) == 80


def test_every_pile_at_one_move_fills_a_hand():
    boards = {bytes(child.cells) for child in children(GOAL)}
    for seed in range(PILES_AT_ONE_MOVE):
        assert sum(is_in_pile(board, seed, PILES_AT_ONE_MOVE) for board in boards) >= HANDS[1]
    assert len(set(questions(dozen_solver.Tasks(HANDS[1], 3, optimal=1)))) == HANDS[1]


def test_ids_differ_with_the_settings():
    sets = [dozen_solver.Tasks(optimal=n, seed=seed) for n in (1, 11) for seed in (1, 11)]
    sets += [dozen_solver.Tasks(deal="classic"), dozen_solver.Tasks(deal="uniform")]
    for settings in [{}, {"size": 5}, {"unsolvable": 0.2}, {"families": "torch"}]:
        sets.append(river_solver.Tasks(**settings))
    assert len({tasks.name for tasks in sets}) == len(sets)


@pytest.mark.slow
def test_the_sample_is_what_its_seeds_still_give():
    made = [
        *dozen_solver.Tasks(2, 2**64 - 1, optimal=4),
        *dozen_solver.Tasks(1, 1, optimal=10),
        *river_solver.Tasks(6, 1, size=5, unsolvable=0.5),
    ]
    now = [
        line | {"question": line["question"].partition("If it cannot be done")[0] + ANSWER_RULE}
        for line in SAMPLE
    ]
    assert list(map(task_line, made)) == now[:-1]
    assert dozen_solver.Tasks(1, 1, deal="classic")[0]["question"] == now[-1]["question"]


@pytest.mark.parametrize("entry", SAMPLE, ids=lambda entry: entry["id"])
def test_scores(entry):
    score, answer, question = score_answer, entry["answer"], entry["question"]
    tagged = f"<think>Hmm.</think>\n<answer>{answer}</answer>"
    asked, said = {"role": "user", "content": question}, {"role": "assistant", "content": tagged}
    parts = [{"type": "reasoning", "text": "<answer>no</answer>"}, {"type": "text", "text": tagged}]
    for right in (
        answer,
        tagged,
        question + tagged,
        tagged.encode(),
        said,
        parts,
        np.array([asked, said | {"role": "model", "content": np.array(parts)}]),
        [asked, said | {"content": "no"}, said, {"role": "tool", "content": "ok"}],
        [SimpleNamespace(role="assistant", content=parts)],
    ):
        assert (
            score(answer=right, entry=entry) == score(right, {"metadata": entry["metadata"]}) == 1
        )
    echoes = [question, " ".join(question.split()), question.rpartition("You may")[0], [asked]]
    for wrong in (None, "", 3.5, b"\xff", [], {}, [None], f"<think>{answer}", *echoes):
        assert score(wrong, entry) == score(wrong, {"metadata": entry["metadata"]}) == 0, wrong
    assert score("impossible", entry) == (not entry["metadata"]["solvable"])


def test_a_row_from_pandas_is_an_entry():
    rows = [row for _, row in pd.read_json(DATA / "tasks-v1.jsonl", lines=True).iterrows()]
    assert list(map(dict, rows)) == SAMPLE
    assert [score_answer(row["answer"], row) for row in rows] == [1] * len(SAMPLE)


def test_a_generated_puzzle_is_an_entry_whose_stored_answer_is_not_trusted():
    [line] = river_solver.generate(1, size=4)
    plan = [trip["load"] for trip in line["answer"]["plan"]]
    line["answer"] = {"status": "unsolvable"}
    assert (score_answer(plan, line), score_answer("impossible", line)) == (1, 0)


def test_the_manuals_reward_function_takes_what_trl_passes():
    page = (ROOT / "docs" / "language-models.md").read_text("utf-8")
    [code] = re.findall(r"```python\n(def reward.*?)```", page, re.DOTALL)
    exec(code, names := {"dozen_solver": dozen_solver})
    entries = [SAMPLE[0], SAMPLE[3], SAMPLE[1]]
    replies = [entries[0]["answer"], entries[1]["answer"], "impossible"]
    rewards = names["reward"](
        prompts=[entry["question"] for entry in entries],
        completions=[[{"role": "assistant", "content": reply}] for reply in replies],
        metadata=[entry["metadata"] for entry in entries],
        trainer_state=None,
    )
    assert rewards == [1.0, 1.0, 0.0]


def test_a_longer_answer_scores_in_proportion():
    mark = dozen_solver.Tasks.grade("A*1 " + SAMPLE[0]["answer"], SAMPLE[0])
    assert (mark.verdict, mark.score, mark.read) == ("valid", 0.8, "A*1 " + SAMPLE[0]["answer"])
    entry = next(e for e in SAMPLE[3:] if e["metadata"]["solvable"] and "time" not in e["question"])
    first, best = entry["answer"].split("\n")[0], entry["metadata"]["best_cost"]
    detour = f"{first}\n{first}\n{entry['answer']}"
    assert river_solver.Tasks.score_answer(detour, entry) == best / (best + 2)


def test_beating_par_scores_one():
    entry = SAMPLE[-1]
    easy = {"metadata": entry["metadata"] | {"best_cost": 99}}
    mark = dozen_solver.Tasks.grade(entry["answer"], easy)
    assert (mark.verdict, mark.score) == ("valid", 1.0)


def test_a_dead_deal_is_answered_impossible(monkeypatch):
    monkeypatch.setattr("dozen_solver.tasks.task_set.deal_stream", lambda **_: iter([DEAD]))
    entry = dozen_solver.Tasks(deal="uniform")[0]
    assert entry["answer"] == "impossible" and not entry["metadata"]["solvable"]


@pytest.mark.slow
def test_boards_need_exactly_the_moves_asked_for():
    for entry in dozen_solver.Tasks(3, optimal=2):
        assert plain_distance(Board.parse(entry["metadata"]["puzzle"])) == 2
    for entry in dozen_solver.Tasks(10, optimal=9):
        proved = solve(entry["metadata"]["puzzle"], width=64, method="ida")
        assert (proved.optimal, proved.length) == (True, 9)
    assert SAMPLE[-1]["metadata"]["puzzle"] == str(deal(seed=1)[0])


@pytest.mark.slow
def test_nothing_at_a_glance_gives_an_unsolvable_task_away():
    tasks = river_solver.Tasks(300, 1, size=4, unsolvable=0.2)
    places = [index for index in range(300) if not tasks._is_solvable(index)]
    assert Counter(index // 100 for index in places) == {0: 20, 1: 20, 2: 20}
    assert len({index % 5 for index in places}) == 5 and len({i % 100 for i in places}) > 30

    def twins(index):
        for solvable in (True, False):
            tasks._is_solvable = lambda _, solvable=solvable: solvable
            facts = tasks[index]["metadata"]
            assert facts["solvable"] == solvable
            yield facts["family"], _outline(from_data(json.loads(facts["puzzle"])))

    assert all(len(set(twins(index))) == 1 for index in range(10))


@pytest.mark.parametrize(
    "settings",
    [
        {"optimal": 0},
        {"optimal": 17},
        {"optimal": 2.5},
        {"optimal": 4, "deal": "classic"},
        {"deal": "x"},
        {"seed": -1},
        {"count": "3"},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        dozen_solver.Tasks(**settings)


def test_a_family_that_would_give_itself_away_is_refused():
    with pytest.raises(river_solver.PuzzleError, match="at a glance"):
        river_solver.Tasks(size=4, families="conflicts", unsolvable=0.5)


def test_an_entry_of_another_puzzle_or_version_is_refused():
    with pytest.raises(river_solver.PuzzleError, match="belongs to 'dozen'"):
        river_solver.Tasks.score_answer("", SAMPLE[0])
    with pytest.raises(InputError, match="version is 2"):
        dozen_solver.Tasks.score_answer("", {"metadata": SAMPLE[0]["metadata"] | {"version": 2}})
