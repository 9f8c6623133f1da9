"""Every registered control, with ids that no message of ours carries."""

import itertools
import random
from enum import StrEnum

import pytest

from bot import features
from bot.chat import ids
from bot.chat.feature import features_in
from rules import Direction
from tests.support import simulated
from tests.support.club import private_text, text

ACTIONS = {
    action.name: action.kinds
    for feature in features_in(features)
    for action in feature.actions
    if action.name != "find"  # It makes a challenge of the clicker's own.
}
OTHERS_DATA = ("matches", "seats", "challenges", "results", "standings")


def plausible(kind, numbers):
    if issubclass(kind, int):
        return numbers
    if issubclass(kind, StrEnum):
        return list(kind)[:2]
    return [ids.pack_steps([Direction.N]) if kind is ids.PackedSteps else "0"]


def plausible_ids(numbers):
    for name, kinds in ACTIONS.items():
        values = [plausible(kind, numbers) for kind in kinds]
        for arguments in itertools.islice(itertools.product(*values), 9):
            yield ids.custom_id(name, *arguments)


async def forge_all(club, user, message, numbers):
    """Many at a time, since settling after each would take most of a minute."""
    forged, seen = plausible_ids(numbers), club.snapshot(message)
    while some := list(itertools.islice(forged, 25)):
        clicks = [simulated.emit_click(club.env, user, seen, custom_id) for custom_id in some]
        await club.env.settle()
        assert all(click.acknowledged for click in clicks)


async def busy_server(club):
    await club.win()
    board = await club.start(rated=False, pace="slow")
    await club.play(board, "0 0")
    await club.slash(club.ann, "challenge", opponent=club.bob)
    await club.env.advance_time(31)
    return board, [club.sql(f"SELECT * FROM {table}") for table in OTHERS_DATA]


async def test_an_onlooker_changes_nothing_with_any_id(club):
    board, before = await busy_server(club)
    shown = [text(message) for message in club.public()]
    await forge_all(club, club.cat, board, [2, 3, 1, 2**63 - 1])
    assert [club.sql(f"SELECT * FROM {table}") for table in OTHERS_DATA] == before
    assert [text(message) for message in club.public()][: len(shown)] == shown


async def test_a_player_reaches_no_running_match_from_another_server(club):
    _, before = await busy_server(club)
    other = club.env.create_guild("Elsewhere")
    ann = other.add_member(club.ann.user)
    message = (await club.slash(ann, "leaderboard", other.create_text_channel("general"))).response
    await forge_all(club, ann, message, [2, 3, 0])
    assert [club.sql(f"SELECT * FROM {table}") for table in OTHERS_DATA] == before
    assert "Leaderboard" in text(message)


@pytest.mark.parametrize(
    "custom_id", ["", "nope", "step", "step:1:0", "step:1:0:8", "step:1:0:-1", "step:²:0:0"]
)
async def test_a_malformed_id_gets_a_private_reason(club, custom_id):
    board = await club.start()
    assert "out of date" in private_text(await club.forge(club.ann, board, custom_id))


async def test_an_illegal_step_is_refused_even_if_its_button_is_forged(club):
    board = await club.start()
    await club.play(board, "0")
    assert "already drawn" in private_text(await club.forge(club.bob, board, "step:1:1:4"))


async def test_a_step_forged_on_another_board_leaves_that_board_alone(club):
    own, other = await club.start(), await club.start(club.cat, club.boss)
    shown = text(other)
    await club.forge(club.ann, other, "step:1:0:0")
    assert text(other) == shown
    assert f"{club.bob.mention} to move" in text(own)


async def test_no_id_rewrites_a_message_that_does_not_carry_it(club):
    """Here the forger may really accept, decline and answer: only the message is wrong."""
    bystander = await club.start(club.cat, club.boss)
    board = await club.start(club.ann, club.boss, rated=False)
    await club.play(board, "0 0 0", club.ann, club.boss)
    await club.press(club.ann, board, "Takeback")
    await club.slash(club.ann, "challenge", opponent=club.boss)
    shown = text(bystander)
    forged = ["takeback-answer:2:3:1", "accept:3", "decline:3", "setting:look"]
    forged += [f"standings:{club.boss.id}:0:0", f"forget:{club.boss.id}"]
    for custom_id in forged:
        assert private_text(await club.forge(club.boss, bystander, custom_id, ["paper"]))
        assert text(bystander) == shown


@pytest.mark.parametrize("change", [{"name": "gone"}, {"options": []}])
async def test_a_command_from_an_old_list_gets_a_private_reason(club, change):
    await club.start()
    with simulated.overriding(lambda payload: payload["data"].update(change)):
        result = await club.slash(club.ann, "move", path="n")
    assert "command has changed" in private_text(result)
    assert len(simulated.take_errors(club.env)) == 1
    assert club.sql("SELECT moves FROM matches") == [("",)]


def test_any_id_gives_arguments_or_a_value_error():
    rng = random.Random(1)
    pieces = ["0", "1", "7", "9" * 19, "9" * 90, "-", "²", " ", "٣", "", "x", "\0", "1e3", "+1"]
    read = 0
    for _ in range(20_000):
        parts = [
            "".join(rng.choices(pieces, k=rng.randint(1, 2))) for _ in range(rng.randint(2, 4))
        ]
        try:
            number, flag, direction = ids.read_arguments(parts, [int, bool, Direction])
        except ValueError:
            continue
        read += 1
        assert 0 <= number < 2**63
        assert [number, flag, direction] == [int(part) for part in parts]
    assert read > 0
