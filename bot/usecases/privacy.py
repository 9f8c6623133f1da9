"""Erasing a person, or a server that removed the bot."""

import logging
from collections.abc import Collection
from contextlib import suppress

from bot.usecases import play
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal
from storage import challenges, chats, matches, tournaments, users
from storage.challenges import Challenge

log = logging.getLogger(__name__)

GRACE_DAYS = 30


async def forget(app: App, user_id: int, now: float) -> tuple[list[int], list[Challenge]]:
    """Resign the person's matches and erase them. Gives the matches and challenges that ended."""
    resigned: list[int] = []
    closed: list[Challenge] = []
    while True:
        async with app.db.transaction() as tx:
            closed += await challenges.delete_involving(tx, user_id)
            # Checked in the transaction, since a match may start while others are resigned.
            if not (running := await matches.playing_of(tx, user_id)):
                await tournaments.touch_involving(tx, user_id)
                await users.delete(tx, user_id)
                break
        for stored in running:
            with suppress(Refusal):  # It ended by itself meanwhile.
                await play.resign(app, Actor(user_id, stored.place.chat_id, now), stored.id)
            resigned.append(stored.id)
    await app.db.scrub()
    return resigned, closed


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
