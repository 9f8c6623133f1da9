"""Weekly tournaments that are all to start at the same moment, one in each channel."""

import time

from rules.tournament import Format
from storage import chats, stored_tournament, tournaments
from storage.database import Database
from storage.values import Place, Terms

PLAYERS = range(101, 105)


async def open_weeklies(discord, channels, starts_at):
    """Before the bot starts."""
    setup = stored_tournament.Setup("Weekly", Format.KNOCKOUT, Terms(), rated=True)
    db = await Database.open(discord.database)
    try:
        async with db.transaction() as tx:
            for channel in channels:
                overview = int(discord.api.post(channel, {"flags": 1 << 15})["id"])
                place = Place(discord.guild_of[channel], channel, True, overview)
                await chats.ensure(tx, place.chat_id, "en", True, True)
                added = await tournaments.add(tx, place, PLAYERS[0], setup, overview, time.time())
                await tournaments.update(tx, added, weekly=True, starts_at=starts_at)
                for player in PLAYERS:
                    await tournaments.enter(tx, added, player, None)
    finally:
        await db.close()


def started(discord):
    """How many have called all their players."""
    sql = "SELECT count(*) / 2 FROM fixtures WHERE message_id IS NOT NULL"
    return discord.sql(sql)[0][0]
