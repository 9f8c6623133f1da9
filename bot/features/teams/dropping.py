"""Changing or closing lineups other than by a click on their message, which then needs an edit."""

from collections.abc import Iterable

from bot.core import limits
from bot.core.app import Actor, App
from bot.features.teams.events import LineupChanged, LineupDropped
from storage import lineups
from storage.lineups import Lineup
from storage.session import Transaction


async def make_room(app: App, tx: Transaction, actor: Actor) -> None:
    """An organiser's oldest lineup gives way at the limit, so one that is unseen blocks nothing."""
    await _drop(app, tx, await lineups.expired(tx, actor.now))
    own = await lineups.organised_by(tx, actor.user_id)
    await _drop(app, tx, own[limits.OPEN_LINEUPS - 1 :])


async def expired(app: App, now: float) -> float | None:
    """Says when the next one expires.

    They stay stored until `make_room`, so that a click can close a message that no edit reached.
    """
    if (due := await lineups.next_expiry(app.db)) and due <= now:
        async with app.db.transaction() as tx:
            for lineup in await lineups.expired(tx, now):
                await lineups.move(tx, lineup.id, lineup.place.at(None))
                _announce_dropped(app, tx, lineup)
    return await lineups.next_expiry(app.db)


async def when_banned(app: App, tx: Transaction, chat_id: int, user_id: int) -> None:
    for lineup in await lineups.joined_by(tx, user_id):
        if lineup.place.chat_id == chat_id:
            await lineups.set_side(tx, lineup.id, user_id, None)
            app.announce_after(tx, LineupChanged(lineup))


async def when_forgotten(app: App, tx: Transaction, user_id: int) -> None:
    await _drop(app, tx, await lineups.organised_by(tx, user_id))
    for lineup in await lineups.joined_by(tx, user_id):
        app.announce_after(tx, LineupChanged(lineup))


async def _drop(app: App, tx: Transaction, unwanted: Iterable[Lineup]) -> None:
    for lineup in unwanted:
        await lineups.delete(tx, lineup.id)
        _announce_dropped(app, tx, lineup)


def _announce_dropped(app: App, tx: Transaction, lineup: Lineup) -> None:
    if lineup.place.message_id:
        app.announce_after(tx, LineupChanged(lineup))
        app.announce_after(tx, LineupDropped(lineup))
