"""The one way that a match starts. It knows bans, blocks and limits."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.core import blocking, limits
from bot.core.app import Actor, App
from bot.core.hooks import Hook
from bot.core.refusal import Person, Refusal
from bot.match import nicknames, referee, turn_clock
from rules import Side
from storage import bans, boards, chats, match_lists, matches, seats
from storage.database import Session, Transaction
from storage.standings import WHOLE_BOT
from storage.stored_match import NewMatch, StoredMatch
from storage.values import Place

log = logging.getLogger(__name__)

PostBoard = Callable[[StoredMatch], Awaitable[None]]
# One board for both sides, or across two chats one for each.
Places = Place | Mapping[Side, Place]

# In the transaction that starts a match.
MATCH_STARTS: Hook[Callable[[App, Transaction, StoredMatch], Awaitable[None]]] = Hook()
# In the transaction that bans a person: the chat, and then the person.
BANNING: Hook[Callable[[App, Transaction, int, int], Awaitable[None]]] = Hook()


async def start(
    app: App, tx: Transaction, actor: Actor, new: NewMatch, where: Places
) -> StoredMatch:
    """Refuses, or creates the match. It is announced once the transaction commits."""
    places: list[tuple[Side | None, Place]]
    if isinstance(where, Place):
        await _require_players(tx, actor, new)
        places = [(None, where)]
    else:
        await _require_strangers(tx, actor, new, where)
        await _introduce_strangers(tx, new)
        places = [*where.items()]
    clock = turn_clock.first_clock(_mover_first(new), actor.now)
    first_message_id = min(place.message_id or actor.interaction_id for _, place in places)
    capped = await _is_capped(tx, new, actor.now)
    match_id = await matches.add(tx, new, capped, clock, first_message_id, actor.now)
    for side, place in places:
        chat = await chats.get(tx, place.chat_id)
        assert chat
        await boards.add(tx, match_id, place, side, chat.speaks, chat.look)
    stored = await matches.get(tx, match_id)
    assert stored
    tx.after_commit(partial(referee.announce, app, stored, actor.now))
    for hook in app.hooks[MATCH_STARTS]:
        await hook(app, tx, stored)
    log.info("match %d starts in chat %d", stored.id, actor.chat_id)
    return stored


async def post_or_delete(app: App, stored: StoredMatch, post: PostBoard) -> None:
    """For a match that has started without a message."""
    try:
        await post(stored)
    except Exception:
        async with app.lock("match", stored.id):
            await matches.delete(app.db, stored.id)
        app.holds.clear(stored.id)
        raise


async def require_may_play(app: App, actor: Actor) -> None:
    """For a front end, before it shows anything that leads to a match."""
    await require_not_banned(app.db, actor)


async def require_not_banned(db: Session, actor: Actor, *others: int | None) -> None:
    """Refuse if the actor's chat has banned them, or one of those they want to play with."""
    if await bans.holds(db, actor.chat_id, actor.user_id):
        raise Refusal("A manager has barred you from playing in this server.")
    for user_id in filter(None, others):
        if await bans.holds(db, actor.chat_id, user_id):
            raise Refusal("{player} cannot play in this server.", player=Person(user_id))


async def require_room(db: Session, user_id: int) -> None:
    if await seats.count_playing(db, user_id) >= limits.RUNNING_MATCHES:
        raise Refusal(
            "{player} is at the limit of {limit} running matches. One has to end first.",
            player=Person(user_id),
            limit=limits.RUNNING_MATCHES,
        )


async def _require_players(db: Session, actor: Actor, new: NewMatch) -> None:
    """A tournament asks when someone joins it, so that nothing can stall its rounds."""
    if new.tournament_id:
        return
    for user in filter(None, (new.first.user, new.second.user)):
        if user.id != actor.user_id:
            await blocking.require_unblocked(db, actor.user_id, user.id)
        await require_room(db, user.id)
    await require_not_banned(db, actor, *(user.id for user in new.first.users + new.second.users))


async def _require_strangers(
    db: Session, actor: Actor, new: NewMatch, where: Mapping[Side, Place]
) -> None:
    """No refusal may name the opponent."""
    await require_not_banned(db, actor)
    await require_room(db, actor.user_id)
    for side, seat in zip(Side, (new.first, new.second), strict=True):
        assert seat.user
        if await bans.holds(db, where[side].chat_id, seat.user.id):
            raise Refusal("Your opponent no longer plays here.")
        if await seats.count_playing(db, seat.user.id) >= limits.RUNNING_MATCHES:
            raise Refusal("Your opponent has too many running matches just now.")


async def _introduce_strangers(tx: Session, new: NewMatch) -> None:
    """They meet under nicknames, on the whole bot's ladder."""
    for user in new.first.users + new.second.users:
        await nicknames.ensure(tx, user.id)
    await chats.ensure(tx, WHOLE_BOT, "en", is_server=False, installed=False)


async def _is_capped(db: Session, new: NewMatch, now: float) -> bool:
    if new.pool is None or not (new.first.user and new.second.user):
        return False
    pair = new.first.user.id, new.second.user.id
    today = await match_lists.count_rated_between(db, new.pool, pair, now - 86_400)
    return today >= limits.RATED_PER_PAIR_PER_DAY


def _mover_first(new: NewMatch) -> NewMatch:
    """A match that is played on from a position may begin with the second side's turn."""
    if new.played_on_from and new.played_on_from.position.to_move is Side.SECOND:
        return replace(new, first=new.second, second=new.first)
    return new
