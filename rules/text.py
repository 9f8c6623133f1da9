"""Text as editors save it: any usual encoding and any line ends."""

import codecs
import re

__all__ = ["decode_text"]

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_END = re.compile(r"\r\r?\n|[\r\x85\u2028\u2029]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or else Windows-1250, ending every line with a line feed.

    It never fails: a damaged character becomes U+FFFD.
    """
    encoding = _marked_encoding(data) or _wide_encoding(data[:4096])
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1250", errors="replace")
    return unify_line_ends(text.lstrip("\ufeff"))


def unify_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)


def _wide_encoding(sample: bytes) -> str | None:
    """Without a mark, UTF-16 and UTF-32 show in where their zero bytes fall."""
    zeros = [sample[lane::4].count(0) for lane in range(4)]
    quarter = len(sample) // 4
    if zeros[3] >= quarter > zeros[0] and zeros[2] > quarter / 2:
        return "utf-32-le"
    if zeros[0] >= quarter > zeros[3] and zeros[1] > quarter / 2:
        return "utf-32-be"
    lean = zeros[1] + zeros[3] - zeros[0] - zeros[2]
    if abs(lean) > len(sample) / 8:
        return "utf-16-le" if lean > 0 else "utf-16-be"
    return None
