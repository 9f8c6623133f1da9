"""Interactions that come late or in crowds, and answers that hang or are lost."""

import asyncio
import sqlite3
from contextlib import closing

from rules import Side
from tests.support.standin import buttons, control, is_private, text, until
from tests.support.standin.api import DEFERRED, REPLY, THINKING, UPDATE, Refused

LATE = 40


def hanging(kind):
    async def hang(request, body):
        if request.path.endswith("/callback") and body["type"] == kind:
            await asyncio.Event().wait()

    return hang


async def filled_in(discord, interaction):
    """The private reply, once it has replaced the deferral's placeholder."""
    (original, *_) = await until(lambda: interaction.said, 10)
    await until(lambda: text(original) or discord.api.requests["follow_up"], 10)
    assert discord.api.requests["follow_up"] == 0
    assert interaction.answer == THINKING
    assert is_private(original)
    return original


async def test_what_discord_reported_as_failed_changes_nothing(discord, match):
    await discord.start(ready=False)
    pair, other = await match(), await match(1)
    asked = await discord.click(
        other.board, other.users[Side.FIRST], control(other.board, "resign")
    )
    (question,) = await until(lambda: asked.said)
    issued = await discord.slash(pair.channel, 11, "challenge")
    (invitation,) = await until(lambda: issued.said)

    def state():
        tables = {"matches": "moves, status", "challenges": "id", "tournaments": "id"}
        return {name: discord.sql(f"SELECT {shown} FROM {name}") for name, shown in tables.items()}

    before = state()
    late = [
        await discord.slash(pair.channel, pair.users[Side.FIRST], "move", LATE, path="n"),
        await discord.slash(pair.channel, pair.users[Side.FIRST], "resign", LATE),
        await discord.click(question, other.users[Side.FIRST], buttons(question)["Resign"], LATE),
        await discord.click(invitation, 12, control(invitation, "accept"), LATE),
        await discord.slash(pair.channel, 13, "challenge", LATE),
        await discord.slash(pair.channel, 13, "tournament", LATE),
    ]
    await until(lambda: discord.api.statuses[404] >= len(late), 10)
    await asyncio.sleep(0.5)  # For whatever the bot does on hearing that.
    assert state() == before
    await pair.click(LATE)
    await until(lambda: pair.version == 3, 10)


async def test_a_clicks_answer_that_hangs_is_overtaken_and_the_board_is_drawn(discord, match):
    await discord.start(ready=False)
    pair = await match()
    discord.api.trouble = hanging(UPDATE)
    click = await pair.click()
    await until(lambda: pair.version == 3 and click.answer, 10)
    assert click.answer == DEFERRED


async def test_an_upload_in_progress_does_not_hold_up_the_deferral(discord):
    await discord.start(ready=False)
    discord.api.trouble = hanging(REPLY)
    asked = await discord.slash(discord.channels[0], 11, "rules")
    assert "attachment://" in str(await filled_in(discord, asked))


async def test_a_deferred_private_reply_is_completed_by_editing_it(discord):
    await discord.start(ready=False)
    with closing(sqlite3.connect(discord.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        # Long on its way, so that it is deferred before the wait for the lock runs out.
        asked = await discord.slash(discord.channels[0], 11, "puzzle", age=1.4)
        await until(lambda: asked.answer, 10)
    assert "Your move" in text(await filled_in(discord, asked))


async def test_an_interaction_that_is_already_answered_is_carried_on_by_editing(discord):
    await discord.start(ready=False)

    async def answer_first(request, body):
        if token := request.match_info.get("secret"):
            discord.api.trouble = None
            discord.api.defer(token)

    discord.api.trouble = answer_first
    asked = await discord.slash(discord.channels[0], 11, "history")
    assert "No matches yet" in text(await filled_in(discord, asked))


async def test_a_challenge_whose_receipt_is_lost_stands_once(discord):
    await discord.start(ready=False)

    def lose_the_receipt(message):
        discord.api.on_change = None
        raise Refused(502)

    discord.api.on_change = lose_the_receipt
    channel = discord.channels[0]
    await discord.slash(channel, 11, "challenge")
    (invitation,) = await until(lambda: discord.api.public(channel))
    noted = [(int(invitation["id"]),)]
    await until(lambda: discord.sql("SELECT message_id FROM challenges") == noted, 10)
    await discord.click(invitation, 12, control(invitation, "accept"))
    await until(lambda: control(invitation, "undo"), 10)
    assert discord.api.public(channel) == [invitation]
