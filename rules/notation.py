"""Paths as text: the digits of the notation, and every way that a player may type them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from rules.errors import Misspelling, UnreadablePath
from rules.pitch import Direction

# Over twice the digits and spaces of the longest series on the largest pitch.
MAX_TEXT = 20_000

_DIGITS = {str(direction.value): direction for direction in Direction}
_COMPASS = {direction.name.lower(): direction for direction in Direction}
_ARROWS = dict(zip("↑↗→↘↓↙←↖⬆⬈➡⬊⬇⬋⬅⬉", [*Direction, *Direction], strict=True))
_WORDS = {
    word: direction
    for direction, words in {
        Direction.N: "up north góra gora",
        Direction.E: "right east prawo",
        Direction.S: "down south dół dol",
        Direction.W: "left west lewo",
    }.items()
    for word in words.split()
}
_BY_OFFSET = {(direction.dx, direction.dy): direction for direction in Direction}
_DIAGONALS = {
    vertical + horizontal: _BY_OFFSET[across.dx, along.dy]
    for vertical, along in _WORDS.items()
    for horizontal, across in _WORDS.items()
    if along.dy and across.dx
}
# Discord leaves emoji codes as typed in text boxes.
_EMOJI_CODE = re.compile(r":arrow_(?:(upper|lower)_)?(up|down|left|right):")
_TOKEN = re.compile(r"[^\W\d_]+(?:[-_][^\W\d_]+)*|\S")
_SEPARATORS = frozenset(",;.:/\\|>+-_()[]'\"`\u2013\u2014\ufe0e\ufe0f\u20e3\u200b\ufeff")


def format_path(steps: Iterable[Direction]) -> str:
    """Steps as digits: `0` is north, and on clockwise."""
    return "".join(["01234567"[step] for step in steps])


def parse_path(text: str) -> tuple[Direction, ...]:
    """Read digits, compass points, words or arrows. Raises `UnreadablePath`."""
    steps = read_steps(text)
    if not steps:
        raise UnreadablePath(Misspelling.EMPTY)
    return steps


def read_steps(text: str) -> tuple[Direction, ...]:
    """As `parse_path`, but blank text is no steps."""
    if len(text) > MAX_TEXT:
        raise UnreadablePath(Misspelling.TOO_LONG)
    if not text.strip("01234567"):
        return tuple([_DIGITS[digit] for digit in text])
    text = _EMOJI_CODE.sub(_spell_emoji, unicodedata.normalize("NFKC", text).lower())
    return tuple(step for token in _TOKEN.findall(text) for step in _read_token(token))


def _spell_emoji(code: re.Match[str]) -> str:
    vertical = {"upper": "up", "lower": "down", None: ""}[code[1]]
    return f" {vertical}{code[2]} "


def _read_token(token: str) -> list[Direction]:
    if token in _SEPARATORS:
        return []
    if token in ("8", "9"):
        raise UnreadablePath(Misspelling.NUMBER_PAD, token)
    parts = re.split("[-_]", token)
    if len(parts) == 2 and "".join(parts) in _DIAGONALS:
        return [_DIAGONALS["".join(parts)]]
    # A hyphen both joins `up-right` and separates steps, so `up-up-right` has two readings.
    if any(a + b in _DIAGONALS or b + a in _DIAGONALS for a, b in pairwise(parts)):
        raise UnreadablePath(Misspelling.AMBIGUOUS, token)
    return [step for part in parts for step in _read_word(part)]


def _read_word(word: str) -> list[Direction]:
    for spellings in (_DIGITS, _ARROWS, _COMPASS, _WORDS, _DIAGONALS):
        if word in spellings:
            return [spellings[word]]
    if word.strip("nesw"):
        raise UnreadablePath(Misspelling.UNKNOWN, word)
    if re.search("[ns][ew]", word):
        raise UnreadablePath(Misspelling.AMBIGUOUS, word)
    return [_COMPASS[letter] for letter in word]
