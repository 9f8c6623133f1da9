"""/admin."""

import asyncio

import pytest

from bot.features.ladder import recounts
from tests.bot.features.privacy.test_privacy import holds
from tests.support import query_plans, simulated
from tests.support.club import buttons, legal, options, private_text, text
from tests.support.managing import (
    about_match,
    about_player,
    beat,
    confirm,
    forget,
    log,
    panel,
    ranking,
    type_number,
)

TOTALS = [
    "month, user_id, round(points, 6), round(deviation, 6), wins, losses FROM standings",
    "user_id, coalesce(opponent_id, -former), points FROM gains",
    "user_id, termination, wins, losses FROM tallies",
    "user_id, run, best FROM win_streaks",
    "user_id, opponent_id, wins, losses FROM rivalries",
    "user_id, won, rating FROM results",
]


def totals(club, server):
    found = [club.sql(f"SELECT {query} WHERE chat_id = ?", server.id) for query in TOTALS]
    return [sorted(rows) for rows in found]


async def test_a_voided_match_leaves_what_a_server_that_never_played_it_has(club, monkeypatch):
    monkeypatch.setattr(recounts, "_BATCH", 2)
    ann, bob, cat = club.ann, club.bob, club.cat
    results = [(ann, bob), (club.boss, ann), (ann, cat), (cat, bob)]
    boards = [await beat(club, *pair) for pair in results]
    here, twin = club.channel, club.env.create_guild("Twin")
    club.channel = twin.create_text_channel("pitch")
    there = {each: twin.add_member(each.user) for each in (ann, bob, cat)}
    for winner, loser in (results[0], *results[2:]):
        await beat(club, there[winner], there[loser])
    club.channel = here
    await forget(club, cat)

    statements = await query_plans.trace(club.env.bot.app.db)
    before = totals(club, club.guild)
    question = await about_match(club, "Void a result", 2)
    assert "`boss` wins · resignation" in text(question)
    assert totals(club, club.guild) == before != totals(club, twin)
    await confirm(club, question)
    assert totals(club, club.guild) == totals(club, twin)
    assert "A manager decided" in text(boards[1])
    assert "best: 2 wins" in text((await club.slash(ann, "stats")).response)
    assert "wins" not in text((await club.slash(ann, "replay", match="2")).response)
    assert await log(club) == ["`boss` voided the result of match #2."]
    for typed, cause in [
        ("#2", "already void"),
        ("5", "no match #5"),
        ("9" * 30, "is not a match's number"),
        ("@everyone", "`@everyone` is not a match's number"),
    ]:
        assert cause in private_text((await type_number(club, "Void a result", typed))[1])
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_a_recount_survives_a_stop_and_takes_in_a_match_that_ends_meanwhile(
    club, monkeypatch
):
    monkeypatch.setattr(recounts, "_BATCH", 1)
    for pair in [(club.cat, club.ann), (club.ann, club.bob)]:
        await beat(club, *pair)
    last = await club.start(club.cat, club.boss)
    await club.play(last, "0 0 0 0 1", club.cat, club.boss)
    # The file as a kill just after a reset's commit leaves it, but with every rating wrong too.
    club.sql("INSERT INTO resets VALUES (1, ?, 1, NULL, NULL, 1, NULL, 0)", club.guild.id)
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    club.sql("UPDATE standings SET points = 3000")
    await club.restart()
    assert await ranking(club) == [("ann", 1579), ("bob", 1421)]

    question = await panel(club)
    await club.boss.select(question, ["1"], custom_id="admin-pick:undo-ladder")
    statements = await query_plans.trace(club.env.bot.app.db)

    def click(user, message, name):
        custom_id = buttons(message)[name]["custom_id"]
        simulated.emit_click(club.env, user, club.snapshot(message), custom_id)

    click(club.boss, question, "Yes, do it")
    while not any("FROM ledger CROSS JOIN" in each for each in statements):  # noqa: ASYNC110
        await asyncio.sleep(0)
    click(club.cat, last, "↖️")
    await club.env.settle()
    order = [
        word
        for sql in statements
        for word in ("INTO ledger", "DELETE FROM recounts")
        if word in sql
    ]
    assert order == ["INTO ledger", "DELETE FROM recounts"]
    shown, ratings = text(last), await ranking(club)
    assert dict(ratings)["cat"] > 1579
    assert f"**{dict(ratings)['cat']}** (+" in shown
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    await club.restart()
    assert await ranking(club) == ratings


async def test_ending_a_match_acts_only_on_what_was_described(club, valid_requests):
    board = await club.start()
    await club.play(board, "0 0")
    question = await about_match(club, "End a match", 1)
    await club.play(board, "0")
    stale = buttons(question)["Yes, do it"]["custom_id"]
    assert "Manage Server" in private_text(await club.forge(club.ann, question, stale))
    assert "Manage Server" in private_text(await club.forge(club.ann, board, "admin"))
    await club.press(club.boss, question, "Yes, do it")
    assert "Things have changed" in text(question)
    assert legal(board)
    await confirm(club, question)
    await club.restart()
    assert "Match void\nA manager decided" in text(board)
    assert await ranking(club) == club.sql("SELECT * FROM results") == []
    with simulated.speaking("pl"):
        opened = (await club.forge(club.boss, board, "admin")).response
        await club.press(club.boss, opened, "Dziennik")
    assert "Zakończono mecz #1 (`boss`)" in text(opened)


async def test_a_match_between_servers_is_not_a_managers_to_change(club):
    other = club.env.create_guild("Elsewhere")
    stranger = other.add_member(club.env.create_user("stranger"))
    await club.slash(stranger, "find", other.create_text_channel("far"), scope="anywhere")
    await club.slash(club.ann, "find", scope="anywhere")
    await club.start(club.bob, club.cat)
    assert list(options(await panel(club, "End a match"))) == ["2"]
    message, answer = await type_number(club, "End a match", "1")
    assert "between two servers" in private_text(answer)
    for act in ("end", "void"):
        forged = await club.forge(club.boss, message, f"admin-do:{act}:1:0")
        assert "between two servers" in private_text(forged)


async def test_resets_can_be_undone_and_later_matches_still_count(club, valid_requests):
    await beat(club, club.ann, club.bob)
    await confirm(club, await about_player(club, club.ann, "Reset their rating"))
    assert await ranking(club) == [("bob", 1421)]
    question = await panel(club, "Reset the ladder")
    twice = club.snapshot(question), buttons(question)["Yes, do it"]["custom_id"]
    await confirm(club, question)
    assert await ranking(club) == await ranking(club, period="month") == []
    assert "**1579** (+79)" in text(await beat(club, club.ann, club.bob))
    await club.forge(club.boss, *twice)
    assert await ranking(club) == [("ann", 1579), ("bob", 1421)]
    for reset in ("1", "2"):
        question = await panel(club)
        await club.boss.select(question, [reset], custom_id="admin-pick:undo-ladder")
        await confirm(club, question)
    undone = await ranking(club)
    for _ in range(2):
        await beat(club, club.cat, club.boss)
    ratings = dict(await ranking(club))
    assert undone == [("ann", ratings["cat"]), ("bob", ratings["boss"])]
    assert await log(club) == [
        "`boss` undid the reset of the ladder.",
        "`boss` undid the reset of `ann`.",
        "`boss` reset the ladder.",
        "`boss` reset the rating of `ann`.",
    ]


async def test_a_barred_player_starts_and_joins_nothing_until_readmitted(club):
    ann, bob = club.ann, club.bob
    over = await beat(club, ann, bob)
    own = (await club.slash(ann, "challenge", pace="slow")).response
    offered = (await club.slash(bob, "challenge", opponent=ann)).response
    lineup = (await club.slash(bob, "team")).response
    await club.press(ann, lineup, "Join Blue")
    sign_up = (await club.slash(bob, "tournament")).response
    await confirm(club, await about_player(club, ann, "Bar from play"))
    assert not buttons(own)
    assert "Barred: `ann`" in text(await panel(club))
    for attempt in (
        club.slash(ann, "challenge"),
        club.slash(ann, "find", scope="anywhere"),
        club.slash(ann, "team"),
        club.slash(ann, "tournament"),
        club.press(ann, offered, "Accept"),
        club.press(ann, over, "Rematch"),
        club.press(ann, sign_up, "Join"),
        club.press(ann, lineup, "Join Orange"),
    ):
        assert "barred you" in private_text(await attempt)
    assert "cannot play" in private_text(await club.slash(bob, "challenge", opponent=ann))
    await club.press(bob, lineup, "Join Orange")
    await club.press(club.cat, lineup, "Join Blue")
    await club.press(bob, lineup, "Start")
    assert "barred you" in private_text(await club.press(ann, lineup, "Join Blue"))

    assert "Only a bar" in text(await forget(club, ann))
    assert not holds(club, ann.id)
    assert "barred you" in private_text(await club.slash(ann, "challenge"))
    await confirm(club, await about_player(club, ann, "Readmit"))
    assert legal(await club.start())


@pytest.mark.parametrize("while_down", [False, True])
async def test_settings_do_without_a_deleted_channel_or_role(club, while_down):
    games, role = club.guild.create_text_channel("games"), club.guild.create_role("players")
    await club.env.settle()
    settings, seasons = (
        (await club.slash(club.boss, "settings")).response,
        await panel(club, "Seasons"),
    )
    await club.boss.select(settings, [games], custom_id="setting-channels")
    await club.boss.select(settings, [role], custom_id="setting-role")
    await club.boss.select(seasons, [games], custom_id="season-channel")
    await club.boss.select(seasons, [role], custom_id="season-role")
    await club.slash(club.boss, "puzzle", games, post=True)
    assert games.mention in private_text(await club.slash(club.ann, "challenge"))
    if while_down:
        await club.env.bot.close()
    club.env.backend.delete_channel(games.id)
    club.env.backend.delete_role(club.guild.id, role.id)
    await (club.restart() if while_down else club.env.settle())
    assert legal(await club.start())
    assert club.sql(
        "SELECT c.role_id, s.role_id, s.channel_id, due_at "
        "FROM chats c, season_plans s, puzzle_posts"
    ) == [(None,) * 4]
    assert "The only allowed channel was deleted" in " ".join(await log(club))
