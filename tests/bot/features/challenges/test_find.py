"""/find within one chat, and the role that hears of it."""

import discord
import pytest

from tests.support import simulated
from tests.support.club import buttons, private_text, text


async def find(club, user, channel=None, **options):
    return (await club.slash(user, "find", channel, **options)).response


def pairs(club):
    seats = club.sql("SELECT group_concat(user_id) FROM seats GROUP BY match_id")
    return [set(map(int, row[0].split(","))) for row in seats]


async def test_a_seeker_waits_through_a_restart_and_is_pinged_at_the_start(club, valid_requests):
    panel = (await club.slash(club.ann, "preferences")).response
    await club.forge(club.ann, panel, "prefer:reminders:0")
    seek = await find(club, club.ann)
    assert not seek.ephemeral
    assert {"Accept", "Cancel"} <= buttons(seek).keys()
    await club.restart()
    since = len(club.env.http_requests)
    board = await find(club, club.bob)
    assert pairs(club) == [{club.ann.id, club.bob.id}]
    assert "· rated" in text(board)
    assert club.pinged(since) == [club.ann.id]
    assert str(board.id) in text(club.public()[-1])
    assert not buttons(seek)


async def test_only_the_same_pace_and_rules_pair_and_an_open_challenge_waits_too(club):
    for options in ({"pace": "blitz"}, {"pitch": "6x8"}, {"rated": False}, {"opponent": club.bob}):
        await club.slash(club.ann, "challenge", **options)
    await find(club, club.bob)
    assert pairs(club) == []
    await find(club, club.cat, pace="blitz")
    await club.slash(club.ann, "challenge", pitch="6x8")  # Her first ended as she began to play.
    await club.slash(club.boss, "challenge", pitch="6x8")
    assert pairs(club) == [{club.ann.id, club.cat.id}, {club.ann.id, club.boss.id}]


async def test_the_nearest_in_rating_is_taken(club):
    await club.win(club.ann, club.bob)
    await club.win(club.cat, club.boss)
    for user in (club.bob, club.ann, club.boss):  # Naming the kick-off keeps these from pairing.
        await club.slash(user, "challenge", first="me")
    await find(club, club.cat)
    assert pairs(club)[2:] == [{club.ann.id, club.cat.id}]


async def test_a_wait_in_another_channel_is_taken_only_by_someone_who_sees_it(club):
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=hidden)
    seek = await find(club, club.ann, den)
    await club.press(club.bob, await find(club, club.bob), "Cancel")
    assert pairs(club) == []
    assert str(seek.id) in private_text(await club.slash(club.cat, "find"))
    assert "Resign" in buttons(seek)


async def test_a_wait_ends_by_cancelling_looking_again_playing_or_time(club):
    first, second = await find(club, club.ann), await find(club, club.ann)
    assert not buttons(first)
    assert "Only the challenger" in private_text(await club.press(club.bob, second, "Cancel"))
    await club.press(club.ann, second, "Cancel")
    live, daily = await find(club, club.ann), await find(club, club.ann, pace="daily")
    await club.start()
    assert (bool(buttons(live)), bool(buttons(daily))) == (False, True)
    await club.env.advance_time(86_401)
    assert list(buttons(daily)) == ["Send it back"]
    assert club.sql("SELECT * FROM challenges") == []


@pytest.mark.parametrize("first", ["me", "opponent"])
async def test_someone_who_walked_away_takes_no_rated_loss(club, first):
    await club.slash(club.ann, "challenge", first=first)
    board = await find(club, club.bob)
    if first == "opponent":
        await club.play(board, "0", club.bob)
    await club.env.advance_time(400)
    assert "Match void" in text(board)
    assert club.sql("SELECT * FROM standings") == club.sql("SELECT * FROM results") == []


@pytest.mark.parametrize("count", [2, 10])
async def test_seekers_who_arrive_together_get_one_match_each(club, count):
    seekers = [club.join(f"seeker{number}") for number in range(count)]
    results = [simulated.emit_command(club.env, each, club.channel, "find") for each in seekers]
    await club.env.settle()
    assert all(result.acknowledged for result in results)
    assert sorted(user for pair in pairs(club) for user in pair) == [each.id for each in seekers]
    assert club.sql("SELECT * FROM challenges") == []


async def test_in_a_group_dm_in_polish(club):
    with simulated.group_dm(club.ann), simulated.speaking("pl"):
        assert "serwer" in private_text(await club.slash(club.ann, "find", scope="anywhere"))
        assert "Anuluj" in buttons(await find(club, club.ann))
        assert "⬆️" in buttons(await find(club, club.bob))
    assert club.pinged() == [club.ann.id]


async def name_role(club, role, manager=None):
    manager = manager or club.boss
    panel = (await club.slash(manager, "settings")).response
    await manager.select(panel, [role], custom_id="setting-role")
    return panel


def role_pings(club):
    bodies = [r.json.get("data", r.json) for r in club.env.http_requests if r.method == "POST"]
    return [int(role) for b in bodies for role in b.get("allowed_mentions", {}).get("roles", [])]


async def test_the_role_is_pinged_at_most_once_in_its_time(club, valid_requests):
    role = club.guild.create_role("players", mentionable=True)
    await club.forge(club.boss, await name_role(club, role), "setting:role-minutes", ["10"])
    await club.slash(club.ann, "challenge", opponent=club.bob)
    await find(club, club.ann, simulated.private_thread(club.env, club.channel, club.ann, club.ann))
    assert role_pings(club) == []
    assert role.mention in text(await find(club, club.ann))
    await club.restart(downtime=590)
    assert role.mention not in text(await find(club, club.bob, pace="blitz"))
    await club.env.advance_time(20)
    seek = await find(club, club.cat, pace="daily")
    assert role_pings(club) == [role.id, role.id]

    club.env.backend.delete_role(club.guild.id, role.id)
    await club.env.advance_time(601)
    assert "no role" in private_text(await club.press(club.ann, seek, "Ping me for games"))
    later = await find(club, club.ann)
    assert "<@&" not in text(later)
    assert "Ping me for games" not in buttons(later)


async def test_the_button_gives_and_takes_only_a_role_that_grants_nothing(club):
    role = club.guild.create_role("players", mentionable=True)
    await name_role(club, role)
    seek = await find(club, club.ann)
    for expected in (True, False):
        await club.press(club.bob, seek, "Ping me for games")
        assert (
            role.id in club.env.backend.guilds[club.guild.id].members[club.bob.id].role_ids
        ) is expected

    club.env.inject_error("PUT", "/guilds/*", status=403, code=50013)
    assert "Manage Roles" in private_text(await club.press(club.bob, seek, "Ping me for games"))
    since = len(club.env.http_requests)
    opened = {role: discord.PermissionOverwrite(view_channel=True)}
    club.guild.create_text_channel("staff", overwrites=opened)
    assert "may not hand out" in private_text(await club.press(club.bob, seek, "Ping me for games"))

    managers = club.guild.create_role(
        "managers", permissions=discord.Permissions(manage_guild=True)
    )
    junior = club.guild.add_member(club.env.create_user("junior"), roles=[managers])
    for named, manager in ((managers, club.boss), (club.guild.create_role("plain"), junior)):
        await name_role(club, named, manager)
        seek = await find(club, club.ann)
        assert "Ping me for games" not in buttons(seek)
        assert "may not hand out" in private_text(await club.forge(club.bob, seek, "waiting-role"))
    assert [r for r in club.env.http_requests[since:] if "/roles/" in r.path] == []


async def test_a_role_that_cannot_be_mentioned_is_refused_and_never_pinged(club):
    role = club.guild.create_role("players")
    with simulated.lacking("mention_everyone"):
        panel = (await club.slash(club.boss, "settings")).response
        refusal = await club.boss.select(panel, [role], custom_id="setting-role")
        assert "Allow anyone to @mention this role" in private_text(refusal)
        assert club.sql("SELECT * FROM chats WHERE role_id") == []
    await name_role(club, role)  # The bot may mention every role.
    with simulated.lacking("mention_everyone"):
        assert "Ping me for games" not in buttons(await find(club, club.ann))
        assert "I cannot ping" in text((await club.slash(club.boss, "settings")).response)
    assert role_pings(club) == []
