"""Erasing a person, or a server that removed the bot."""

import logging
from collections.abc import Collection

from bot.core.app import App
from bot.core.events import BoardsOutdated, TournamentChanged
from bot.features.challenges.challenging import announce_dropped
from bot.match import resigning
from storage import bans, challenges, chats, matches, tournaments, users
from storage.challenges import Challenge

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# So many of a person's final boards are redrawn without their name or a rematch.
_FINAL_BOARDS = 25


async def forget(app: App, user_id: int, now: float) -> bool:
    """Resign the person's matches, drop their challenges, and erase them. Their teams play on.

    Gives whether a server has barred them, since that stays.
    """
    dropped: list[Challenge] = []
    while True:
        async with app.db.transaction() as tx:
            dropped += await challenges.delete_involving(tx, user_id)
            # Checked in the transaction, since a match may start while others are resigned.
            running = [each for each in await matches.playing_of(tx, user_id) if not each.teams]
            if not running:
                latest = await matches.latest_of(tx, user_id, _FINAL_BOARDS)
                entered = await tournaments.mark_behind_involving(tx, user_id)
                barred = await bans.anywhere(tx, user_id)
                await users.delete(tx, user_id)
                break
        for stored in running:
            await resigning.forfeit(app, user_id, stored.id, now)
    app.events.announce(BoardsOutdated(latest))
    for tournament_id in entered:
        app.events.announce(TournamentChanged(tournament_id))
    await announce_dropped(app, dropped)
    await app.db.scrub()
    return barred


async def note_removal(app: App, server_id: int, removed_at: float | None) -> None:
    """None means that the server has added the bot."""
    await chats.set_removed(app.db, server_id, removed_at)


async def note_servers(app: App, present: Collection[int], now: float) -> None:
    await chats.reconcile(app.db, present, now)


async def purge_removed_servers(app: App, now: float, present: Collection[int]) -> float | None:
    """Delete the servers whose grace has run out, and say when the next one's does."""
    while removed := await chats.first_removed(app.db):
        chat_id, removed_at = removed
        if chat_id in present:
            await chats.set_removed(app.db, chat_id, None)
            continue
        if (due := removed_at + GRACE_DAYS * 86_400) > now:
            return due
        await chats.delete(app.db, chat_id)
        await app.db.scrub()
        log.info("deleted the data of server %d, which removed the bot", chat_id)
    return None
