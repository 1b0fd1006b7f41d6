import io

import pytest

from solver_common.text import decode_stream, read_text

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


def decode(data, error=ValueError):
    return read_text(io.BytesIO(data), error)


@pytest.mark.parametrize("text", WESTERN, ids=lambda text: ascii(text[:10]))
@pytest.mark.parametrize("encoding", UNICODE)
def test_western_text_with_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["hen", "\u72fc, \u7f8a \u2192", "\U0001f43a ->"])
@pytest.mark.parametrize("encoding", [name for name in UNICODE if name != "utf-8-sig"])
def test_a_byte_order_mark_is_obeyed_and_dropped(text, encoding):
    data = f"\ufeff{text}".encode(encoding)
    assert decode(data) == text
    assert decode_stream(io.BytesIO(data)).read() == text


@pytest.mark.parametrize("last", ["Zoë ->".encode("cp1252"), "hen →".encode()[:-1]])
def test_a_file_that_is_not_unicode_is_refused_with_the_way_to_save_it(last):
    with pytest.raises(KeyError, match="line 2 is not Unicode text; save the file as UTF-8"):
        decode("fox →\n".encode() + last, KeyError)


def test_a_cut_character_spoils_its_own_line_only():
    data = "fox →\nhen →".encode()[:-1]
    assert list(decode_stream(io.BytesIO(data))) == ["fox →\n", "hen \ufffd"]


def test_a_stream_marks_a_bad_byte_and_goes_on():
    assert list(decode_stream(io.BytesIO(b"Zo\xeb\r\nMax\r"))) == ["Zo\ufffd\n", "Max\n"]


def test_a_whole_file_has_plain_line_ends_and_a_limit():
    assert (
        read_text(io.BytesIO("A\u00d72\rB\r\n\x1a".encode("utf-16")), KeyError) == "A\u00d72\nB\n"
    )
    with pytest.raises(KeyError, match="not text"):
        read_text(io.BytesIO(b"PK\3\4\0\0"), KeyError)
    with pytest.raises(KeyError, match="limit of 1 MB"):
        read_text(io.BytesIO(b" " * (2**20 + 1)), KeyError, 2**20)
