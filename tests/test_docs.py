"""The examples of the README and the manual, run word for word, each page in an empty folder.

- ``python`` blocks run in order, in one namespace.
- In a ``console`` block, bash runs each ``$`` line. The lines below it must appear in its output in
  that order. ``...`` stands for any lines, or for the rest of one.
- A command must exit with 0, unless the page follows it with ``$ echo $?`` and another status.
- Any other block that starts with ``# name.ext`` is saved as that file.
- ``sh`` blocks install things, wait for keys or take long, and are not run.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import dozen_solver
import river_solver

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.M | re.S)
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")
PROJECT_PATH = re.compile(
    r"(?<!inspect eval )"  # the name of a task looks like a path
    r"(?<![\w/.])(?:dozen_solver|river_solver|solver_common|tests|benchmarks|\.ci)/[\w/.-]*[\w/]"
)


@dataclass
class Example:
    command: str
    output: list[str]
    status: int = 0


def name(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    text = page.read_text("utf-8")
    if page.suffix == ".md":
        return text
    cells = json.loads(text)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def read_examples(text):
    examples = []
    for part in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, *output = part.splitlines()
        if command == "echo $?":
            [status] = output
            examples[-1].status = int(status)
        else:
            examples.append(Example(command, [line for line in output if line != "..."]))
    return examples


def matches(line, wanted):
    if wanted.endswith("..."):
        return line.startswith(wanted.removesuffix("..."))
    return line.rstrip() == wanted


def run_console_block(text):
    if sys.platform == "win32" or not shutil.which("bash"):
        pytest.skip("needs bash and POSIX tools")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in read_examples(text):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", example.command],
            env=os.environ | {"PATH": path},
            input="",
            capture_output=True,
            text=True,
        )
        shown = f"{example.command}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, shown
        assert done.returncode == example.status, f"exit status {done.returncode}: {shown}"
        lines = iter(done.stdout.splitlines())  # each search goes on where the last one ended
        for wanted in example.output:
            assert any(matches(line, wanted) for line in lines), f"lacks: {wanted}\n{shown}"


def pages_with_examples():
    """Those that start a process or load Dozen's kernels are marked as slow."""
    for page in PAGES:
        text = prose(page)
        if re.search(r"```console|(from|import) dozen_solver", text):
            yield pytest.param(page, marks=pytest.mark.slow)
        elif "```python" in text:
            yield page


@pytest.mark.parametrize("page", list(pages_with_examples()), ids=name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, text in BLOCK.findall(prose(page)):
        if "import reasoning_gym" in text:
            pytest.importorskip("reasoning_gym")  # an extra, which CI installs
        if language == "python":
            exec(compile(text, name(page), "exec"), namespace)
        elif language == "console":
            run_console_block(text)
        elif file := re.match(r"# (\w+\.\w+)\n", text):
            Path(file[1]).write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("$ printf 'one\\ntwo\\n'\ntwo\none\n", "lacks: one"),
        ("$ exit 1\n", "exit status 1"),
        ("$ exit 3 | cat\n", "exit status 3"),
        ("$ true\n$ echo $?\n1\n", "exit status 0"),
        ("$ exit 3\n$ echo $?\n1\n", "exit status 3"),
    ],
)
def test_a_wrong_example_would_be_noticed(block, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_console_block(block)


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=name)
def test_links_lead_somewhere(page):
    for target, anchor in LINK.findall(prose(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", prose(file)), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    listed = {ROOT / target for target, _ in LINK.findall(prose(PAGES[0]))}
    assert [name(page) for page in PAGES[1:] + NOTEBOOKS if page not in listed] == []


@pytest.mark.parametrize("library", [dozen_solver, river_solver], ids=lambda m: m.__name__)
def test_every_public_name_is_in_the_manual(library):
    manual = "\n".join(map(prose, PAGES))
    shown = set(re.findall(r"`(?:\w+_solver\.)?(\w+)", manual))
    assert sorted(set(library.__all__) - shown) == []


def test_the_files_that_the_manual_names_exist():
    named = {path for page in PAGES + NOTEBOOKS for path in PROJECT_PATH.findall(prose(page))}
    assert "tests/dozen/test_pin.py" in named
    assert sorted(path for path in named if not (ROOT / path).exists()) == []
