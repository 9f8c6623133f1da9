from bot.features.privacy.erasing import GRACE_DAYS
from tests.support import simulated
from tests.support.club import buttons, private_text, text

DAY = 86_400


def holds(club, snowflake):
    """Whether the id is anywhere in the database's files, as a number or as text."""
    data = b"".join(path.read_bytes() for path in club.database.parent.glob("bot.db*"))
    return snowflake.to_bytes(8, "big") in data or str(snowflake).encode() in data


async def test_forget_me_confirms_then_erases_while_opponents_keep_results(club):
    await club.win(club.bob, club.ann)
    running = await club.start()
    await club.play(running, "0 0")
    pending = (await club.slash(club.cat, "challenge", opponent=club.ann)).response
    question = (await club.slash(club.ann, "forget-me")).response
    assert holds(club, club.ann.id)

    await club.press(club.ann, question, "Forget me")
    assert not holds(club, club.ann.id)
    assert "A former player resigned" in text(running)
    assert not buttons(pending)
    table = text((await club.slash(club.bob, "leaderboard")).response)
    assert "2 wins, 0 losses" in table
    assert "`ann`" not in table
    assert text((await club.slash(club.bob, "history")).response).count("a former player") == 2
    assert "no longer plays" in private_text(await club.forge(club.bob, running, "rematch:2"))


async def test_every_person_and_chat_column_goes_with_its_owner(club):
    columns = club.sql(
        "SELECT t.name, c.name, k.on_delete FROM sqlite_master t, pragma_table_info(t.name) c "
        'LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name '
        "WHERE t.type = 'table' AND c.name LIKE '%!_id' ESCAPE '!'"
    )
    loose = {
        (table, column)
        for table, column, on_delete in columns
        if on_delete not in ("CASCADE", "SET NULL")
        and not column.endswith(
            ("channel_id", "message_id", "interaction_id", "challenge_id", "puzzle_id", "role_id")
        )
    }
    # A result goes with its match, which goes with its chat.
    assert loose == {("results", "chat_id")}


async def test_a_removed_servers_data_goes_after_the_grace_period(club):
    await club.win()
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.advance_time(GRACE_DAYS * DAY - 60)
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]
    await club.env.advance_time(120)
    assert not holds(club, club.guild.id)


async def test_an_outage_is_not_a_removal(club):
    await club.win()
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.advance_time(2 * GRACE_DAYS * DAY)
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_a_server_that_adds_the_bot_again_keeps_its_data(club):
    await club.win()
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.advance_time(DAY)
    await club.restart()  # The simulated server is there again when the bot next connects.
    await club.env.advance_time(2 * GRACE_DAYS * DAY)
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_a_removal_while_the_bot_was_down_is_noticed(club):
    club.sql("INSERT INTO chats (id, is_server, installed, locale) VALUES (7, 1, 1, 'en')")
    club.sql("INSERT INTO chats (id, is_server, installed, locale) VALUES (8, 1, 0, 'en')")
    await club.restart()
    await club.env.advance_time(GRACE_DAYS * DAY + 60)
    assert club.sql("SELECT id FROM chats") == [(8,), (club.guild.id,)]


async def open_policy(club):
    page = (await club.slash(club.ann, "help")).response
    await club.from_hub(club.ann, page, "Privacy")
    return page


async def test_with_nothing_set_help_gives_a_summary_and_the_applications_owner(club):
    with simulated.application(owner=simulated.user_payload(club.env, club.cat)):
        page = await open_policy(club)
    assert "/forget-me" in text(page)
    assert "whoever runs this bot: `@cat`" in text(page)
    assert list(buttons(page)) == ["Back"]


async def test_help_gives_the_operators_own_policy_and_contact(club, monkeypatch, valid_requests):
    monkeypatch.setenv("OPERATOR_CONTACT", "{club}@example.org")
    await club.restart()
    with simulated.application(privacy_policy_url="https://example.org/privacy"):
        page = await open_policy(club)
    assert "whoever runs this bot: {club}@example.org" in text(page)
    assert buttons(page)["Full policy"]["url"] == "https://example.org/privacy"
