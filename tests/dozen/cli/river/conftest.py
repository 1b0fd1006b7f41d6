import functools

import pytest
import support


@pytest.fixture
def data():
    return support.ROOT / "tests" / "river" / "data"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a river command in a scratch folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return functools.partial(support.run, "river")
