import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dozen_solver.cli.river import river


@pytest.fixture
def data():
    return Path(__file__).parent / "data"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a river command in a scratch folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, input=None):
        return CliRunner().invoke(river, list(map(str, args)), input, catch_exceptions=False)

    return invoke


@pytest.fixture
def spawn():
    """Start a river command, or other Python code, as a real process."""
    children = []

    def start(*args, code="from dozen_solver.cli.river import river; river()", **options):
        children.append(subprocess.Popen([sys.executable, "-c", code, *args], **options))
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()
