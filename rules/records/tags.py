"""The syntax of a header, `[Name "value"]`, and the escapes that keep its value text."""

import re

KURNIK_NAMES = ("Event", "Site", "Date", "Round", "Black", "White", "Result")
RULE_NAMES = ("Pitch", "Width", "Goal", "Crossing", "Series", "KickOff", "KeptLines", "Termination")
OTHER_NAMES = ("Time", "TimeControl", "BlackElo", "WhiteElo")
_KNOWN = {name.lower(): name for name in (*KURNIK_NAMES, *RULE_NAMES, *OTHER_NAMES)}
# A pattern for every known name, also as `Kick off` or `kick_off`. Longer names come first.
ANY_NAME = "|".join(
    re.sub("(?<=[a-z])(?=[A-Z])", "[ _-]?", name)
    for name in sorted(_KNOWN.values(), key=len, reverse=True)
)
_TWO_WORDS = "(?i:kick[ ]off|kept[ ]lines|time[ ]control|(?:white|black)[ ]elo)"
# Far longer than the `KeptLines` of the largest pitch.
MAX_VALUE = 10_000

QUOTES = "\"'“”„‟‘’‚«»″"
_NAME = r"[A-Za-z][A-Za-z0-9_-]*+"
# No value can run past the start of the next header, which keeps a search linear.
TAG = re.compile(
    rf"""\[ \s*+ (?P<name>{_TWO_WORDS}|{_NAME}) \s*+ (?P<colon>[:=])?+ \s*+ (?:
        " (?P<plain> (?:[^"\\\n]++|\\.)*+ ) " \s*+
        | [{QUOTES}] (?P<loose> [^\[\]]*? ) [{QUOTES}] \s*+
        | (?P<bare> [^\s\[\]{QUOTES}] [^\n\[\]"]*+ ) \s*+
    ) \]""",
    re.VERBOSE,
)
# How the words after a header's name start when they are no value, as in `White to move`.
SENTENCE = re.compile(
    r"(?:wins?|won|los[et]s?|resign\w*|to|of|is|was|has|and|vs|plays?|moves?|starts?|scores?)\b"
    r"|(?:\S++\s++){3}|\W",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')


def spell(name: str) -> str:
    """The usual spelling of a known header's name, whatever its letter case."""
    return _KNOWN.get(name.lower().replace("-", "").replace("_", "").replace(" ", ""), name)


def read_tag(found: re.Match[str]) -> tuple[str, str] | None:
    """The name and value in a match of `TAG`, or None for a title such as `[Grand final]`."""
    name = spell(found["name"])
    if found["bare"]:
        value = found["bare"].strip()
        is_sentence = " " in value and not found["colon"] and SENTENCE.match(value)
        return (name, value) if name.lower() in _KNOWN and not is_sentence else None
    value = found["plain"] or found["loose"] or ""
    if "\\" in value and len(value) <= MAX_VALUE:
        value = _ESCAPE.sub(_unescape, value)
    return name, value


def write_tag(name: str, value: str) -> str:
    if not re.fullmatch(_NAME, name):
        raise ValueError(f"{name[:30]!r} is not a header name: use ASCII letters and digits")
    return f'[{name} "{"".join(map(_escape, value))}"]'


def _escape(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    if character.isprintable() and character not in "[]`":
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _unescape(found: re.Match[str]) -> str:
    if len(found[1]) == 1:
        return found[1]
    code = int(found[1][1:], 16)
    # Half a surrogate pair could be neither stored nor sent.
    return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)
