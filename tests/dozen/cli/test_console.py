import json

import pytest
from click.testing import CliRunner
from support import run

from dozen_solver.cli import main
from dozen_solver.cli.console import json_list, say_csv, say_table
from dozen_solver.cli.screen import styled


@pytest.mark.parametrize("one_line", [False, True])
@pytest.mark.parametrize("items", [[], [1], [[1, 2], "]}"]])
def test_a_streamed_list_is_valid_json_even_when_cut_short(capsys, one_line, items):
    fields = {"before": 1}
    with pytest.raises(KeyboardInterrupt), json_list(fields, "items", one_line=one_line) as add:
        for item in items:
            add(item)
        fields["after"] = 2
        raise KeyboardInterrupt
    output = capsys.readouterr().out
    assert json.loads(output) == {"before": 1, "items": items, "after": 2}
    assert (output.count("\n") == 1) == one_line


def test_users_text_is_neither_markup_nor_an_escape_code():
    text = styled(["[red]a[/] :smile:", ("\x1b[2J", "bold")])
    assert text.plain == "[red]a[/] :smile:?[2J"
    assert "[/x]?[2J.json" in run("play", "--resume", "[/x]\x1b[2J.json").stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-16"])
def test_redirected_output_loses_no_character(tmp_path, encoding):
    runner = CliRunner(charset=encoding, env={"DOZEN_CACHE_DIR": str(tmp_path / "é山")})
    result = runner.invoke(main, ["cache"], catch_exceptions=False)
    assert result.stdout_bytes.decode().rstrip().endswith("é山")
    assert "山.txt" in runner.invoke(main, ["solve", "山.txt"]).stderr_bytes.decode()


def test_a_table_is_aligned_and_its_cells_stay_text(capsys):
    say_table([["name", "n", "x" * 200], ["[red]山", 100, "\x1b"], ["short"]])
    assert capsys.readouterr().out.splitlines() == [
        "name       n  " + "x" * 200,
        "[red]山  100  " + " " * 199 + "?",
        "short",
    ]


def test_csv_cells_are_no_formulas(capsys):
    say_csv(["=1+1", " @a", -1, None, "a,b"])
    assert capsys.readouterr().out == "'=1+1,' @a,-1,,\"a,b\"\n"
