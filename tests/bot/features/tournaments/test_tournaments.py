import re

import pytest

from tests.support import simulated
from tests.support.club import buttons, listed, picture, private_text, text
from tests.support.tournaments import (
    READY,
    WAIT,
    ask_to_remove,
    play_round,
    ready_checks,
    remove,
    resign,
    sign_up,
    start,
)

pytestmark = pytest.mark.usefixtures("valid_requests")


async def test_a_knockout_of_seven_with_a_restart_and_a_no_show(club):
    overview, players = await sign_up(club, 7, name="Winter **Cup** @everyone")
    await club.win(club.bob, club.boss)
    seeds = [club.bob, club.ann, *players[2:]]
    before = len(club.env.http_requests)
    await club.press(club.cat, overview, "Start")
    assert "`Winter **Cup** @everyone`" in text(overview)
    assert f"`#1` {listed(club.bob)}" in text(overview)
    assert f"{listed(club.bob)} has a bye" in text(overview)
    assert sorted(club.pinged(before)) == sorted(player.id for player in seeds[1:])
    opening = (await picture(overview, "tournament.png")).tobytes()

    await play_round(club, seeds, absent=[club.ann])
    await club.restart()
    assert "Quarter-final" in text(overview)
    await club.env.advance_time(WAIT + 1)
    assert "Semi-final" in text(overview)
    assert any("the opponent did not come" in text(message) for message in club.public())
    assert [set(pair) for _, *pair in ready_checks(club, seeds)] == [
        {seeds[0], seeds[3]},
        {seeds[6], seeds[2]},
    ]
    await play_round(club, seeds)
    await club.restart()
    await play_round(club, seeds)

    assert f"{listed(club.bob)} wins the tournament" in text(overview)
    assert (await picture(overview, "tournament.png")).tobytes() != opening
    await club.restart()
    assert sum("wins the tournament" in message.content for message in club.public()) == 1
    assert "1 tournament title" in text((await club.slash(club.bob, "stats")).response)


async def test_a_round_robin_of_five_with_a_restart_and_a_no_show(club):
    overview, players = await start(club, 5, format="round-robin", pace="blitz")
    for number in range(1, 6):
        assert f"Round {number} of 5" in text(overview)
        assert len(ready_checks(club, players)) == 2
        await play_round(club, players, absent=[club.ann] if number == 2 else [])
        if number == 2:
            await club.restart(downtime=2 * WAIT)
            assert "Round 2 of 5" in text(overview)  # Nobody forfeits while the bot is down.
            await club.env.advance_time(WAIT + 1)
    assert "wins the tournament" in text(overview)
    table = re.findall(r"`(\w+)` · (\d) wins?, (\d) loss", text(overview))
    assert [int(wins) + int(losses) for _, wins, losses in table] == [4] * 5
    assert ("ann", "3", "1") in table
    assert club.sql("SELECT count(*) FROM matches") == [(9,)]
    champion = next(player for player in players if player.name == table[0][0])
    assert club.sql("SELECT user_id FROM entrants WHERE champion") == [(champion.id,)]


async def test_a_ready_check_notifies_nobody_who_has_switched_reminders_off(club):
    panel = (await club.slash(club.ann, "preferences")).response
    await club.forge(club.ann, panel, "prefer:reminders:0")
    _, players = await start(club, 4, pace="blitz")
    assert sorted(club.pinged()) == sorted(player.id for player in players[1:])
    ((check, *pair),) = [each for each in ready_checks(club, players) if club.ann in each]
    pair.remove(club.ann)
    await club.press(club.ann, check, READY)
    await club.start(club.ann, club.boss, pace="blitz")
    before = len(club.env.http_requests)
    await club.press(*pair, check, READY)
    assert "say again when you are" in str([each.json for each in club.env.http_requests[before:]])
    assert club.pinged(before) == []


async def test_the_clock_starts_only_when_both_are_ready(club):
    overview, players = await start(club, 3, pace="blitz")
    ((check, first, second),) = ready_checks(club, players)
    assert "two other players" in private_text(await club.press(club.ann, check, READY))
    assert "not in this tournament" in private_text(await club.press(club.boss, check, READY))
    assert "No match is waiting" in private_text(await club.press(club.ann, overview, READY))
    await club.press(first, check, READY)
    assert f"{first.mention} is ready" in text(check)
    assert "as soon as" in private_text(await club.press(first, check, READY))
    await club.env.advance_time(WAIT - 10)
    assert club.sql("SELECT * FROM matches") == []
    before = len(club.env.http_requests)
    await club.press(second, overview, READY)
    assert f"{first.mention} to move" in text(check)
    assert club.pinged(before) == [first.id]
    await club.env.advance_time(46)
    assert f"{second.mention} wins by forfeit" in text(check)
    assert "Final" in text(overview)


@pytest.mark.parametrize("count", [3, 4])
async def test_when_nobody_comes_it_ends_without_a_title(club, count):
    overview, _ = await start(club, count)
    await club.env.advance_time(WAIT + 1)
    assert sum("both forfeit" in text(message) for message in club.public()) == count // 2
    assert "no winner" in text(overview)


async def test_a_second_no_show_puts_a_player_out_of_a_round_robin(club):
    overview, players = await start(club, 4, format="round-robin")
    for _ in range(2):
        await play_round(club, players, absent=[club.bob])
        await club.env.advance_time(WAIT + 1)
    assert "(withdrawal)" in text(overview)
    await play_round(club, players)
    assert f"{listed(club.ann)} wins the tournament" in text(overview)


@pytest.mark.parametrize("how", ["forgotten", "leaves", "is removed", "leaves the server"])
async def test_a_player_who_goes_does_not_stall_it(club, how):
    overview, players = await start(club, 3)
    ((check, *_),) = ready_checks(club, players)
    await club.press(players[2], check, READY)
    if how == "forgotten":
        await club.press(club.bob, (await club.slash(club.bob, "forget-me")).response, "Forget me")
        assert listed(club.bob) not in text(overview)
        assert club.bob.mention not in text(overview) + text(check)
    elif how == "leaves":
        await club.press(
            club.bob, (await club.press(club.bob, overview, "Leave")).response, "Leave"
        )
    elif how == "is removed":
        await remove(club, club.boss, overview, club.bob)
    else:
        club.guild.remove_member(club.bob)
        await club.env.advance_time(WAIT + 1)
    assert f"{players[2].mention} wins: the opponent" in text(check)
    assert [set(pair) for _, *pair in ready_checks(club, players)] == [{club.ann, players[2]}]


async def test_only_the_organiser_or_a_moderator_starts_removes_or_cancels(club):
    overview, players = await sign_up(club, 3)
    for forged in (
        "cup-start:1",
        "cup-manage:1",
        "cup-remove:1",
        "cup-cancel:1",
        "cup-cancel-yes:1",
        f"cup-remove-yes:1:{club.bob.id}",
        "cup-when:1",
        "cup-once:1",
        "cup-at:1:5:UTC:0",
    ):
        refused = await club.forge(club.ann, overview, forged, [str(club.bob.id)])
        assert "Only the organiser or a moderator" in private_text(refused)
    assert "already joined" in private_text(await club.press(club.ann, overview, "Join"))
    await club.press(club.ann, overview, "Leave")
    assert listed(club.ann) not in text(overview)
    assert "at least 3" in private_text(await club.press(club.cat, overview, "Start"))
    await club.press(club.ann, overview, "Join")
    await club.press(club.boss, overview, "Start")
    assert "already started" in private_text(await club.forge(club.boss, overview, "cup-join:1"))
    assert ready_checks(club, players)


async def test_cancelling_asks_first_keeps_the_table_and_tells_the_players(club):
    overview, players = await start(club, 3, format="round-robin")
    await play_round(club, players, how=resign)
    panel = (await club.press(club.boss, overview, "Manage")).response
    await club.press(club.boss, panel, "Cancel the tournament")
    assert "will be told" in text(panel)
    assert ready_checks(club, players)
    before = len(club.env.http_requests)
    await club.press(club.boss, panel, "Cancel the tournament")
    await club.restart()
    assert ready_checks(club, players) == []
    assert "1 win, 0 losses" in text(overview)
    assert club.pinged(before) == [player.id for player in players]
    for message in (overview, club.public()[-1]):
        assert f"cancelled by {listed(club.boss)}" in text(message)
    await club.press(club.boss, (await club.slash(club.boss, "forget-me")).response, "Forget me")
    assert listed(club.boss) not in text(overview)


async def test_an_official_who_could_win_removes_nobody_and_every_removal_is_public(club):
    overview, players = await sign_up(club, 2)
    for official in (club.cat, club.boss):
        await club.press(official, overview, "Join")
    players = [club.cat, *players, club.boss]
    await club.press(club.cat, overview, "Start")
    await play_round(club, players, how=resign)
    ((_, *finalists),) = ready_checks(club, players)
    assert set(finalists) == {club.cat, club.ann}
    _, refused = await ask_to_remove(club, club.cat, overview, club.ann)
    assert "cannot remove a rival" in private_text(refused)
    refused = await club.forge(club.cat, overview, f"cup-remove-yes:1:{club.ann.id}")
    assert "cannot remove a rival" in private_text(refused)
    assert "knocked out" in private_text(await club.press(club.boss, overview, READY))

    panel, _ = await ask_to_remove(club, club.boss, overview, club.cat)
    assert ready_checks(club, players)
    await club.press(club.boss, panel, "Remove")
    await club.restart()
    news = f"{listed(club.boss)} removed {club.cat.mention}"
    assert sum(news in text(message) for message in club.public()) == 1
    assert f"{listed(club.ann)} wins the tournament" in text(overview)


async def test_a_leader_with_no_match_left_keeps_the_title_after_pressing_leave(club):
    overview, players = await start(club, 3, format="round-robin")
    leader = club.bob
    players = [leader, club.ann, players[2]]
    await play_round(club, players, how=resign)
    question = (await club.press(leader, overview, "Leave")).response
    await play_round(club, players, how=resign)
    assert "Round 3 of 3" in text(overview)
    for message, label in ((overview, "Leave"), (question, "Leave"), (overview, READY)):
        assert "no match left" in private_text(await club.press(leader, message, label))
    await play_round(club, players, how=resign)
    assert f"{listed(leader)} wins the tournament" in text(overview)


@pytest.mark.parametrize("format", ["knockout", "round-robin"])
async def test_thirty_two_players_fit_in_a_message_and_no_more_join(club, format):
    overview, players = await sign_up(club, 32, format=format, name="x" * 60)
    assert "is full" in private_text(await club.press(club.boss, overview, "Join"))
    await club.press(club.cat, overview, "Start")
    assert len(ready_checks(club, players)) == 16
    assert all(listed(player) in text(overview) for player in players)
    assert "10 minutes" in private_text(await club.press(club.ann, overview, "How it works"))


async def test_what_discord_failed_to_post_follows_after_a_restart(club):
    overview, players = await sign_up(club, 4)
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await club.press(club.cat, overview, "Start")
    await club.env.advance_time(2 * WAIT)
    assert ready_checks(club, players) == []
    simulated.clear_faults(club.env)
    await club.restart()
    await club.env.advance_time(WAIT / 2 - 10)
    assert len(ready_checks(club, players)) == 2


async def test_a_ready_check_follows_its_deadline_and_who_is_ready(club):
    overview, players = await start(club, 3)
    ((check, first, _),) = ready_checks(club, players)
    await club.restart(downtime=2 * WAIT)
    await club.press(first, overview, READY)
    assert f"{first.mention} is ready" in text(check)
    assert re.findall("<t:.*?>", text(check)) == re.findall("<t:.*?>", text(overview))


async def test_leaving_in_the_middle_of_a_match_resigns_it(club):
    overview, players = await start(club, 3)
    ((check, first, second),) = ready_checks(club, players)
    for player in (first, second):
        await club.press(player, check, READY)
    await club.play(check, "0 0", first, second)
    await club.press(first, (await club.press(first, overview, "Leave")).response, "Leave")
    assert f"{first.mention} resigned" in text(check)


async def test_a_board_names_its_round_and_an_early_resignation_is_an_unrated_loss(club):
    _, players = await start(club, 3, name="Spring *Cup*")
    ((check, first, second),) = ready_checks(club, players)
    await resign(club, check, first, second, winner=second)
    assert "`Spring *Cup*` · Semi-final" in text(check)
    assert f"Lost · {listed(second)} · resignation" in text(
        (await club.slash(first, "history")).response
    )
    assert "1 win, 0 losses" in text((await club.slash(second, "stats")).response)
    assert club.sql("SELECT * FROM standings") == []


async def test_the_players_can_start_it_if_the_organiser_is_forgotten(club):
    overview, players = await sign_up(club, 3)
    await club.press(club.cat, (await club.slash(club.cat, "forget-me")).response, "Forget me")
    assert "Any player starts it" in text(overview)
    await club.press(club.bob, overview, "Start")
    assert ready_checks(club, players)


async def test_an_overview_in_an_archived_thread_catches_up(club):
    overview, _ = await start(club, 3)
    await club.restart()
    club.env.inject_error("PATCH", f"/channels/*/messages/{overview.id}", status=400, code=50083)
    await club.env.advance_time(WAIT + 1)
    assert "no winner" in text(overview)


async def test_deleted_sign_ups_come_back_for_an_organiser_at_the_limit(club):
    for _ in range(5):
        await club.slash(club.cat, "tournament")
    for message in club.public():
        simulated.delete_message(club.env, message)
    assert "limit of 5" in private_text(await club.slash(club.cat, "tournament"))
    assert len(club.public()) == 5


async def test_a_deleted_overview_is_posted_again(club):
    overview, players = await start(club, 3)
    simulated.delete_message(club.env, overview)
    await play_round(club, players)
    assert sum("Manage" in buttons(message) for message in club.public()) == 1


async def test_sign_up_ends_after_two_weeks(club):
    overview, _ = await sign_up(club, 3)
    await club.env.advance_time(14 * 86_400 + 1)
    assert "cancelled" in text(overview)


async def test_board_lets_players_get_ready_when_every_message_is_deleted(club):
    overview, players = await start(club, 3)
    ((check, *pair),) = ready_checks(club, players)
    for message in (check, overview):
        simulated.delete_message(club.env, message)
    for player in pair:
        again = (await club.slash(player, "board")).response
        assert again.ephemeral
        await club.press(player, again, READY)
    assert any(f"{pair[0].mention} to move" in text(message) for message in club.public())
    assert "Type a path" not in buttons(again)


@pytest.mark.parametrize("leaves", [False, True])
async def test_equal_players_share_the_title_unless_they_have_left_the_server(club, leaves):
    overview, players = await start(club, 3, format="round-robin")
    for number in range(3):
        ((check, *pair),) = ready_checks(club, players)
        (resting,) = set(players) - set(pair)
        if leaves and number == 2:
            club.guild.remove_member(resting)
        await resign(club, check, *pair, winner=players[(players.index(resting) + 1) % 3])
    champions = [each for each in players if not leaves or each is not resting]
    assert text(overview).count("**1.**") == len(champions)
    assert text(overview).count("🚪") == leaves
    assert ", ".join(map(listed, champions)) + " share the title" in club.public()[-1].content
    for player in champions:
        assert "1 tournament title" in text((await club.slash(player, "stats")).response)
    assert club.sql("SELECT count(*) FROM entrants WHERE champion") == [(len(champions),)]
