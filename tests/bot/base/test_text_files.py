"""Files as editors save them."""

import pytest

from bot.base.text_files import decode
from rules import Refusal

TEXTS = ["sloop Œil d'Été: 1 cannon\r\nsloop “Wren” – 2 cannon\r\n", "é", "½", "/roll d6", "Tür"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_utf_8_is_never_taken_for_western():
    text = "20 Spearmen of 震旦 [120 pts]\n- Épées\n"
    assert decode(text.encode()) == text


def test_big_endian_utf_16_is_read_by_its_mark():
    assert decode(b"\xfe\xff" + TEXTS[0].encode("utf-16-be")) == TEXTS[0]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_empty_text(data):
    assert decode(data) == ""


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01",
        b"10 \x81\x8d\x90",
        b'<?xml version="1.0" encoding="cp437"?><roster name="T\x81r"/>',
    ],
)
def test_a_picture_or_another_encoding_is_not_text(data):
    with pytest.raises(Refusal, match="not a text file"):
        decode(data)
