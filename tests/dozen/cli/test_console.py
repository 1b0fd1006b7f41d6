import json

import pytest
from click.testing import CliRunner
from support import run

from dozen_solver.cli import main
from dozen_solver.cli.console import json_list, styled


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


def test_a_character_that_the_encoding_lacks_is_replaced(tmp_path):
    runner = CliRunner(charset="cp1252", env={"DOZEN_CACHE_DIR": str(tmp_path / "é山")})
    result = runner.invoke(main, ["cache"], catch_exceptions=False)
    assert (result.exit_code, result.stdout[-3:]) == (0, "é?\n")
