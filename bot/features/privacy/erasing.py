"""Erasing a person, or a server that removed the bot."""

import logging
from collections.abc import Collection

from bot.core import people
from bot.core.app import App
from bot.match import members, resigning
from bot.match.events import BoardsOutdated
from storage import blocks, chats, match_lists, users

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# So many of a person's final boards are redrawn without their name or a rematch.
_FINAL_BOARDS = 25


async def forget(app: App, user_id: int, now: float) -> None:
    """Resign the person's matches, and erase them. A team with others in it plays on."""
    while True:
        async with app.db.transaction() as tx:
            # Checked in the transaction, since a match may start while others are resigned.
            playing = await match_lists.playing_of(tx, user_id)
            running = [each for each in playing if not members.plays_on_without(each, user_id)]
            if not running:
                latest = await match_lists.latest_of(tx, user_id, _FINAL_BOARDS)
                for hook in app.hooks[people.FORGETTING]:
                    await hook(app, tx, user_id)
                await blocks.keep_unnamed(tx, user_id)
                await users.delete(tx, user_id)
                break
        for stored in running:
            await resigning.forfeit(app, user_id, stored.id, now)
    app.events.announce(BoardsOutdated(latest))
    await app.db.scrub()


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
