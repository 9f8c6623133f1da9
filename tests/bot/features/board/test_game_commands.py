"""`paper-soccer check`, `render` and `read`, run as a script would run them."""

import json
import subprocess
import sys
from collections import defaultdict

import pytest
from PIL import Image

from rules import Match
from rules.records import MAX_RECORD_BYTES, write_match


def run(*arguments, stdin=b""):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True)


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def complaint(result):
    """The one line that bad input gets."""
    assert result.returncode != 0
    (line,) = result.stderr.decode().splitlines()
    return line


def test_check_judges_each_line():
    result = run("check", stdin=b"\n0\r\n0 0 0 0 17\n000000\n0 1 1 1 1\n0 4\n")
    assert result.returncode == 0
    assert printed(result) == [
        {"status": "playing", "to_move": "first", "legal": "01234567"},
        {"status": "playing", "to_move": "second", "legal": "0123567"},
        {"status": "over", "winner": "first", "reason": "goal"},
        {"status": "over", "winner": "first", "reason": "own-goal"},
        {"status": "over", "winner": "second", "reason": "trapped"},
        {"status": "illegal", "step": 2},
    ]


def test_check_agrees_with_every_reference_position(shared_data):
    by_rules = defaultdict(list)
    for line in (shared_data / "positions.jsonl").read_text().splitlines():
        case = json.loads(line)
        by_rules[case["pitch"], case["goal"], case["crossing"]].append(case)
    for (pitch, goal, crossing), cases in by_rules.items():
        flags = ["--pitch", pitch, "--goal", goal, *([] if crossing else ["--no-crossing"])]
        games = "".join(case["moves"] + "\n" for case in cases)
        assert printed(run("check", *flags, stdin=games.encode())) == [c["verdict"] for c in cases]
    assert sum(map(len, by_rules.values())) == 1500


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["check"], b"0\n0 9\n", "line 2"),
        (["check"], b"\xff\n", "line 1"),
        (["check", "--pitch", "7x9"], b"", "even"),
        (["check", "--pitch", "big"], b"", "8x10"),
        (["check", "--goal", "3"], b"", "goal"),
        (["render", "0 4", "-o", "a.png"], b"", "step 2"),
        (["render", "0", "-o", "a.jpg"], b"", ".png"),
        (["render", "0", "-o", "missing/a.png"], b"", "missing/a.png"),
        (["render", "0"], b"", "-o"),
        (["read", "absent.txt"], b"", "absent.txt"),
        (["read", "-"], b"", "no game"),
        (["read", "-"], b"1. 0 4\n", "turn 2"),
        (["dribble"], b"", "dribble"),
    ],
)
def test_bad_input_gets_one_line_naming_the_cause(arguments, stdin, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in complaint(run(*arguments, stdin=stdin))
    assert list(tmp_path.iterdir()) == []


def test_render_draws_a_position_and_a_game(tmp_path):
    for name, flags in (("a.png", []), ("b.PNG", ["--pitch", "6x16"]), ("c.gif", [])):
        assert run("render", "0 1 43", "-o", tmp_path / name, *flags).returncode == 0
    with Image.open(tmp_path / "a.png") as standard, Image.open(tmp_path / "b.PNG") as long:
        assert standard.format == long.format == "PNG"
        assert long.height / long.width > standard.height / standard.width
    with Image.open(tmp_path / "c.gif") as gif:
        assert gif.format == "GIF"
        assert gif.n_frames > 3


def test_read_lists_the_good_games_and_names_the_broken_one(tmp_path):
    good = write_match(Match.from_notation("0 0 0 0 17"))
    (tmp_path / "games.txt").write_text("\n".join([good, good.replace("17", "15"), good]))
    result = run("read", tmp_path / "games.txt")
    assert [(game["moves"], game["winner"]) for game in printed(result)] == [
        ("0 0 0 0 17", "first")
    ] * 2
    assert "game 2" in complaint(result).lower()


def test_read_refuses_a_file_past_the_limit():
    assert "32 M" in complaint(run("read", "-", stdin=b"0" * (MAX_RECORD_BYTES + 1)))


def test_read_takes_kurniks_own_file(shared_data):
    result = run("read", shared_data / "kurnik-records.txt")
    assert (len(printed(result)), result.returncode) == (40, 0)
