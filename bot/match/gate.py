"""The one way into a match. It knows bans, blocks, limits and who is already playing live.

Whoever starts a match calls in the others, on an offer that they made earlier. Someone who has
entered a live match since making it is not called into another live one.
"""

import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

from bot.core import blocking, limits, paces
from bot.core.app import Actor, App
from bot.core.hooks import Hook
from bot.core.refusal import Person, Refusal
from bot.match import nicknames, referee, turn_clock
from rules import Side
from storage import bans, blocks, boards, chats, match_lists, matches, offers, seats, teams
from storage.offers import Offer
from storage.session import Session, Transaction
from storage.standings import WHOLE_BOT
from storage.stored_match import NewMatch, StoredMatch
from storage.values import Place, Terms

log = logging.getLogger(__name__)

PostBoard = Callable[[StoredMatch], Awaitable[None]]
# One board for both sides, or across two chats one for each.
Places = Place | Mapping[Side, Place]

# In the transaction that starts a match.
MATCH_STARTS: Hook[Callable[[App, Transaction, StoredMatch], Awaitable[None]]] = Hook()
# In the transaction that bans a person: the chat, and then the person.
BANNING: Hook[Callable[[App, Transaction, int, int], Awaitable[None]]] = Hook()


async def start(
    app: App,
    tx: Transaction,
    actor: Actor,
    new: NewMatch,
    where: Places,
    offer: Offer | None = None,
) -> StoredMatch:
    """Refuses, or creates the match. It is announced once the transaction commits."""
    new = replace(new, terms=paces.playable(app, new.terms))
    places: list[tuple[Side | None, Place]]
    if isinstance(where, Place):
        await _require_players(tx, actor, new)
        places = [(None, where)]
    else:
        await _require_strangers(tx, actor, new, where)
        await _introduce_strangers(tx, new)
        places = [*where.items()]
    everyone = [user.id for user in new.first.users + new.second.users]
    if in_play := await busy(tx, actor, new.terms, offer, everyone):
        if not isinstance(where, Place):
            raise Refusal("Your opponent has too many running matches just now.")
        raise Refusal(
            "{player} has started another live match meanwhile. Try again when it is over.",
            player=Person(in_play[0]),
        )
    if new.terms.pace.live:
        await offers.clear(tx, everyone)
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


async def join(app: App, tx: Session, actor: Actor, stored: StoredMatch, side: Side) -> None:
    """Refuses, or puts the actor in a team of a running match. `tx` may be a batch of writes."""
    await require_may_join(app.db, actor, [user.id for user in stored.seats[side.opponent].users])
    await teams.join(tx, stored.id, actor.user_id, side)
    if stored.terms.pace.live:
        await offers.clear(tx, [actor.user_id])


async def note_offer(tx: Session, actor: Actor, offer: Offer) -> None:
    """An offer that is made during a live match is the person's own choice of a second one."""
    await offers.note(tx, actor.user_id, offer)


async def busy(
    db: Session, actor: Actor, terms: Terms, offer: Offer | None, people: Collection[int]
) -> list[int]:
    """Those whom the actor cannot call in on that offer, since they are in another live match."""
    others = [user_id for user_id in people if user_id != actor.user_id]
    return await offers.overtaken(db, others, offer) if terms.pace.live and others else []


async def unwilling(
    db: Session,
    actor: Actor,
    terms: Terms,
    offer: Offer,
    first: Collection[int],
    second: Collection[int],
) -> set[int]:
    """Those without whom these two sides could meet: the busy, and who has blocked an opponent."""
    found = set(await busy(db, actor, terms, offer, [*first, *second]))
    for side, other in ((first, second), (second, first)):
        found |= {user_id for user_id, _ in await blocks.made(db, side, set(other) - found)}
    return found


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


async def require_may_join(db: Session, actor: Actor, opponents: Collection[int]) -> None:
    """For a team. The refusal does not say who has blocked whom, or that anyone has."""
    await require_not_banned(db, actor)
    if opponents and await blocking.stands_between(db, [actor.user_id], opponents):
        raise Refusal("That team cannot take you just now.")


async def require_room(db: Session, user_id: int) -> None:
    if await seats.count_playing(db, user_id) >= limits.RUNNING_MATCHES:
        raise Refusal(
            "{player} is at the limit of {limit} running matches. One has to end first.",
            player=Person(user_id),
            limit=limits.RUNNING_MATCHES,
        )


async def _require_players(db: Session, actor: Actor, new: NewMatch) -> None:
    """A tournament asks when someone joins it, so that nothing can stall its rounds.

    A round's pairings stand in spite of a block. Such a match starts only if both are ready.
    """
    if new.tournament_id:
        return
    for user in filter(None, (new.first.user, new.second.user)):
        if user.id != actor.user_id:
            await blocking.require_unblocked(db, actor.user_id, user.id)
        await require_room(db, user.id)
    first, second = ([user.id for user in seat.users] for seat in (new.first, new.second))
    if new.team_mode and await blocking.stands_between(db, first, second):
        raise Refusal("That team cannot take you just now.")
    await require_not_banned(db, actor, *first, *second)


async def _require_strangers(
    db: Session, actor: Actor, new: NewMatch, where: Mapping[Side, Place]
) -> None:
    """No refusal may name the opponent.

    A rematch takes a press from each. To refuse it for a block would tell who the stranger is.
    """
    first, second = ([user.id for user in seat.users] for seat in (new.first, new.second))
    if not new.rematch_of and await blocking.stands_between(db, first, second):
        raise Refusal("Your opponent no longer plays here.")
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
