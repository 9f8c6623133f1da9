import pytest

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


def test_damage_costs_one_character():
    assert decode_text(b"") == ""
    assert decode_text(b"a\x81b") == "a\ufffdb"
    assert decode_text("ab".encode("utf-16")[:-1]) == "a\ufffd"
