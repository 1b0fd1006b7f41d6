import io
import os
import sys
import time

import pytest
from support import posix

from dozen_solver.cli.keys import keyboard


def test_keys_have_names(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("a\x1b[D\r\n\x7f\x1b[15~é\x04b", newline=""))
    with keyboard() as keys:
        assert list(keys) == ["a", "left", "enter", "backspace", "é"]


@posix
def test_a_pipe_ticks_while_it_is_empty_and_may_split_a_character(monkeypatch):
    reader, writer = os.pipe()
    with open(reader) as stream:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", stream)
        with keyboard() as keys:
            assert next(keys) == ""
            os.write(writer, b"x\xc3")
            assert next(keys) == "x"
            os.write(writer, b"\xa9")
            os.close(writer)
            assert list(keys) == ["é"]


@pytest.mark.slow
def test_no_key_is_lost_while_busy(in_terminal):
    code = """if True:
        import time
        from dozen_solver.cli.keys import keyboard
        with keyboard() as keys:
            print("ready", flush=True)
            got = [time.sleep(0.05) or key for key in keys if key]
        print("got", *got)
    """
    terminal = in_terminal(code, command=[sys.executable, "-c"])
    terminal.expect("ready")
    for key in b"xzxzxz\x04":
        terminal.type(bytes([key]))
        time.sleep(0.01)
    terminal.expect("got x z x z x z")
    assert terminal.output().count("z") == 3  # none was echoed
    assert terminal.finish() == 0
