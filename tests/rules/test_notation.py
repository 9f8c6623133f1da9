import random

import pytest

from rules import Misspelling, UnreadablePath, format_path, parse_path


@pytest.mark.parametrize(
    "text",
    [
        "012",
        " 0 1\t2\n",
        "0-1-2",
        "0 -> 1 -> 2",
        "n ne e",
        "N, NE, E",
        "n-ne-e",
        "n;ne/e.",
        "up up-right right",
        "UP, upright, Right",
        "north north-east east",
        "góra góra-prawo prawo",
        "↑↗→",
        "⬆️ ↗️ ➡️",
        "⬆️↗️➡️",
        ":arrow_up: :arrow_upper_right::arrow_right:",
        "0️⃣1️⃣2️⃣",
        "`n 1 →`",
    ],
)
def test_every_spelling(text):
    assert format_path(parse_path(text)) == "012"


@pytest.mark.parametrize(
    ("text", "digits"),
    [("ne", "1"), ("n e", "02"), ("up right", "02"), ("nn", "00"), ("down-left ↖️ ⬅️ SE", "5763")],
)
def test_where_one_step_ends(text, digits):
    assert format_path(parse_path(text)) == digits


@pytest.mark.parametrize(
    ("text", "misspelling", "token"),
    [
        ("nne", Misspelling.AMBIGUOUS, "nne"),
        ("up-up-right", Misspelling.AMBIGUOUS, "up-up-right"),
        ("0 8", Misspelling.NUMBER_PAD, "8"),
        ("19", Misspelling.NUMBER_PAD, "9"),
        ("n forward", Misspelling.UNKNOWN, "forward"),
        (" , ", Misspelling.EMPTY, ""),
        ("0" * 50_000, Misspelling.TOO_LONG, ""),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_text_names_its_cause(text, misspelling, token):
    with pytest.raises(UnreadablePath) as caught:
        parse_path(text)
    assert (caught.value.misspelling, caught.value.token) == (misspelling, token)


def test_any_text_gives_a_path_or_a_clear_error():
    rng = random.Random(1)
    pieces = [*"0123456789nesw -_,:↑↗\ufe0f\0²٣İß½", "up", "left", ":arrow_", "upper_", "\ud800"]
    read = refused = 0
    for _ in range(20_000):
        text = "".join(rng.choices(pieces, k=rng.randrange(8)))
        try:
            steps = parse_path(text)
        except UnreadablePath as error:
            refused += bool(str(error))
        else:
            read += parse_path(format_path(steps)) == steps
    assert read + refused == 20_000
    assert min(read, refused) > 1000
