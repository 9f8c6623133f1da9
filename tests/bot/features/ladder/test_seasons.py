"""Seasons. The simulated clock starts on 1 January."""

from discord import Permissions

from tests.support import query_plans, simulated
from tests.support.club import options, private_text, text
from tests.support.managing import DAY, beat, listed_in, panel, void


async def choose(club, manager=None, **choices):
    """Gives the answer to the last choice."""
    message = await panel(club, "Seasons", manager)
    for name, value in choices.items():
        result = await (manager or club.boss).select(message, [value], custom_id=f"season-{name}")
    return result


def podiums(club):
    return [message for message in club.public() if " is over" in text(message)]


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def test_seasons_close_once_through_restarts_and_pass_the_role_on(club, valid_requests):
    role = club.guild.create_role("champion")
    await choose(club, length="1", role=role)
    await beat(club, club.ann, club.bob)
    await club.restart()
    await club.env.advance_time(31 * DAY)
    (podium,) = podiums(club)
    assert f"{club.ann.mention} is the champion" in text(podium)
    assert listed_in(podium) == [("ann", 1579), ("bob", 1421)]
    assert holders(club, role) == [club.ann.id]

    # As a kill between the post and its note leaves the file.
    club.sql("UPDATE seasons SET due_at = ends_at WHERE number = 1")
    await club.restart(3600)
    assert len(podiums(club)) == 1

    await beat(club, club.cat, club.bob)
    await beat(club, club.bob, club.ann)
    await beat(club, club.bob, club.cat)
    await club.restart(200 * DAY)
    await club.restart()
    assert len(podiums(club)) == 2
    assert holders(club, role) == [club.bob.id]
    assert "1 season title**: Season 2" in text((await club.slash(club.bob, "stats")).response)
    table = (await club.press(club.cat, podium, "The whole table")).response
    assert listed_in(table) == [("ann", 1579), ("bob", 1421)]
    assert list(options(table)) == ["3", "2", "1"]

    await void(club, 4)
    await club.pick(club.cat, table, "2")
    assert listed_in(table)[0] == ("cat", 1579)
    assert holders(club, role) == [club.cat.id]
    assert "season title" not in text((await club.slash(club.bob, "stats")).response)


async def test_a_season_that_was_played_in_keeps_its_end_and_its_podium_outlasts_a_fault(club):
    await choose(club, length="1")
    await choose(club, length="3")
    await beat(club, club.ann, club.bob)
    assert "Season 1 ends" in text((await choose(club, length="0")).response)
    await club.env.advance_time(89 * DAY)
    await club.env.bot.close()
    await club.env.advance_time(2 * DAY)
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    await club.restart()
    assert podiums(club) == []
    simulated.clear_faults(club.env)
    await club.env.advance_time(120)
    assert len(podiums(club)) == 1
    assert "ends" not in text(await panel(club))


async def test_a_manager_is_told_why_a_role_cannot_be_given(club):
    powerful = club.guild.create_role("mods", permissions=Permissions(ban_members=True))
    managers = club.guild.create_role("managers", permissions=Permissions(manage_guild=True))
    role = club.guild.create_role("champion")
    deputy = club.guild.add_member(club.env.create_user("deputy"), roles=[managers])
    assert "could not hand out" in private_text(await choose(club, deputy, role=role))
    assert "grants permissions" in private_text(await choose(club, role=powerful))
    assert "other than everyone" in private_text(await choose(club, role=club.guild.default_role))
    assert club.sql("SELECT * FROM season_plans") == []

    statements = await query_plans.trace(club.env.bot.app.db)
    high = club.guild.create_role("high", position=99)
    assert "move my own role above" in text((await choose(club, length="1", role=high)).response)
    await beat(club, club.ann, club.bob)
    await club.env.advance_time(31 * DAY)
    for message in (*podiums(club), await panel(club)):
        assert "move my own role above" in text(message)
    assert "⚠️" not in text((await choose(club, role=role)).response)
    assert (holders(club, high), holders(club, role)) == ([], [club.ann.id])
    await club.slash(club.ann, "stats")
    await club.pick(club.ann, (await club.slash(club.ann, "leaderboard")).response, "1")
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_equal_players_share_the_title_and_who_has_left_takes_none(club, valid_requests):
    role, dan = club.guild.create_role("champion"), club.join("dan")
    await choose(club, length="1", role=role)
    for winner in (dan, dan, club.ann, club.cat):
        await beat(club, winner, club.join("newcomer"))
    club.guild.remove_member(dan)
    club.env.inject_error("GET", "/guilds/*/members/*", status=500, times=None)
    await club.env.advance_time(31 * DAY)
    assert podiums(club) == []
    simulated.clear_faults(club.env)
    await club.restart(120)
    (podium,) = podiums(club)
    assert f"{club.ann.mention}, {club.cat.mention} share the title" in text(podium)
    assert "2 wins, 0 losses 🚪\n🥈 `ann` **1579** · 1 win, 0 losses\n🥈 `cat`" in text(podium)
    assert holders(club, role) == [club.ann.id, club.cat.id]
    assert "1 season title" in text((await club.slash(club.cat, "stats")).response)

    club.guild.remove_member(club.cat)  # A title that was given stays.
    await void(club, 3)
    assert club.sql("SELECT user_id FROM season_champions") == [(club.cat.id,)]
    assert holders(club, role) == []
