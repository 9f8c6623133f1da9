import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.match.resigning import Cost
from bot.web.reader import Malformed, Steps, fields_of, read_fields, read_message
from rules import Direction


def handler(self, visitor, n: int, flag: bool, name: str | None, cost: Cost, line: list[Steps]): ...


FIELDS = fields_of(handler)
GOOD = {"n": 7, "flag": False, "name": "żółw", "cost": "loss", "line": ["07", ""]}
TEXT = st.lists(st.sampled_from('0178٣ a\0\ud800⚽"\\{}[]:,'), max_size=8).map("".join)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(TEXT, SCALARS, max_size=2)


def read(text):
    kind, given = read_message(text)
    return kind, read_fields(given, FIELDS)


def test_a_good_message_is_read_as_annotated():
    line = [(Direction.N, Direction.NW), ()]
    assert read(json.dumps({"type": "x", **GOOD})) == ("x", {**GOOD, "line": line})


@given(TEXT | VALUES.map(json.dumps))
@example("[" * 4096)
@example('{"type":"x","n":' + "9" * 5000 + "}")
@example(json.dumps(GOOD))
@example(json.dumps({"type": "x", "more": 1, **GOOD}))
def test_anything_else_is_malformed(text):
    with pytest.raises(Malformed):
        read(text)


@given(st.sampled_from(sorted(GOOD)), VALUES)
@example("n", True)
@example("n", -1)
@example("n", 2**63)
@example("name", "\ud800")
@example("line", ["0 1"])
@example("line", ["8"])
def test_whatever_is_let_through_has_its_type_and_can_be_stored(name, value):
    with suppress(Malformed):
        _, fields = read(json.dumps({"type": "x", **GOOD, name: value}))
        assert type(fields["n"]) is int and 0 <= fields["n"] < 2**63
        assert type(fields["flag"]) is bool and type(fields["cost"]) is Cost
        assert fields["name"] is None or fields["name"].encode().decode() == fields["name"]
        assert all(type(step) is Direction for steps in fields["line"] for step in steps)


def test_a_request_that_cannot_be_read_fails_at_start_up():
    def handler(self, visitor, share: float): ...

    with pytest.raises(TypeError, match="float"):
        fields_of(handler)
