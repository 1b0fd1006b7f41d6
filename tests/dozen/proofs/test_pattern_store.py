import os

import numpy as np
import pytest
from hypothesis import given, settings
from support import boards

from dozen_solver import EXAMPLE
from dozen_solver.board import STEPS, step_result
from dozen_solver.proofs import pattern_store as store
from dozen_solver.proofs.bounds import lower_bound
from dozen_solver.proofs.pattern_database import DATABASE_SIZE, MARGIN, plain_entry
from dozen_solver.proofs.pattern_store import pattern_database

PAGE = min(store.pages_of(EXAMPLE))
PAGE_AT = MARGIN + PAGE * store.PAGE


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """In an empty cache, a list that grows whenever the database is built."""
    real, calls = pattern_database(), []
    monkeypatch.setenv("DOZEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(store, "build", lambda report: calls.append(1) or real)
    return calls


def overwrite(file, offset, content):
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(content)


def move_a_page(file):
    overwrite(file, PAGE_AT, pattern_database()[PAGE_AT + store.PAGE :][: store.PAGE])


DAMAGE = {
    "emptied": lambda file: os.truncate(file, 0),
    "without checksums": lambda file: os.truncate(file, DATABASE_SIZE),
    "one entry": lambda file: overwrite(file, PAGE_AT + 77, b"\x1d"),
    "a page out of place": move_a_page,
    "zeroed": lambda file: overwrite(file, 0, bytes(file.stat().st_size)),
}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_never_used_and_is_built_again(builds, tmp_path, damage):
    store.read_or_build(print)
    [file] = tmp_path.glob("*/*")
    DAMAGE[damage](file)
    assert store.read_pages([PAGE]) is None
    assert np.array_equal(store.read_or_build(print), pattern_database())
    store.read_or_build(print)
    assert len(builds) == 2


@pytest.mark.slow
def test_a_database_for_other_rules_cannot_take_the_place_of_ours(builds, tmp_path, monkeypatch):
    store.read_or_build(print)
    [file] = tmp_path.glob("*/*")
    monkeypatch.setattr(store, "file_name", lambda: "other.bin")
    file.rename(file.with_name("other.bin"))
    assert store.read_pages([PAGE]) is None
    store.read_or_build(print)
    assert len(builds) == 2


def test_with_nowhere_to_write_the_database_is_held_in_memory(builds, monkeypatch):
    monkeypatch.setenv("DOZEN_CACHE_DIR", f"{os.devnull}/cache")
    assert store.read_or_build(print) is pattern_database()


@given(boards)
@settings(max_examples=30)
def test_a_boards_pages_give_the_same_bound_as_the_whole(board):
    whole = pattern_database()
    assert lower_bound(board, store.read_pages(store.pages_of(board))) == lower_bound(board, whole)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("TARGET", 13),
        ("STEPS", STEPS[:-1]),
        ("step_result", lambda value, op, digit: step_result(value, op, digit) if value > 1 else 1),
        ("DEAD", 31),
        ("plain_entry", lambda a, b, c, d: plain_entry(b, a, d, c)),
    ],
)
def test_other_rules_or_another_layout_have_another_file(monkeypatch, name, other):
    before = store.file_name()
    monkeypatch.setattr(store, name, other)
    assert store.file_name.__wrapped__() != before
