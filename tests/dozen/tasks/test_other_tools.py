"""Task sets in other people's tools, with the manual's recipes run word for word.

A test is skipped where its tool is not installed. None of them uses the network.
"""

import json
import re
import runpy

import pytest
from support import DATA, ROOT

from dozen_solver import Tasks
from dozen_solver.tasks.files import task_set_of

pytestmark = pytest.mark.slow

FILE = DATA / "tasks-v1.jsonl"
PAGE = (ROOT / "docs" / "language-models.md").read_text("utf-8")


def recipe(name, folder):
    [code] = re.findall(rf"```py\n(# {name}\n.*?)```", PAGE, re.DOTALL)
    (folder / name).write_text(code, "utf-8")
    return folder / name


def with_pandas(tmp_path):
    table = pytest.importorskip("pandas").read_json(FILE, lines=True)
    return [row for _, row in table.iterrows()]


def with_pyarrow(tmp_path):
    return pytest.importorskip("pyarrow.json").read_json(FILE).to_pylist()


def with_datasets(tmp_path):
    datasets = pytest.importorskip("datasets")
    # Small chunks, so that the columns of one puzzle's lines must fit the other's.
    return datasets.load_dataset(
        "json", data_files=str(FILE), split="train", cache_dir=str(tmp_path), chunksize=2000
    )


@pytest.mark.parametrize("load", [with_pandas, with_pyarrow, with_datasets])
def test_the_file_loads_unchanged(load, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    rows = list(load(tmp_path))
    assert list(map(dict, rows)) == list(map(json.loads, FILE.read_text().splitlines()))
    for row in rows:
        score = task_set_of(row).score_answer
        assert (score(row["answer"], row), score(row["question"], row)) == (1, 0)


def test_the_trl_recipe():
    [code] = re.findall(r"```python\n(from river_solver import Tasks\n.*?)```", PAGE, re.DOTALL)
    exec(code, names := {})
    rows, answer = names["rows"][:2], names["Tasks"](1, 2, size=5)[0]["answer"]
    rewards = names["river_reward"](
        prompts=[row["prompt"] for row in rows],
        completions=[[{"role": "assistant", "content": f"<answer>{answer}</answer>"}]] * 2,
        metadata=[row["metadata"] for row in rows],
        completion_ids=[[1], [2]],
        trainer_state=None,
    )
    assert rewards == [1.0, 0.0]


def test_the_inspect_recipe(tmp_path, monkeypatch):
    inspect_ai = pytest.importorskip("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    entries = list(Tasks(3, seed=1, optimal=3))
    answers = [entries[0]["answer"], "A*1 " + entries[1]["answer"], "impossible"]
    replies = {entry["question"]: answer for entry, answer in zip(entries, answers, strict=True)}

    def reply(messages, *_):
        text = f"<think>F+1?</think><answer>{replies[messages[-1].text]}</answer>"
        output = ModelOutput.from_content(model="mockllm", content=text)
        output.usage = ModelUsage(
            input_tokens=1, output_tokens=1, total_tokens=2
        )  # or it downloads
        return output

    task = runpy.run_path(recipe("dozen_eval.py", tmp_path))["dozen"](count=3, optimal=3)
    model = get_model("mockllm/model", custom_outputs=reply)
    [log] = inspect_ai.eval(task, model=model, display="none", log_dir=str(tmp_path))
    assert log.status == "success"
    assert [sample.scores["replay"].value for sample in log.samples] == [1, 0.75, 0]
    assert log.results.scores[0].metrics["mean"].value == pytest.approx(1.75 / 3)


def test_the_reasoning_gym_recipe(tmp_path, monkeypatch):
    reasoning_gym = pytest.importorskip("reasoning_gym")
    from reasoning_gym.composite import DatasetSpec
    from reasoning_gym.utils import extract_answer

    monkeypatch.syspath_prepend(recipe("dozen_gym.py", tmp_path).parent)
    __import__("dozen_gym")
    dataset = reasoning_gym.create_dataset("dozen", size=3, seed=1, optimal=3)
    assert list(dataset) == list(Tasks(3, seed=1, optimal=3))
    specs = [DatasetSpec(name="dozen", weight=1, config={"optimal": 2})]
    mixed = reasoning_gym.create_dataset("composite", size=2, seed=1, datasets=specs)
    for entry in [*dataset, *mixed]:
        for score in (mixed.score_answer, reasoning_gym.get_score_answer_fn("dozen")):
            assert score(extract_answer(f"<answer>{entry['answer']}</answer>"), entry) == 1.0
            assert score(extract_answer(entry["question"]), entry) == score(None, entry) == 0.0
