import io

import pytest

from solver_common.text import decode, decode_stream

UNICODE = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
WESTERN = [
    "",
    "H",
    "é",
    "Zoë ->",
    "José, Renée\n",
    "A\u00d72",
    "say \u201chen\u201d \u2013 5\u20ac",
    "\x1b[32mF+2\x1b[0m",
    "1 2 3\n" * 50_000 + "Zoë",
    '<?xml version="1.0" encoding="koi8-r"?> Zoë',
]


@pytest.mark.parametrize("text", WESTERN, ids=lambda text: ascii(text[:10]))
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_western_text_with_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["hen", "\u72fc, \u7f8a \u2192", "\U0001f43a ->"])
@pytest.mark.parametrize("encoding", [name for name in UNICODE if name != "utf-8-sig"])
def test_a_byte_order_mark_is_obeyed_and_dropped(text, encoding):
    data = f"\ufeff{text}".encode(encoding)
    assert decode(data) == text
    assert decode_stream(io.BytesIO(data)).read() == text


def test_binary_data_keeps_its_zeros_for_the_reader_to_refuse(caplog):
    assert "\0" in decode(bytes(range(255, -1, -1)))
    assert caplog.records == []


def test_a_stream_marks_a_bad_byte_and_goes_on():
    assert list(decode_stream(io.BytesIO(b"Zo\xeb\r\nMax\r"))) == ["Zo\ufffd\n", "Max\n"]
