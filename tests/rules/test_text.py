import pytest

from rules.records import BrokenRecord, Flaw, read_records, scan_records
from rules.text import decode_text

TEXT = "NAME=Zażółć gęślą\nTOKEN=abc\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_any_line_end(encoding, mark, end):
    assert decode_text((mark + TEXT.replace("\n", end)).encode(encoding)) == TEXT
    assert decode_text((mark + "2").encode(encoding)) == "2"


def test_windows_1250():
    assert decode_text(TEXT.encode("cp1250")) == TEXT


@pytest.mark.parametrize("text", ["", "0/0/0/0/17", "2,0,53,4", "⬆️ ⬆️ ↗️", '[White "Ł"] 2 0'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_text_that_is_no_prose(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_bytes_that_are_no_text_are_named_as_the_cause():
    with pytest.raises(BrokenRecord, match="save it again as UTF-8"):
        list(read_records(b"2 0\x81 "))
    assert [broken.flaw for broken in scan_records(b"2 0\x81 ")] == [Flaw.NOT_TEXT]
