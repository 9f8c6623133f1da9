"""Finding an opponent: pair with someone's open challenge, or else wait with one's own."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.challenges import challenging, dropping
from bot.features.challenges.challenging import Invitations
from bot.features.challenges.events import ChallengesChanged
from bot.features.ladder import START_RATING
from bot.match import gate
from rules import Side
from storage import challenges as stored_challenges
from storage.challenges import Challenge, First, Scope
from storage.chats import Chat
from storage.seats import Seat
from storage.session import Transaction
from storage.standings import WHOLE_BOT
from storage.stored_match import NewMatch, StoredMatch
from storage.values import Place, Terms


class Found(NamedTuple):
    """`waited` is the challenge of the person who was there first."""

    stored: StoredMatch
    waited: Challenge


def seek(actor: Actor, chat: Chat, pace: str | None, scope: Scope) -> Challenge:
    """What `/find` asks for: the chat's rules, or with strangers the standard ones."""
    terms = chat.terms.changed(pace=pace)
    if scope is Scope.ANYWHERE:
        require_strangers_allowed(actor, chat)
        terms = Terms(pace=terms.pace)
    place = actor.place.at(None)
    return Challenge(place, actor.user_id, None, First.RANDOM, terms, True, actor.now, scope=scope)


def require_strangers_allowed(actor: Actor, chat: Chat) -> None:
    if not chat.anywhere:
        raise Refusal("A manager has switched off matches with other servers.")
    if not actor.place.reachable:
        raise Refusal("To play a stranger, use a server that has added me, or a DM with me.")


def takes_anyone(draft: Challenge) -> bool:
    """Whether it asks for nothing that a waiting person's match might lack."""
    return (
        not draft.opponent_id and draft.rated and draft.first is First.RANDOM and not draft.thread
    )


async def find(
    app: App,
    actor: Actor,
    draft: Challenge,
    invitations: Invitations,
    can_see: Callable[[Place], bool],
) -> Found | None:
    """None if the actor now waits. `can_see` tells which of the chat's channels they can see."""
    anywhere = draft.scope is Scope.ANYWHERE
    # Held until the invitation is posted, so that of two who arrive together one finds the other.
    everywhere = app.lock("finding", WHOLE_BOT, draft.terms) if anywhere else nullcontext()
    async with app.lock("finding", actor.chat_id, draft.terms), everywhere:
        async with app.db.transaction() as tx:
            await gate.require_room(tx, actor.user_id)
            waiting = await stored_challenges.waiting_for(
                tx, draft, START_RATING, limits.RUNNING_MATCHES
            )
            in_sight = (c for c in waiting if c.place.chat_id != actor.chat_id or can_see(c.place))
            partner = await _first_willing(tx, actor, in_sight)
            stored = await _pair(app, tx, actor, partner) if partner else None
        if partner and stored:
            await dropping.replaced_by(app, draft)
            return Found(stored, partner)
        await challenging.issue(app, actor, draft, invitations)
        return None


async def _first_willing(
    tx: Transaction, actor: Actor, waiting: Iterable[Challenge]
) -> Challenge | None:
    for each in waiting:
        pair = [actor.user_id], [each.challenger_id]
        if not await gate.unwilling(tx, actor, each.terms, each.offer, *pair):
            return each
    return None


async def _pair(app: App, tx: Transaction, actor: Actor, partner: Challenge) -> StoredMatch:
    await stored_challenges.delete(tx, partner.id)
    app.announce_after(tx, ChallengesChanged(partner.place.chat_id))
    if partner.place.chat_id == actor.chat_id:
        return await challenging.start_match(app, tx, actor, partner, partner.place)
    players = [(partner.challenger_id, partner.place), (actor.user_id, actor.place.at(None))]
    first, second = players if partner.first.is_challenger() else reversed(players)
    new = NewMatch(
        partner.terms, Seat.person(first[0]), Seat.person(second[0]), WHOLE_BOT, None, partner.id
    )
    places = {Side.FIRST: first[1], Side.SECOND: second[1]}
    return await gate.start(app, tx, actor, new, places, partner.offer)
