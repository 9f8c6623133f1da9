"""Tells moves from the titles, chat and markup that people paste around them."""

import re

from rules.records.headers import DASHES
from rules.records.tags import QUOTES

_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys(QUOTES + "`,;|>\\\0\x1a", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0f\u20e3", "")
    | {chr(ord("０") + digit): str(digit) for digit in range(10)}
    | {"…": "...", "．": ".", "／": "/", "½": "1/2"}
)
_MARKUP = re.compile(r"(?:```|~~~)[A-Za-z]*+|\*\*++|__++|\{[^{}]*+\}|^\s*+[-*•]\s(?=\s*+[0-9])")
_NEEDS_NO_CLEANING = re.compile(r"[0-9A-Za-z .]*+(?:(?<=[01])-[01])?")
_YEAR, _DAY = "(?:19|20)[0-9]{2}", "[0-9]{1,2}"
_DATE_OR_TIME = re.compile(
    rf"(?<![\w.])(?:{_YEAR}([-./]){_DAY}\1{_DAY}|{_DAY}([-./]){_DAY}\2{_YEAR}"
    rf"|{_DAY}(?::[0-9]{{2}}){{1,2}})(?![0-9])"
)
_NOT_TURNS = re.compile(
    rf"""( https?://\S++ | 1/2\s*+-\s*+1/2 | (?<![\w/]) (?:
        (?: {_YEAR}/{_DAY}(?:/{_DAY})? | {_DAY}/{_DAY}/{_YEAR}
            | [0-9]{{2}}/{_DAY}/[0-9]{{2}} | [0-9]/[0-9]{{2}}/[0-9]{{2}} ) (?![\w/])
        | [0-9]++/[0-9]++ (?=\s++[^\W\d_])
        | ^ (?: [0-9]{{2,}}+/[0-9]++ | [0-9]/[0-9]{{2,}}+ ) $
    ))""",
    re.VERBOSE,
)
_ONLY_MOVES = re.compile(r"[\s.()]*+[0-9][0-9\s.()]*+")
_FIRST_MOVE = re.compile(r"(?<![\w.])1\s*+[.)]++\s*+[0-9][0-9\s.)]*+")
_NUMBERED_TURN = re.compile(r"(?<![\w.])[0-9]++\s*+[.)]++\s*+[0-9]")
_NUMERAL = re.compile(r"[0-9][0-9.)]*")
_REMARK = re.compile(r"\s++(?:[^\W\d_]{2,}+[^\w\s]*+\s++[^\W\d_]|[^\w\s.)])[^0-9]*+")
_LAST_DIGIT = re.compile(r".*[0-9]\S*+", re.DOTALL)
# Enough of a line to judge it by.
_SAMPLE = 400


def strip_markup(line: str) -> str:
    """The line without fences, quote marks, `{comments}` and typographic characters.

    Slashes become spaces, but not in a link, a date, a draw or a title such as `1/8 final`.
    """
    if _NEEDS_NO_CLEANING.fullmatch(line):
        return line.strip()
    line = _MARKUP.sub(" ", _MARKUP.sub(" ", line).translate(_PLAIN))
    if "/" in line:
        parts = _NOT_TURNS.split(line)
        parts[::2] = [part.replace("/", " ") for part in parts[::2]]
        line = "".join(parts)
    return line.strip()


def strip_remark(moves: str) -> str:
    """Moves without a closing remark. One word alone stays, since it may be a mistyped turn."""
    found = _LAST_DIGIT.match(moves)
    return found[0] if found and _REMARK.fullmatch(moves, found.end()) else moves


def find_moves(text: str, *, under_way: bool) -> str:
    """The part of a line that is meant as moves, typing errors and all; empty for prose.

    While a game is `under_way`, a doubtful line counts as moves: skipping it would lose turns.
    """
    if _ONLY_MOVES.fullmatch(text) and not _DATE_OR_TIME.fullmatch(text.strip()):
        return text
    text = _DATE_OR_TIME.sub("date", text).strip()
    sample = text[:_SAMPLE]
    words = sample.split()
    if not words:
        return ""
    if _NUMBERED_TURN.match(text) or (under_way and _NUMERAL.fullmatch(words[0])):
        return text
    for first in _FIRST_MOVE.finditer(text):
        several_turns = len(first[0][:_SAMPLE].split()) > 3
        if several_turns or first.end() == len(text):
            # After other numbered turns this `1.` is a slip, not the end of a title.
            return text if _NUMBERED_TURN.search(text, 0, first.start()) else text[first.start() :]
    title, _, tail = text.rpartition(":")
    if title and _ONLY_MOVES.fullmatch(strip_remark(tail)) and len(tail[:_SAMPLE].split()) > 1:
        return text if under_way and _NUMERAL.search(title) else tail
    if under_way and sum(map(str.isdigit, sample)) >= max(1, sum(map(str.isalpha, sample))):
        return text
    numerals = sum(bool(_NUMERAL.fullmatch(word)) for word in words)
    mostly_numerals = numerals > max(2, 2 * (len(words) - numerals))
    return text if mostly_numerals or len(_NUMBERED_TURN.findall(sample)) > 1 else ""
