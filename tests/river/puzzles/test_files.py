"""Puzzle files, and the catalog's parameters."""

import io
import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from brute_force import A_CROSSING, best_and_count, brute_force, puzzles
from hypothesis import given, settings
from hypothesis import strategies as st

from river_solver import (
    Boat,
    Puzzle,
    PuzzleError,
    Tasks,
    Traveller,
    generate,
    load,
    load_all,
    solve,
    verify,
)
from river_solver.puzzles.catalog import CATALOG
from river_solver.puzzles.files import from_data, to_data

DATA = Path(__file__).parents[1] / "data"


def test_version_1_samples():
    farmer = load(DATA / "farmer-v1.toml")
    assert (farmer.name, farmer.rules) == ("farmer-v1", load("farmer").rules)
    outing = load(DATA / "everything-v1.toml")
    assert (solve(outing).cost, outing.story) == (7.5, "Zoë hires a boat.")
    assert from_data(tomllib.loads(outing.to_toml())) == outing


def test_version_2_sample():
    regatta = load(DATA / "everything-v2.toml")
    solution, (best, count) = (
        solve(regatta),
        best_and_count(*brute_force(regatta, past_goals=False)),
    )
    assert (solution.cost + solution.crossings * A_CROSSING, solution.optimal_plans) == (
        best,
        count,
    )
    assert from_data(tomllib.loads(regatta.to_toml())) == regatta
    assert {trip["boat"] for trip in solution.to_dict()["plan"]} == {"skiff", "canoe"}


def test_a_puzzle_is_written_in_the_earliest_version_that_fits():
    assert [to_data(load(name))["version"] for name in ("axe", "barge", "pipers")] == [1, 2, 2]


def test_keywords_may_be_in_any_case(tmp_path):
    text = (DATA / "everything-v2.toml").read_text("utf-8")
    (tmp_path / "p.toml").write_text(
        re.sub('"(cost|forbid|banks)"', lambda m: m[0].upper(), text), "utf-8"
    )
    assert load(tmp_path / "p.toml") == load(DATA / "everything-v2.toml")


def test_scope_leaves_a_pattern_alone():
    scopes = [rule.scope for rule in load("oars", scope="banks").rules]
    assert scopes == [("banks",), ("boat",), ("boat",), ("boat",)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 2", "version = 1", "the key 'one_way' needs version = 2"),
        ('"4.."', '"4-5"', "rule 1: group: pie must be a number or a range"),
        ('"4.."', '"5..4"', "rule 1: group: pie must run upwards"),
        ('"4.."', "1.5", "rule 1: group: pie must be a whole number"),
        ("adult = 0", "adlt = 0", "rule 1: group: unknown name 'adlt'; did you mean 'adult'"),
        ('at = "rock"', 'at = "rok"', "rule 1: at: unknown place 'rok'"),
        ("on = [1, 3]", "on = [1, 5]", "rule 3: on must be a whole number from 1 to 4, not 5"),
        ("on = [1, 3]", "on = 0", "rule 3: on must be a whole number from 1 to 4, not 0"),
        ("on = [1, 3], ", "", "rule 3: every needs on"),
        ("cost = 1.5", "cost = -1", "cost 1: cost must be from 0"),
        ("cost = 1.5", 'cost = 1, total = "weight"', "cost 1: total needs a group"),
        ('from = "quay"', 'form = "quay"', "cost 2: unknown key 'form'; did you mean 'from'"),
        ('"cost"', '"crossings"', "costs needs objective"),
        ("count = 2, weight", "count = 2, rides = 1, weight", "travellers.pie: rides does not go"),
        ('rowers = "adult"', 'rowers = "Max", count = 2', "boats.skiff: weight_step does not go"),
        ("pie = { count = 2,", "pie = { rows = 2,", "travellers.pie: rows is set, but"),
        ('["beach", "rock"]', '["rock", "quay"]', "one_way: at most one route"),
        ("deadline = 30", "boat = {}", "give boat or boats"),
        ("deadline = 30", "a." * 10_000 + "a = 1", "line 8: a key has more than 4 parts"),
        ("[boats]", "[" + "'a' . " * 10_000 + "a]", "a key has more than 4 parts"),
        ("deadline = 30", "a = [" + "{}," * 200_000 + "]", "100,000 brackets"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_in_version_2(tmp_path, old, new, message):
    text = (DATA / "everything-v2.toml").read_text("utf-8")
    (tmp_path / "p.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(PuzzleError, match=f"p.toml: .*{message}"):
        load(tmp_path / "p.toml")


@pytest.mark.parametrize(
    "name",
    [
        "\u0628\u0686\u0647\u200c\u0647\u0627",  # Persian, with a non-joiner
        "\U0001fae9",  # an emoji of Unicode 16
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",  # Wales
        "a.b.c.d.e.f",
    ],
)
def test_real_names_are_taken(tmp_path, name):
    text = (DATA / "farmer-v1.toml").read_text().replace("hen", name)
    (tmp_path / "p.toml").write_text(text, "utf-8")
    puzzle = load(tmp_path / "p.toml")
    assert name in puzzle.by_name and solve(puzzle).crossings == 7


def mangled(random, text):
    """A file with a few pieces dropped, repeated, moved or replaced."""
    pieces = re.findall(r'\w+|"[^"]*"|\W', text)
    oddities = [*"[]{}.,=\"'\\#\n\0", '"""', "-1", "1e999", "nan", "0x" + "f" * 5000, "1979-05-27"]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces))
        repeated = pieces[at] * random.choice([2, 500])
        pieces[at] = random.choice(["", repeated, random.choice(pieces), random.choice(oddities)])
    return "".join(pieces)


def check_is_refused_or_read(path, seed):
    random = Random(seed)
    sample = DATA / random.choice(["everything-v1.toml", "everything-v2.toml", "farmer-v1.toml"])
    text = sample.read_text("utf-8")
    if random.random() < 0.3:
        text = json.dumps(tomllib.loads(text))
    path.write_text(mangled(random, text), "utf-8")
    try:
        puzzle = load(path)
    except PuzzleError as error:
        assert len(str(error)) < 1500
        return "refused"
    assert str(puzzle) and str(from_data(tomllib.loads(puzzle.to_toml())))
    return "read"


def test_a_mangled_file_is_refused_or_read(tmp_path):
    outcomes = {check_is_refused_or_read(tmp_path / "p.toml", seed) for seed in range(300)}
    assert outcomes == {"refused", "read"}


@pytest.mark.parametrize("name", CATALOG)
def test_the_catalog_is_written_in_the_file_format(name, tmp_path):
    (tmp_path / "p.toml").write_text(load(name).to_toml())
    (tmp_path / "p.json").write_text(json.dumps(to_data(load(name))))
    assert load(tmp_path / "p.toml") == load(tmp_path / "p.json") == load(name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    text = (DATA / "everything-v1.toml").read_text("utf-8")
    (tmp_path / "p.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    assert load(tmp_path / "p.toml") == load(DATA / "everything-v1.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("capacity", "capacty", "boat: unknown key 'capacty'; did you mean 'capacity'"),
        ("travellers", "travelers", "unknown key 'travelers'; did you mean 'travellers'"),
        ('who = "hen"', 'who = "henn"', "rule 2: who: unknown name 'henn'; did you mean 'hen'"),
        ('"apart"', '"appart"', "rule 1: unknown type 'appart'; did you mean 'apart'"),
        ("type =", "typ =", "rule 1: unknown key 'typ'; did you mean 'type'"),
        ('others = "hen", ', "", "rule 1: the key 'others' is missing"),
        ("version = 1", "", "'version' is missing"),
        ("version = 1", "version = 3\nships = 2", "version is 3, but this release reads only"),
        ("capacity = 2", 'capacity = "2"', "boat: capacity must be a whole number"),
        ("capacity = 2", "capacity = 0", "boat: capacity must be a whole number from 1 "),
        ("capacity = 2", "capacity = 2, deadline = 3", "'deadline' belongs at the top"),
        ("capacity = 2", 'name = "lamp"', r"boat: to name a boat, head its table \[boats.NAME\]"),
        ('who = "hen"', 'who = "hen", name = "x"', "rule 2: a rule or a cost has no name"),
        ("version = 1", f"version = 1\nplaces = {[*'abcdefghi']}", "2 to 8 entries, not 9$"),
        ("version = 1", "version = 1\nplaces = ['a', 'b', 'a']", "'a' is named 2 times"),
        ("version = 1", "version = 1\nplaces = ['a', 'anywhere']", "'anywhere' has a meaning"),
        ("capacity = 2", "weight_limit = 2", "no traveller has a weight"),
        ('rowers = "farmer"', 'rowers = "partner"', "rowers"),
        ('"corn"]', '"hen"]', "'hen' is named 2 times"),
        ('"corn"]', '"\\u001b[2J"]', "holds a control character"),
        ('unless = "farmer"', 'unless = "partner"', "no traveller has a partner"),
        ('"corn"]', "\u201ccorn\u201d]", r"line 2.*use straight quotes"),
        (
            "version = 1",
            'version = 1\nobjective = "time"',
            "travellers.farmer: a rower needs a time",
        ),
        ("version = 1", "version = " + "[" * 5000, "nested too deeply"),
        ("version = 1", "#" * (2 << 20), "larger than the limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_name_the_place_and_the_cause(tmp_path, old, new, message):
    text = (DATA / "farmer-v1.toml").read_text().replace(old, new)
    (tmp_path / "p.toml").write_text(text, "utf-8")
    with pytest.raises(PuzzleError, match=f"p.toml: .*{message}"):
        load(tmp_path / "p.toml")


def slots(value):
    """Every place in nested data where a value could be replaced."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["everything-v1.toml", "everything-v2.toml"])
def test_any_wrong_value_is_refused_or_harmless(sample):
    puzzle = tomllib.loads((DATA / sample).read_text("utf-8"))
    refused = 0
    for parent, key in list(slots(puzzle)):
        right = parent[key]
        for wrong in (
            None,
            True,
            -1,
            1e999,
            float("nan"),
            10**400,
            "",
            "?",
            [],
            [[]],
            [1],
            {},
            {"a": []},
        ):
            parent[key] = wrong
            try:
                assert str(from_data(puzzle))
            except PuzzleError:
                refused += 1
        parent[key] = right
    assert refused > 900


@settings(max_examples=50)
@given(st.text(max_size=8))
def test_any_name_is_refused_or_survives_a_file(name):
    try:
        puzzle = Puzzle([Traveller(name, 2), "ferryman"], Boat(2))
    except PuzzleError as error:
        assert "name" in str(error)
    else:
        assert from_data(tomllib.loads(puzzle.to_toml())) == puzzle


@pytest.mark.slow
@settings(max_examples=60)
@given(puzzles())
def test_everything_written_can_be_read(puzzle):
    assert from_data(tomllib.loads(puzzle.to_toml())) == puzzle
    solution = solve(puzzle)
    forms = [solution, str(solution), solution.to_dict()]
    if solution.plan is not None:
        forms += [solution.plan, solution.plan.to_text(), str(solution.plan)]
    assert {verify(puzzle, form).verdict for form in forms} == {"optimal"}


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("farmr", {}, "unknown puzzle 'farmr'; did you mean 'farmer'"),
        ("missing.toml", {}, "missing.toml: cannot read it: No such file"),
        ("couples", {"cuples": 3}, "did you mean 'couples'"),
        ("couples", {"couples": "three"}, "couples must be a whole number"),
        ("couples", {"couples": 10**9}, "couples must be a whole number from 1 to 2,000"),
        ("couples", {"island": "drect"}, "did you mean 'direct'"),
        ("couples", {"scope": "bank"}, "did you mean 'banks'"),
        ("torch", {"times": "1,x"}, "times must be a number, not 'x'"),
        ("torch", {"times": "0,1"}, "needs a time above 0"),
        ("conflicts", {"edges": "a-a"}, "must join two different items"),
        ("conflicts", {"edges": "a-ferryman"}, "ferryman"),
    ],
)
def test_bad_parameters(name, params, message):
    with pytest.raises(PuzzleError, match=message):
        load(name, **params)


def test_a_file_that_is_not_unicode_is_refused_with_the_way_to_save_it():
    data = (DATA / "everything-v1.toml").read_text("utf-8").encode("cp1252")
    with pytest.raises(PuzzleError, match="save the file as UTF-8"):
        load(io.BytesIO(data))


@pytest.mark.parametrize("key", ["rules", "capacity", "who"])
def test_a_repeated_key_in_json_is_refused(key):
    text = json.dumps(to_data(load("farmer"))).replace(f'"{key}"', f'"{key}": 1, "{key}"')
    with pytest.raises(PuzzleError, match=f"'{key}' is named 2 times"):
        load(io.BytesIO(text.encode()))


@pytest.mark.parametrize("line", ["deadline = 15", "name = 'outing'", "places = ['a', 'b']"])
def test_a_setting_below_the_travellers_is_not_taken_for_a_traveller(line):
    text = "version = 1\nboat = {}\n[travellers]\nhen = 2\n"
    with pytest.raises(PuzzleError, match="belongs at the top"):
        load(io.BytesIO((text + line).encode()))
    assert load(io.BytesIO(f"{text}deadline = {{ count = 3 }}".encode())).size == 5


def test_a_file_named_like_a_catalog_puzzle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("couples").write_text(load("torch").to_toml())
    Path("farmer").mkdir()
    with pytest.raises(PuzzleError, match=r"write \./couples for the file, or catalog:couples"):
        load("couples")
    assert load("./couples") == load(Path("couples")) == load("torch")
    assert load("catalog:couples", couples=4).size == 8 and load("farmer").name == "farmer"


@pytest.mark.parametrize("indent", [None, 2])
def test_generated_lines_load_one_by_one_or_together(indent):
    lines = list(generate(3, seed=1, size=4))
    expected = [from_data(line["definition"]) for line in lines]
    assert [load(line["definition"]) for line in lines] == expected == list(map(load, lines))
    data = "\r\n\r\n".join(json.dumps(line, indent=indent) for line in lines).encode()
    assert list(load_all(io.BytesIO(data))) == expected
    assert [puzzle.deadline for puzzle in load_all(io.BytesIO(data), deadline=9)] == [9] * 3
    with pytest.raises(PuzzleError, match="holds several puzzles"):
        load(io.BytesIO(data))


@pytest.mark.parametrize("bad", ['{"version": 1}', '{"version": 1', "oops"])
def test_a_bad_line_is_named_after_the_good_ones_are_read(bad):
    good = json.dumps(to_data(load("torch")))
    puzzles = load_all(io.BytesIO(f"{good}\n\n{good}\n{bad}\n".encode()))
    assert next(puzzles) == next(puzzles) == load("torch")
    with pytest.raises(PuzzleError, match="from line 4: "):
        next(puzzles)


def test_the_lines_of_a_task_set_load_as_their_puzzles():
    tasks = list(Tasks(3, seed=1, size=4))
    puzzles = list(load_all(io.BytesIO("\n".join(map(json.dumps, tasks)).encode())))
    assert [puzzle.name for puzzle in puzzles] == [task["metadata"]["id"] for task in tasks]
    assert [solve(p).cost for p in puzzles] == [task["metadata"]["best_cost"] for task in tasks]
    with pytest.raises(PuzzleError, match="a task of the set 'dozen'"):
        load({"version": 1, "metadata": {"source_dataset": "dozen"}})


def test_a_loaded_puzzle_takes_parameters():
    assert load(load("torch"), capacity=3) == load("torch", capacity=3)


def test_empty_input_is_called_empty():
    with pytest.raises(PuzzleError, match="it is empty"):
        load(io.BytesIO(b" \n"))
