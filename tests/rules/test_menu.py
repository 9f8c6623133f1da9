import csv
import random
from dataclasses import replace

import pytest

from rules import Direction, Effect, Game, Pitch, Position, format_path
from rules.menu import turn_menu

PITCHES = [
    Pitch(),
    Pitch(6, 6),
    Pitch(6, 8, goal=4),
    Pitch(crossing=False),
    Pitch(6, 6, goal=4, crossing=False),
    Pitch(12, 16),
]


def after(moves):
    return Game.from_notation(moves).position


def digits(position, **options):
    return [format_path(entry.path) for entry in turn_menu(position, **options)]


def longer_entries(position):
    return [entry for entry in turn_menu(position) if len(entry.path) > 1]


@pytest.fixture(scope="module", params=PITCHES, ids=str)
def positions(request):
    """Random games that end only when they must, each kicked off on the lines of the last."""
    rng, found = random.Random(1), [Position.kick_off(request.param)]
    while len(found) < 400:
        last = found[-1]
        onward = [each for each in map(last.step, last.legal_steps) if not each.outcome]
        if onward:
            found.append(rng.choice(onward))
        else:
            found.append(rng.choice([last.restart(last.to_move), found[0]]))
    return found


def test_the_kick_off_offers_the_eight_steps():
    assert digits(Position.kick_off()) == list("01234567")


def test_a_bounce_is_followed_by_its_continuations():
    assert " ".join(digits(after("2 0"))) == "0 1 2 3 5 50 53 54 55 56 57 6 7"


def test_entries_are_legal_stay_in_the_turn_and_say_where_they_land(positions):
    for position in positions:
        for path, end, bounces in turn_menu(position):
            game = Game(position).play_turn(path)
            assert (end, bounces) == (game.position.ball, game.mid_turn)
            assert all(type(step) is Direction for step in path)
            assert len(path) == 1 or not game.outcome


@pytest.mark.parametrize("limit", [8, 25, 60])
def test_every_step_is_offered_in_order_once_and_within_the_limit(positions, limit):
    sizes = set()
    for position in positions:
        paths = digits(position, limit=limit)
        assert paths == sorted(set(paths))
        assert "".join(p for p in paths if len(p) == 1) == format_path(position.legal_steps)
        sizes.add(len(paths))
    assert max(sizes) == limit


def test_the_menu_is_the_same_whoever_is_to_move(positions):
    for position in positions:
        other = replace(position, to_move=position.to_move.opponent)
        assert turn_menu(other) == turn_menu(position)


def test_closing_the_goals_changes_no_longer_entry(positions):
    pitch, goals_behind_entries = positions[0].pitch, 0
    grid = pitch._grid
    for position in positions:
        # A line from an untouched point of the goal mouth would make that point bounce.
        shots = sum(
            way.line
            for point, exits in grid.exits.items()
            if point in grid.outline or grid.touching[point] & position._drawn
            for way in exits.values()
            if not pitch.in_field(way.target)
        )
        closed = replace(position, _drawn=position._drawn | shots)
        entries = longer_entries(position)
        # A shot from the ball itself is a single step, and takes a place.
        if closed.legal_steps == position.legal_steps:
            assert longer_entries(closed) == entries
            goals_behind_entries += sum(
                position.play(entry.path).legal_steps != closed.play(entry.path).legal_steps
                for entry in entries
            )
    assert goals_behind_entries


def test_a_goal_is_a_pick_of_its_own():
    position = after("0 0 0 0")
    assert "1" in digits(position)
    assert "17" not in digits(position)
    post = position.step(Direction.NE)
    assert post.effect(Direction.NW) is Effect.SCORES
    assert ((Direction.NW,), (4, -1), False) in turn_menu(post)


def test_a_long_corridor_is_cut_at_twenty_steps():
    pitch = Pitch(12, 16)
    start = Position.kick_off(pitch)
    corridor, ball, free = [0] * 7 + [2] + [4] * 14 + [2, 2], start.ball, 0
    for step in map(Direction, corridor):
        free |= pitch._grid.exits[ball][step].line
        ball = ball.towards(step)
    position = replace(start, _drawn=(1 << len(pitch._grid.lines)) - 1 - free)
    assert digits(position) == ["0", format_path(corridor[:20])]


def test_a_finished_game_has_no_menu():
    assert turn_menu(after("0 0 0 0 17")) == []


def test_a_limit_with_no_room_for_the_steps_is_refused():
    with pytest.raises(ValueError, match="room for 8 single steps, not 7"):
        turn_menu(Position.kick_off(), limit=7)


def test_real_games_take_at_most_thirty_picks_a_player(shared_data):
    with (shared_data / "kurnik-games.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[::40]
    picks = 0
    for row in rows:
        position = Position.kick_off()
        for turn in row["moves"].split():
            steps = tuple(map(int, turn))
            while steps:
                paths = [entry.path for entry in turn_menu(position)]
                path = max((path for path in paths if steps[: len(path)] == path), key=len)
                position, steps, picks = position.play(path), steps[len(path) :], picks + 1
    assert picks / (2 * len(rows)) <= 30
