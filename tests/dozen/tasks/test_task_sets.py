"""What holds for the task sets of both puzzles, and then for Dozen's."""

import json
import pickle
import re
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from support import DATA, DEAD, ROOT, boards, children, plain_distance, symmetries

import dozen_solver
import river_solver
from dozen_solver import GOAL, Board, InputError, score_answer, solve
from solver_common.tasks import Facts, Task, TaskSet, span, split_of

SAMPLE = [json.loads(line) for line in (DATA / "tasks-v1.jsonl").read_text().splitlines()]
TESTED = [2, 3, 4, 5, 6, 7, 9, 14, 16, 20, 21, 48, 60, 96]
"""The boards one move from the goal that are for testing, by the number in their odd line."""
SETS = [
    lambda count, seed: dozen_solver.Tasks(count, seed, optimal=2),
    lambda count, seed: river_solver.Tasks(count, seed, size=5),
]


def forms(tasks):
    return [Board.parse(entry["metadata"]["puzzle"]).canonical() for entry in tasks]


def images(board):
    """All 28,800, the slow way."""
    for rows in (board.rows, list(zip(*board.rows, strict=True))):
        for order in permutations(range(5)):
            yield from permutations([tuple(row[at] for at in order) for row in rows])


@pytest.mark.parametrize("make", SETS)
def test_a_task_depends_on_its_seed_and_index_alone(make):
    tasks = make(12, 1)
    in_order = list(make(12, 1))
    assert [tasks[index] for index in (11, 3, -12)] == [in_order[11], in_order[3], in_order[0]]
    assert make(10**9, 1)[2:5] == pickle.loads(pickle.dumps(tasks))[2:5] == in_order[2:5]
    assert len(tasks) == 12 and set(in_order[0]) == {"question", "answer", "metadata"}
    with pytest.raises(IndexError):
        tasks[12]


@settings(max_examples=20)
@given(boards, symmetries())
def test_the_canonical_board_is_the_least_of_all_images(board, symmetry):
    assert symmetry(board).canonical().rows == min(images(board))


def test_a_board_stays_in_its_split_in_every_release():
    near = {child.canonical() for child in children(GOAL)}
    tested = {sum(board.cells) // 5 - 48 for board in near if split_of(str(board)) == "test"}
    assert len(near) == 26 and sorted(tested) == TESTED


def test_a_seed_gives_the_same_tasks_everywhere():
    answers = [entry["answer"] for entry in dozen_solver.Tasks(2, 2**64 - 1)]
    assert answers == ["A+7 B+3 E*4 C-7", "A-5 G/5 E+4 A+2"]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", [{"optimal": 1}, {"optimal": 2}, {"deal": "scramble"}])
def test_train_and_test_share_no_board(difficulty):
    count = 2 if "deal" in difficulty else 12
    found = {
        split: {
            form
            for seed in (0, 1, 101, 2**64 - 1)
            for form in forms(dozen_solver.Tasks(count, seed, split=split, **difficulty))
        }
        for split in ("train", "test")
    }
    assert not found["train"] & found["test"]
    assert all(split_of(str(form)) == split for split in found for form in found[split])


@pytest.mark.slow
def test_a_set_repeats_no_board_until_it_must_and_then_says_so():
    with pytest.warns(UserWarning, match="too few puzzles.*optimal1-s0-14 is") as caught:
        made = forms(dozen_solver.Tasks(40, optimal=1))
    assert len(caught) == 1 and len(set(made[:14])) == len(set(made)) == len(TESTED)


class OnePuzzle(TaskSet):
    DATASET, ERROR = "dozen", InputError
    puzzle_of, _judge = Board.parse, dozen_solver.Tasks._judge

    def _settings(self, level):
        return "lonely"

    def _kept_distinct(self, level):
        return 0

    def _task(self, level, index, is_free):
        while not is_free("form"):
            pass
        return Task("?", "impossible", Facts("", "", str(DEAD), False, 0, True), "form")


def test_a_difficulty_with_one_puzzle_cannot_serve_both_splits():
    [other] = {"train", "test"} - {split_of("form")}
    with pytest.raises(InputError, match=f"lonely has too few puzzles.*found for {other}"):
        OnePuzzle(1, 0, other, range(1))[0]
    with pytest.warns(UserWarning, match="s0-1 is dozen-.*-s0-0 again"):
        list(OnePuzzle(2, 0, split_of("form"), range(1)))


@pytest.mark.parametrize("lengths", ["2-4", " 2 \u2013 4", (2, 4), [2, 4], range(2, 5)])
def test_the_lengths_of_a_range_take_turns(lengths):
    metadata = [entry["metadata"] for entry in dozen_solver.Tasks(5, optimal=lengths)]
    assert [facts["best_cost"] for facts in metadata] == [2, 3, 4, 2, 3]
    assert metadata[4] == dozen_solver.Tasks(optimal=3)[1]["metadata"] | {"source_index": 4}


@pytest.mark.parametrize(
    "value",
    ["4-2", "2-", "-2", "2-17", "2-3-4", "23", "", (2, 3, 4), ("2", "4"), range(2, 6, 3), True],
)
def test_what_is_no_range_is_refused(value):
    with pytest.raises(InputError, match="from 1 to 16, or a rising range"):
        span("optimal", value, 1, 16, InputError)


def test_ids_differ_with_the_settings():
    sets = [dozen_solver.Tasks(optimal=n, seed=seed) for n in (1, 11) for seed in (1, 11)]
    sets += [dozen_solver.Tasks(deal="classic"), dozen_solver.Tasks(deal="uniform")]
    for options in [{}, {"size": 5}, {"unsolvable": 0.2}, {"families": "torch"}]:
        sets += [river_solver.Tasks(**options, split=split) for split in ("train", "test")]
    assert len({tasks._name(tasks.levels[0]) for tasks in sets}) == len(sets)


def test_new_tasks_do_not_take_the_ids_of_stored_ones():
    stored, new = SAMPLE[0]["metadata"], dozen_solver.Tasks(1, 2**64 - 1)[0]["metadata"]
    assert new["id"] == stored["id"].replace("dozen-", "dozen-test-") != stored["id"]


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
    entry = dozen_solver.Tasks(deal="uniform", split=split_of(str(DEAD.canonical())))[0]
    assert entry["answer"] == "impossible" and not entry["metadata"]["solvable"]


@pytest.mark.slow
def test_boards_need_exactly_the_moves_asked_for():
    for entry in dozen_solver.Tasks(3, optimal=2):
        assert plain_distance(Board.parse(entry["metadata"]["puzzle"])) == 2
    for entry in dozen_solver.Tasks(10, optimal=9):
        proved = solve(entry["metadata"]["puzzle"], width=64, method="ida")
        assert (proved.optimal, proved.length) == (True, 9)


@pytest.mark.parametrize(
    "options",
    [
        {"optimal": 0},
        {"optimal": 17},
        {"optimal": 2.5},
        {"optimal": 4, "deal": "classic"},
        {"deal": "x"},
        {"seed": -1},
        {"split": "validation"},
        {"count": "3"},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        dozen_solver.Tasks(**options)


def test_an_entry_of_another_puzzle_or_version_is_refused():
    with pytest.raises(river_solver.PuzzleError, match="belongs to 'dozen'"):
        river_solver.Tasks.score_answer("", SAMPLE[0])
    with pytest.raises(InputError, match="version is 2"):
        dozen_solver.Tasks.score_answer("", {"metadata": SAMPLE[0]["metadata"] | {"version": 2}})
