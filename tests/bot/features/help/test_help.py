"""The hello to a new server, and the hub that it shares with /help."""

import discord
from discord import app_commands

from bot.features.help.views.topics import TOPICS
from tests.support import simulated
from tests.support.club import buttons, options, picture, private_text, text

DAY = 86_400


def new_server(club, *names):
    """As Discord does it, the bot hears of the server when it has its channels."""
    with simulated.unheard(club.env):
        server = club.env.create_guild("New")
        channels = [server.create_text_channel(name) for name in names]
    return server, channels


async def announce(club, server):
    simulated.announce_server(club.env, server)
    await club.env.settle()


async def test_the_hello_comes_once_and_where_people_talk(club, valid_requests):
    server, _ = new_server(club)
    me, everyone = simulated.bot_as_option(club.env), server.default_role
    may, may_not = (discord.PermissionOverwrite(send_messages=on) for on in (True, False))
    kinds = {
        "no-bots": {me: may_not},
        "rules": {everyone: may_not, me: may},
        "chat": {},
        "memes": {},
    }
    with simulated.unheard(club.env):
        channels = [server.create_text_channel(name, overwrites=kinds[name]) for name in kinds]
    await announce(club, server)
    assert len(club.public(channels[2])) == 1
    await announce(club, server)
    await club.restart()
    await club.restart(downtime=5 * DAY)
    assert [len(club.public(channel)) for channel in channels] == [0, 0, 1, 0]

    (hello,) = club.public(channels[2])
    dan = server.add_member(club.env.create_user("dan"))
    assert text((await club.slash(dan, "help", channels[2])).response) == text(hello)
    assert "One step" in private_text(await club.press(dan, hello, "Learn"))
    assert "Manage Server" in private_text(await club.press(dan, hello, "Set up"))
    assert "Who with?" in private_text(await club.press(dan, hello, "Play"))
    assert "Hello!" in text(hello)
    assert list(buttons(hello)) == ["Play", "Learn", "Set up"]
    assert (await picture(hello, "game.gif")).n_frames > 10


async def test_a_server_with_nowhere_to_write_gets_no_hello_later(club):
    await club.restart()
    assert club.public() == []


async def test_a_server_that_added_the_bot_while_it_was_down_is_greeted_if_that_is_news(club):
    _, (long_ago,) = new_server(club, "general")
    await club.env.advance_time(4 * DAY)
    _, (lately,) = new_server(club, "general")
    await club.restart(downtime=3600)
    assert (len(club.public(long_ago)), len(club.public(lately))) == (0, 1)


async def test_a_hello_that_discord_drops_is_tried_again(club):
    server, (channel,) = new_server(club, "general")
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await announce(club, server)
    assert club.public(channel) == []
    await club.env.advance_time(30)
    assert len(club.public(channel)) == 1


async def open_topic(club, user, title):
    page = (await club.slash(user, "help")).response
    await club.press(user, page, title)
    return page


def everything_said(result):
    return "\n".join(text(each) for each in (result.response, *result.followups) if each)


async def test_two_taps_lead_to_every_command(club, valid_requests):
    await club.win(club.boss, club.bob)
    hub = (await club.slash(club.boss, "help")).response
    ways = [(club.from_hub, None, label.partition(" ")[2]) for label in options(hub).values()]
    assert {"Today's puzzle", "My mistakes", "Puzzle table"} <= {way[2] for way in ways}
    ways += [(club.press, "Set up", entry.label) for entry in TOPICS["setup"].entries]
    for choose, topic, label in ways:
        page = (await club.slash(club.boss, "help")).response
        if topic:
            await club.press(club.boss, page, topic)
        shown = text(page)
        result = await choose(club.boss, page, label)
        said = everything_said(result)
        assert result.modal or said or text(page) != shown, label
        assert "out of date" not in said, label
    entries = [entry for topic in TOPICS.values() for entry in topic.entries]
    reached = {entry.command for entry in entries if entry.label in [way[2] for way in ways]}
    # Play and Learn lead to these. Review is hidden here, where the computer is off.
    reached |= {"play", "find", "challenge", "learn", "review"}
    tree = club.env.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    assert reached == {command.name for command in tree}
    # The only other kind of command is another way to /challenge.
    menus = [c for c in club.env.bot.tree.get_commands() if isinstance(c, app_commands.ContextMenu)]
    assert [menu.name for menu in menus] == ["Challenge"]


async def test_an_old_hub_serves_a_new_match_and_asks_before_resigning(club):
    pages = [(await club.slash(club.ann, "help")).response for _ in range(2)]
    for page in pages:
        await club.forge(club.ann, page, "help-topic:match")  # As a released hub's button does.
    await club.start()
    board = (await club.press(club.ann, pages[0], "Board")).response
    await club.ann.submit_modal(await club.press(club.ann, pages[1], "Type a path"), {"path": "n"})
    assert f"{club.bob.mention} to move" in text(board)
    assert "Resign?" in private_text(await club.press(club.ann, pages[0], "Resign"))
    assert "out of date" in private_text(await club.forge(club.ann, pages[0], "help-run:resign"))
    assert club.sql("SELECT status FROM matches") == [("playing",)]
    assert "Manage Server" in private_text(await club.forge(club.ann, board, "help-run:settings"))


async def test_a_group_dm_is_offered_only_what_works_there(club):
    with simulated.group_dm(club.ann):
        assert "Set up" not in buttons((await club.slash(club.ann, "help")).response)
        assert "Tournament" not in str(options((await club.slash(club.ann, "help")).response))
        page = await open_topic(club, club.ann, "Play")
        invitation = (await club.press(club.ann, page, "Anyone")).response
        await club.press(club.bob, invitation, "Accept")
    assert "to move" in text(invitation)
