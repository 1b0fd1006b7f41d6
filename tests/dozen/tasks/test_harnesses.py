"""The real Inspect AI and reasoning-gym, with no network. CI installs both extras.

They take seconds to import, so only the tests that need them do so.
"""

import json
import os
import pickle
import subprocess
import sys
from importlib.util import find_spec
from itertools import islice

import pytest
from support import DATA

import dozen_solver
import river_solver
from dozen_solver import InputError

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not find_spec("inspect_ai"), reason="needs the inspect extra")
def test_inspect_finds_and_scores_both_tasks(tmp_path):
    settings = {"count": 4, "seed": 3, "split": "train"}
    boards, rivers = list(dozen_solver.Tasks(**settings)), list(river_solver.Tasks(**settings))
    answers = [boards[0]["answer"], "A*1 " + boards[1]["answer"], "impossible", "Who knows?"]
    answers += [entry["answer"] for entry in rivers]
    replies = {
        entry["question"]: f"<think>Hmm.</think> <answer>{answer}</answer>"
        for entry, answer in zip(boards + rivers, answers, strict=True)
    }
    (tmp_path / "replies.json").write_text(json.dumps(replies))
    command = (
        "-m inspect_ai eval dozen_solver/dozen dozen_solver/river -T count=4 -T seed=3 "
        "-T split=train --model scripted/any -M replies=replies.json "
        "--display none --log-format json"
    )
    env = {"PYTHONPATH": str(DATA / "mock_model"), "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(
        [sys.executable, *command.split()], cwd=tmp_path, env=os.environ | env, check=True
    )
    logs = [json.loads(path.read_bytes()) for path in tmp_path.glob("logs/*_*.json")]
    figures = {
        log["eval"]["task"]: {
            score["name"]: next(iter(score["metrics"].values()))["value"]
            for score in log["results"]["scores"]
        }
        for log in logs
    }
    assert figures == {
        "dozen_solver/dozen": {"right": 0.5, "shortest": 0.25, "score": pytest.approx(1.8 / 4)},
        "dozen_solver/river": {"right": 1, "shortest": 1, "score": 1},
    }
    ids = {sample["id"] for log in logs for sample in log["samples"]}
    assert ids == {entry["metadata"]["id"] for entry in boards + rivers}


@pytest.fixture
def gym():
    reasoning_gym = pytest.importorskip("reasoning_gym")
    dozen_solver.register_reasoning_gym()
    return reasoning_gym


@pytest.mark.parametrize(
    ("name", "config", "tasks"),
    [
        ("dozen", {}, dozen_solver.Tasks(3, 5)),
        ("dozen", {"optimal": [2, 3]}, dozen_solver.Tasks(3, 5, optimal="2-3")),
        (
            "river",
            {"travellers": 5, "split": "train"},
            river_solver.Tasks(3, 5, size=5, split="train"),
        ),
    ],
)
def test_a_data_set_has_the_tasks_of_its_settings(gym, name, config, tasks):
    dataset = gym.create_dataset(name, size=3, seed=5, **config)
    assert list(dataset) == list(pickle.loads(pickle.dumps(dataset))) == list(tasks)
    score, entry = gym.get_score_answer_fn(name), dataset[-1]
    assert (score(answer=entry["answer"], entry=entry), score(answer=None, entry=entry)) == (1, 0)


def test_composite_and_reseeding_data_sets(gym):
    from reasoning_gym.composite import DatasetSpec
    from reasoning_gym.dataset import ReseedingDataset

    configs = {"dozen": {"optimal": "3-4"}, "river": {"travellers": 5}, "leg_counting": {}}
    parts = [DatasetSpec(name, 1, config | {"size": 2}) for name, config in configs.items()]
    composite = gym.create_dataset("composite", size=12, seed=1, datasets=parts)
    for dataset in (composite, ReseedingDataset(composite, chunk_size=4)):
        entries = list(islice(dataset, 12))
        assert {entry["metadata"]["source_dataset"] for entry in entries} == set(configs)
        assert [dataset.score_answer(entry["answer"], entry) for entry in entries] == [1] * 12

    composite.update_dataset_config("dozen", {"optimal": 6})
    assert composite.datasets["dozen"][0]["metadata"]["best_cost"] == 6
    with pytest.raises(InputError, match="optimal"):
        composite.update_dataset_config("dozen", {"optimal": 17})

    endless = ReseedingDataset(gym.create_dataset("dozen", size=2), chunk_size=3)
    assert len({entry["metadata"]["id"] for entry in islice(endless, 7)}) == 7


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "reasoning_gym", None)
    with pytest.raises(ImportError, match='"gym" extra'):
        dozen_solver.register_reasoning_gym()
