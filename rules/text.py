"""Text as editors save it: any usual encoding and any line ends."""

import math
import re

__all__ = ["decode_text"]

_ENCODINGS = [
    *("ascii", "utf_8", "cp1250"),
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
]
_LINE_END = re.compile(r"\r\r?\n|[\r\x85\u2028\u2029]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1250, ending every line with a line feed.

    Raises `UnicodeError` if the bytes are valid in none of them.
    """
    from charset_normalizer import from_bytes  # 3 MB, which a bot may never need.

    # Moves and tokens look nothing like prose, so no text is turned down as too messy.
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if best is None:
        raise UnicodeError("it is not text, or is damaged: save it again as UTF-8")
    return unify_line_ends(str(best).lstrip("\ufeff"))


def unify_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)
