"""Closing challenges other than by a click on their own message, which then has to be edited."""

from collections.abc import Iterable

from bot.core.app import Actor, App
from bot.features.challenges.events import ChallengeDropped, ChallengesChanged
from storage import challenges, chats
from storage.challenges import Challenge, Scope
from storage.session import Transaction
from storage.stored_match import StoredMatch


async def all_of(app: App, actor: Actor) -> None:
    async with app.db.transaction() as tx:
        await _drop(app, tx, await challenges.issued_by(tx, actor.user_id))


async def expired(app: App, now: float) -> float | None:
    """Says when the next one expires."""
    if (due := await challenges.next_expiry(app.db)) and due <= now:
        async with app.db.transaction() as tx:
            await _drop(app, tx, await challenges.expired(tx, now), expired=True)
            await challenges.delete_long_expired(tx, now)
    return await challenges.next_expiry(app.db)


async def replaced_by(app: App, seek: Challenge) -> None:
    """Using `/find` again ends the person's earlier wait for the same match."""

    def is_replaced(each: Challenge) -> bool:
        here = each.place.chat_id == seek.place.chat_id
        same_wait = each.terms == seek.terms and (
            here or each.scope is seek.scope is Scope.ANYWHERE
        )
        return bool(each.scope) and each.id != seek.id and same_wait

    if seek.scope:
        async with app.db.transaction() as tx:
            own = await challenges.issued_by(tx, seek.challenger_id)
            await _drop(app, tx, filter(is_replaced, own))


async def when_a_match_starts(app: App, tx: Transaction, stored: StoredMatch) -> None:
    """Someone who is in a live match no longer waits for anyone to start another."""
    everyone = [user for seat in stored.seats.values() for user in seat.users]
    for user in everyone if stored.terms.pace.live else ():
        own = await challenges.issued_by(tx, user.id)
        live = [each for each in own if each.as_of(stored.started_at).terms.pace.live]
        await _drop(app, tx, [each for each in live if not each.opponent_id])


async def when_blocked(app: App, tx: Transaction, user_id: int, blocked_id: int) -> None:
    for one, other in ((user_id, blocked_id), (blocked_id, user_id)):
        own = await challenges.issued_by(tx, one)
        await _drop(app, tx, [each for each in own if each.opponent_id == other])


async def when_banned(app: App, tx: Transaction, chat_id: int, user_id: int) -> None:
    own = await challenges.issued_by(tx, user_id)
    await _drop(app, tx, [each for each in own if each.place.chat_id == chat_id])


async def when_forgotten(app: App, tx: Transaction, user_id: int) -> None:
    await _drop(app, tx, await challenges.involving(tx, user_id))


async def _drop(
    app: App, tx: Transaction, unwanted: Iterable[Challenge], *, expired: bool = False
) -> None:
    for challenge in unwanted:
        await challenges.delete(tx, challenge.id)
        if expired:
            await challenges.keep_expired(tx, challenge)
        app.announce_after(tx, ChallengesChanged(challenge.place.chat_id))
        if chat := await chats.get(tx, challenge.place.chat_id):
            app.announce_after(tx, ChallengeDropped(challenge, chat.speaks, expired))
