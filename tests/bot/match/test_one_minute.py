"""The pace 1+1, which comes and goes with the touch board."""

import pytest

from tests.support.api_limits import walk
from tests.support.club import FIRST_SCORES, buttons, legal, private_text, text
from tests.support.teams import TeamClub
from tests.support.tournaments import READY, dated, now, ready_checks, start

pytestmark = pytest.mark.usefixtures("public_url")


def seconds_left(club, board):
    return int(text(board).partition("<t:")[2].partition(":")[0]) - int(now(club))


def offering(club):
    commands = club.env.backend.commands[None].values()
    return {command["name"] for command in commands if "1+1" in str(command)}


def pace_menu(message):
    (menu,) = [part for part in walk(message.components) if "pace" in part.get("custom_id", "")]
    return {option["value"]: option.get("default") for option in menu["options"]}


async def test_each_side_has_a_minute_to_open_the_page_and_cannot_save_it_up(club):
    board = await club.start(pace="1+1")
    for player, taken in [(club.ann, 45), (club.bob, 70)]:
        assert seconds_left(club, board) == 120
        assert "free minute" in text(board)
        since = len(club.env.http_requests)
        await club.env.advance_time(taken)
        assert club.pinged(since) == [player.id]
        await club.play(board, "0", player)
    assert seconds_left(club, board) == 61
    assert "**0:51**" in text(board)
    assert "free minute" not in text(board)

    await club.env.advance_time(21)
    await club.restart(downtime=10)
    assert seconds_left(club, board) == 40
    await club.env.advance_time(39)
    assert legal(board)
    await club.env.advance_time(2)
    assert f"{club.ann.mention} ran out of time" in text(board)
    replay = (await club.slash(club.ann, "replay")).response
    assert b'[TimeControl "60+1"]' in await replay.attachments[1].read()

    board = await TeamClub(club).teams([club.ann, club.bob], [club.cat], pace="1+1")
    await club.press(club.ann, board, "⬆️")
    await club.env.advance_time(3)
    assert club.moves() == "0"


async def test_whatever_was_set_to_it_goes_on_when_the_touch_board_is_switched_off(
    club, monkeypatch
):
    assert offering(club) == {"challenge", "find", "team", "tournament"}
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["1+1"], custom_id="setting:pace")
    old_panel = club.snapshot(panel)
    running, (dan, eve) = await club.start(), map(club.join, ("dan", "eve"))
    invitation = (await club.slash(dan, "challenge", opponent=eve)).response
    weekly = await club.slash(club.cat, "tournament", start="in 1 hour")
    await club.press(club.cat, weekly.followups[0], "Yes, every week")
    _, players = await start(club, 3)
    assert all("1+1" in text(each) for each in (running, invitation, weekly.response))

    monkeypatch.delenv("PUBLIC_URL")
    await club.restart()
    assert not offering(club)
    for refused in (
        await club.forge(club.boss, old_panel, "setting:pace", ["1+1"]),
        *[
            await club.forge(club.boss, old_panel, f"play-with:{command}:,,,,1+1")
            for command in ("find", "team")
        ],
    ):
        assert "needs the touch board" in private_text(refused)
    offered = pace_menu((await club.slash(club.boss, "settings")).response)
    assert offered["3+3"] and "1+1" not in offered
    await club.forge(club.boss, old_panel, "play-custom")
    assert "1+1" not in pace_menu(panel)

    await club.play(running, FIRST_SCORES)
    assert "1+1" in text(running)
    await club.press(club.ann, running, "Rematch")
    assert "3+3" in text(club.public()[-1])
    await club.press(eve, invitation, "Accept")
    ((check, *pair),) = ready_checks(club, players)
    for player in pair:
        await club.press(player, check, READY)
    assert [seconds_left(club, board) for board in (invitation, check)] == [180, 180]
    await club.restart(downtime=dated(weekly.response) - now(club) + 1)
    (next_week,) = [message for message in club.public() if "Join" in buttons(message)]
    assert "3+3" in text(next_week)
