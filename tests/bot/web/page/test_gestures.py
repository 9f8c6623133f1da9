"""What a trace of a finger is read as. Spots are in squares from the ball.

`!` sends the turn, and in brackets is the reason that the player is given for falling short.
"""

from pathlib import Path

import pytest

pytest.importorskip("deno", reason="deno has no build for this machine")
from tests.support import deno

# The ball is on F6. E6, E7 and F7 bounce, and F6-F7, F7-E7 and E7-E6 are drawn.
HOOK = "0 2 4"
# The ball is on E5. E6 and F6 bounce, E6-F6 is free, and so is the diagonal to F6.
CORNER = "0 2 4 4 6"
BALL = (0, 0)


def trace(game, *spots, drawn="", rest=0, both_sides=False, crossing=True):
    rules = {"bothSides": both_sides, "crossing": crossing}
    return {"game": game, "drawn": drawn, "spots": spots, "rest": rest, **rules}


CASES = {
    "a tap": (trace("", (0.3, -1.4)), "0!"),
    "a tap on a bounce": (trace(HOOK, (-1, 0)), "6"),
    "a tap far away": (trace("", (3, 3)), "(far)"),
    "a tap along a drawn line": (trace(HOOK, (0, -1)), "(line)"),
    "a tap along the outline": (trace("2 2 2 2", (0, -1)), "(wall)"),
    "a tap across a diagonal": (trace("1 4", (-1, -1), crossing=False), "(crossing)"),
    "a clumsy grip on the ball": (trace("", (0, -0.55), (0, -0.57)), ""),
    "a tap on the last point undoes": (trace(HOOK, BALL, drawn="6"), ""),
    "a tap on an earlier point goes back to it": (trace(CORNER, (0, -1), drawn="01"), "0"),
    "a tap aims a held turn elsewhere": (trace("", (1, 0), drawn="0"), "2!"),
    "a whole turn": (trace(HOOK, BALL, (-1, 0), (0, -1), (1, -1)), "612!"),
    "a flick with no event in between": (trace(CORNER, BALL, (2, -2)), "11!"),
    "lifting on a bounce": (trace(HOOK, BALL, (-1, 0), (0, -1)), "61"),
    "going on from a bounce": (trace(HOOK, (0, -1), (1, -1), drawn="61"), "612!"),
    "dragging back": (trace(HOOK, BALL, (-1, 0), (0, -1), (-1, 0), (-2, 0)), "66!"),
    "dragging all the way back": (trace(HOOK, BALL, (-1, 0), (-2, 0), BALL), ""),
    "a triangle is no undo": (trace(CORNER, BALL, (0, -1), (1, -1), BALL), "025"),
    "a corner": (trace(CORNER, BALL, (0.17, -0.83), (1, -1)), "02"),
    "a sloppy diagonal": (trace(CORNER, BALL, (0.25, -0.75), (1, -1)), "1"),
    "a sloppy diagonal past a fresh point": (trace("", BALL, (0.1, -0.9), (1, -1)), "1!"),
    "a sloppy diagonal back": (trace(CORNER, (1, -1), (0.25, -0.75), BALL, drawn="1"), ""),
    "a sloppy diagonal past the last point": (
        trace(HOOK, BALL, (-1, 0), (-0.25, -0.25), (0, -1)),
        "61",
    ),
    "a little too far": (trace("", BALL, (0, -1.6)), "0!"),
    "running on past the end": (trace(HOOK, BALL, (-1, 0), (-3, 0)), "6(far)"),
    "running on and coming back": (trace("", BALL, (0, -3), (0, -1)), "0!"),
    "running on to another ending": (trace("", BALL, (1, -1), (1, 0)), "(doubt)"),
    "resting on another ending": (trace("", BALL, (1, -1), (1, 0), rest=400), "2!"),
    "running along a drawn line": (trace(HOOK, BALL, (0, -1), (1, -1), (1, 0)), "(doubt)"),
    "a swipe from elsewhere": (trace("", (0, -4), (0, -1)), "(doubt)"),
    "lifting half way": (trace("", BALL, (0, -0.5)), ""),
    "broken off by the browser": (trace(HOOK, BALL, (-1, 0), (-2, 0), rest=None), "6"),
    "a goal": (trace("0 0 0 0 0", BALL, (0, -1)), "0!"),
    "a line for both sides": (trace("", BALL, (0, -2), (2, -2), both_sides=True), "0022"),
}


def test_traces():
    found = deno.run(Path(__file__).with_name("trace.js"), [given for given, _ in CASES.values()])
    assert dict(zip(CASES, found, strict=True)) == {name: case[1] for name, case in CASES.items()}
