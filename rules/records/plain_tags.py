"""Headers typed without brackets, such as `Pitch: 10x14`, and how they differ from chat."""

import re
from collections.abc import Callable, Iterator

from rules.records.prose import find_moves, strip_markup
from rules.records.tags import ANY_NAME, QUOTES, SENTENCE, spell

_RULE_VALUES = {
    "Pitch": r"[0-9]++\s*+[x×]\s*+[0-9]++",
    "Width": "[0-9]++",
    "Goal": "[0-9]++",
    "Crossing": "yes|no|true|false|on|off|[01]",
    "Series": r"single|best[\s_-]*+of[\s_-]*+[0-9]++(?:[\s_-]*+keep[\s_-]*+lines)?",
    "KickOff": "white|black|first|second",
    "KeptLines": "[0-9a-f]++",
    "Termination": r"resign(?:ation|ed)?|time(?:[\s_-]*+(?:out|forfeit))?|(?:own[\s_-]*+)?goal"
    "|trapped|normal",
    "Result": r"0\s*+[-:]\s*+1|1\s*+[-:]\s*+0|1/2\s*+-\s*+1/2|\*",
}
# A value may be followed by moves or a bracketed remark, but not by more words.
_VALUES = {
    name: re.compile(rf"(?:{value})(?=\.?$|\s++[0-9(])", re.IGNORECASE)
    for name, value in _RULE_VALUES.items()
}
_DECORATION = rf"[\s*_`>•{QUOTES}\ufeff\u200b]*+"
_LEADING_NAME = re.compile(
    rf"{_DECORATION}(?:-\s{_DECORATION})?(?P<name>{ANY_NAME})(?![^\W\d_])"
    rf"{_DECORATION}(?P<colon>[:=])?",
    re.IGNORECASE,
)
_LATER_NAME = re.compile(rf"\b(?P<name>{ANY_NAME}){_DECORATION}(?P<colon>[:=])", re.IGNORECASE)
_FIRST_TURN = re.compile(r"(?<!\S)1\s*+[.)]++\s*+[0-7]++(?![\w.])")
_BARE_TURN = re.compile(r"\s++[0-9]++(?![.)])")
_CLOSING_MARKS = f" \t\xa0*`,;|{QUOTES}"


def split_line(line: str, spend: Callable[[], None]) -> Iterator[tuple[str, str]]:
    """The line's headers as name and value, in order. Any other text has an empty name.

    `spend` is called before each costly look at a name inside the line.
    """
    header, done = _LEADING_NAME.match(line), 0
    if header or ":" in line or "=" in line:
        names = _LATER_NAME.finditer(line, header.end() if header else 0)
        for following in names:
            spend()
            if _is_header(following, line):
                yield from _read_part(line, done, following.start(), header)
                header, done = following, following.start()
    yield from _read_part(line, done, len(line), header)


def _is_header(found: re.Match[str], line: str) -> bool:
    """Inside a line, `goal: wow` is chat. Only a fitting value makes a rule's name a header."""
    value = _VALUES.get(spell(found["name"]))
    if not value:
        return True
    text = line[found.end() : found.end() + 400]
    if following := _LATER_NAME.search(text):
        text = text[: following.start()]
    text = strip_markup(text)
    fitting = value.match(text)
    # In `my goal: 0 0 0 0 17` the number is the first turn.
    return bool(fitting and not (fitting[0].isdigit() and _BARE_TURN.match(text, fitting.end())))


def _read_part(
    line: str, start: int, end: int, header: re.Match[str] | None
) -> Iterator[tuple[str, str]]:
    if header:
        name, text = spell(header["name"]), line[header.end() : end]
        # Without a colon or quotes, the line may be a sentence that starts with the same word.
        marked = bool(header["colon"]) or header[0][-1] in QUOTES
        read = _rule_value if name in _VALUES else _description
        value, rest = read(name, text, marked)
        if value:
            yield name, value
            if rest:
                yield "", rest
            return
    if start < end:
        yield "", line[start:end]


def _rule_value(name: str, text: str, marked: bool) -> tuple[str, str]:
    """The value and the text after it. A marked header keeps a bad value, to be refused."""
    text = strip_markup(text)
    if _FIRST_TURN.match(text):
        return "", ""
    if found := _VALUES[name].match(text):
        rest = text[found.end() :].lstrip(".")
        return (found[0], rest) if marked or not rest or not found[0].isdigit() else ("", "")
    return _before_moves(text) if marked else ("", "")


def _description(name: str, text: str, marked: bool) -> tuple[str, str]:
    value, rest = _before_moves(text)
    value = value.removeprefix("__ ").strip(_CLOSING_MARKS)
    is_title = value.partition(" ")[0].endswith(":")
    if not marked and (is_title or SENTENCE.match(value) or _VALUES["Result"].match(value)):
        return "", ""
    # In `White: 2 0 53 4` the name only introduces the moves. A date may be three numbers.
    moves = find_moves(strip_markup(value), under_way=False)
    if len(moves.split(maxsplit=3)) > (3 if name == "Date" else 1):
        return "", ""
    return value, rest


def _before_moves(text: str) -> tuple[str, str]:
    moves = _FIRST_TURN.search(text)
    return (text[: moves.start()].strip(), text[moves.start() :]) if moves else (text, "")
