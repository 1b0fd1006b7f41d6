"""The examples of the README and the manual, run word for word, each page in an empty folder.

- ``python`` blocks run in order, in one namespace.
- In a ``console`` block, bash runs each ``$`` line. The lines below it must appear in its output in
  that order. ``...`` stands for any lines, or for the rest of one.
- Any other block that starts with ``# name.ext`` is saved as that file.
- ``sh`` blocks install things, wait for keys or take long, and are not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.M | re.S)


def name(page):
    return page.name


def run_session(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, *expected = example.splitlines()
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            env=os.environ | {"PATH": path},
            input="",
            capture_output=True,
            text=True,
        )
        assert done.returncode in (0, 1, 3) and "Traceback" not in done.stderr, done.stderr
        lines = (line.rstrip() for line in done.stdout.splitlines())
        for want in (line for line in expected if line != "..."):
            start = want.removesuffix("...")
            met = any(line.startswith(start) if start != want else line == want for line in lines)
            assert met, f"{command}\nlacks: {want}\n{done.stdout}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(python|console)", page.read_text())], ids=name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(text, page.name, "exec"), namespace)
        elif language == "console":
            run_session(text)
        elif file := re.match(r"# (\w+\.\w+)\n", text):
            Path(file[1]).write_text(text, "utf-8")


def test_a_wrong_example_would_be_noticed():
    with pytest.raises(AssertionError, match="lacks: one"):
        run_session("$ printf 'one\\ntwo\\n'\ntwo\none\n")


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
