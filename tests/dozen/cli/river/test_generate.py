import json


def test_a_seed_gives_the_same_puzzles_in_any_process(run, data):
    made = run("generate", "--count", 6, "--seed", 1, "--size", 5, "--unsolvable").stdout
    stored = (data / "puzzles-v1.jsonl").read_text()
    for new, old in zip(made.splitlines(), stored.splitlines(), strict=True):
        new, old = json.loads(new), json.loads(old)
        assert new["text"].startswith(old["text"]) and "last such block" in new["text"]
        assert new | {"text": ""} == old | {"text": ""}


def test_every_size_asked_for_is_made_and_all_are_solvable(run):
    made = run("generate", "--count", 2, "--size", 4, "--size", 5, "--size", 4).stdout
    lines = list(map(json.loads, made.splitlines()))
    assert [line["id"] for line in lines] == ["s0-n4-1", "s0-n4-2", "s0-n5-1", "s0-n5-2"]
    assert {line["answer"]["status"] for line in lines} == {"solved"}
