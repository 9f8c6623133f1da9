"""Challenges between friends who are not online together."""

import pytest

from tests.support import simulated
from tests.support.club import buttons, private_text, text


async def challenge(club, **options):
    return (await club.slash(club.ann, "challenge", **{"opponent": club.bob, **options})).response


def started(club):
    """The newest match's pace, and who kicks off."""
    sql = "SELECT pace, user_id FROM matches JOIN seats ON match_id = id AND side = 'first'"
    return club.sql(sql)[-1]


@pytest.mark.usefixtures("valid_requests")
async def test_it_is_live_if_accepted_soon_and_daily_if_accepted_late(club):
    soon, late = await challenge(club, first="me"), await challenge(club)
    assert "Live if accepted by <t:" in text(late) and "5 minutes" not in text(late)
    await club.env.advance_time(590)
    await club.press(club.bob, soon, "Accept")
    assert started(club) == ("normal", club.ann.id)
    await club.restart(80_000)
    await club.env.advance_time(1000)
    since = len(club.env.http_requests)
    await club.press(club.bob, late, "Accept")
    assert started(club) == ("daily", club.bob.id)
    await club.play(late, "0", club.bob)
    told = [each for each in club.public() if each.id > late.id and "accepted" in each.content]
    assert [each.content.endswith(str(late.id)) for each in told][-1:] == [True]
    assert club.pinged(since).count(club.ann.id) == 2  # That, and then her turn.


@pytest.mark.parametrize(("reminders", "pings"), [(1, 1), (0, 0)])
async def test_a_challenger_who_kicks_off_is_pinged_once_at_most(club, reminders, pings):
    card = await challenge(club, first="me")
    club.sql("UPDATE users SET reminders = ?", reminders)
    await club.env.advance_time(601)
    since = len(club.env.http_requests)
    await club.press(club.bob, card, "Accept")
    assert started(club) == ("daily", club.ann.id)
    assert club.pinged(since) == [club.ann.id] * pings


async def test_a_pace_that_the_challenger_or_the_server_chose_is_kept(club):
    named = await challenge(club, pace="normal")
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["normal"], custom_id="setting:pace")
    by_server = await challenge(club)
    await club.boss.select(panel, ["auto"], custom_id="setting:pace")
    await club.boss.select(panel, ["6x8"], custom_id="setting:pitch")
    unchosen = await challenge(club)
    await club.env.advance_time(601)
    assert ["Accept" in buttons(each) for each in (named, by_server, unchosen)] == [0, 0, 1]


async def test_after_ten_minutes_find_passes_it_by_and_a_live_match_leaves_it_open(club):
    card = (await club.slash(club.ann, "challenge")).response
    await club.env.advance_time(601)
    assert "First to accept" in text((await club.slash(club.bob, "find")).response)
    await club.start(club.ann, club.cat)
    await club.press(club.bob, card, "Accept")
    assert started(club) == ("daily", club.bob.id)


async def test_an_expired_challenge_is_sent_back_once_on_the_same_terms(club):
    card = await challenge(club, first="me", pitch="6x8")
    await club.env.advance_time(86_401)
    assert text(card) == f"The challenge from {club.ann.mention} to {club.bob.mention} has expired."
    await club.restart()
    assert "someone else" in private_text(await club.press(club.cat, card, "Send it back"))
    seen, back_id = club.snapshot(card), buttons(card)["Send it back"]["custom_id"]
    back = (await club.press(club.bob, card, "Send it back")).response
    assert f"{club.ann.mention}, {club.bob.mention} challenges you" in back.content
    assert "6x8" in back.content and not buttons(card)
    assert "no longer open" in private_text(await club.forge(club.bob, seen, back_id))
    await club.press(club.ann, back, "Accept")
    assert started(club) == ("normal", club.ann.id)


async def test_in_a_group_dm_a_click_shows_the_expiry_which_is_kept_for_a_week(club):
    with simulated.group_dm(club.ann):
        card = await challenge(club)
        await club.env.advance_time(86_401)
        await club.press(club.bob, card, "Accept")
        assert club.ann.mention in text(card)
        await club.env.advance_time(7 * 86_400)
        assert "no longer open" in private_text(await club.press(club.bob, card, "Send it back"))
    assert club.sql("SELECT * FROM expired_challenges") == []
