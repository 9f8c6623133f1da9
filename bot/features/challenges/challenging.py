"""Challenges between people."""

import asyncio
from dataclasses import replace
from typing import Protocol

from bot.core import blocking, limits, paces
from bot.core.app import Actor, App
from bot.core.delivery import POSTING_SECONDS
from bot.core.refusal import Refusal, outdated
from bot.features.challenges import dropping, pestering
from bot.features.challenges.events import ChallengeIssued, ChallengesChanged
from bot.i18n import N_
from bot.match import access, gate
from rules import Game, Side
from storage import challenges, chats, matches
from storage.challenges import Challenge, First
from storage.chats import Chat
from storage.seats import Seat
from storage.session import Transaction
from storage.stored_match import NewMatch, StoredMatch
from storage.values import Place, Terms

# After this long the challenger has probably looked away, and an edit would not tell them.
_ATTENTION_SECONDS = 60


class ChallengeClosed(Refusal):
    """It was answered or withdrawn, or it expired."""

    def __init__(self) -> None:
        super().__init__(N_("This challenge is no longer open."))


class TooManyChallenges(Refusal):
    def __init__(self) -> None:
        super().__init__(
            N_("You are at the limit of {limit} open challenges. Withdraw one first."),
            limit=limits.OPEN_CHALLENGES,
        )


class Invitations(Protocol):
    """The messages that offer challenges."""

    async def post(self, challenge: Challenge, ping_role: bool) -> int | None:
        """Gives the new message's id, or raises. None means that the touch board shows it."""

    async def is_deleted(self, place: Place) -> bool: ...


def from_position(
    actor: Actor, chat: Chat, game: Game, side: Side, opponent_id: int | None
) -> Challenge:
    """An unrated game that goes on from there, with the challenger on that side."""
    first = First.ME if side is Side.FIRST else First.OPPONENT
    terms, place = Terms(game.pitch, pace=chat.terms.pace), actor.place.at(None)
    draft = Challenge(place, actor.user_id, opponent_id, first, terms, False, actor.now)
    return replace(draft, any_pace=not chat.pace_chosen, played_on_from=game)


async def issue(app: App, actor: Actor, draft: Challenge, invitations: Invitations) -> None:
    """If its invitation cannot be posted, there is no challenge."""
    if draft.opponent_id == actor.user_id:
        raise Refusal("You cannot challenge yourself. For a game on your own, try `/play`.")
    draft = replace(draft, terms=paces.playable(app, draft.terms))
    if len(earlier := await challenges.issued_by(app.db, actor.user_id)) >= limits.OPEN_CHALLENGES:
        await asyncio.gather(*(drop_if_invisible(app, actor, c, invitations) for c in earlier))
    async with app.db.transaction(brief=True) as tx:
        await gate.require_room(tx, actor.user_id)
        if len(await challenges.issued_by(tx, actor.user_id)) >= limits.OPEN_CHALLENGES:
            raise TooManyChallenges
        await gate.require_not_banned(tx, actor, draft.opponent_id)
        await pestering.require_wanted(tx, draft)
        # In a private thread, a role's mention would let its members in. They wait for whole games.
        for_anyone = not (draft.opponent_id or draft.place.private_thread or draft.played_on_from)
        ping_role = for_anyone and await chats.claim_role_ping(tx, actor.chat_id, actor.now)
        issued = await challenges.add(tx, replace(draft, first_message_id=actor.interaction_id))
        await gate.note_offer(tx, actor, issued.offer)
    app.events.announce(ChallengeIssued(issued))
    try:
        message_id = await invitations.post(issued, ping_role)
    except Exception:
        async with app.db.transaction() as tx:
            await challenges.delete(tx, issued.id)
            await pestering.uncount(tx, issued)
        raise
    await challenges.set_message(app.db, issued.id, message_id)
    app.events.announce(ChallengesChanged(actor.chat_id))
    await dropping.replaced_by(app, issued)


async def drop_if_invisible(
    app: App, actor: Actor, challenge: Challenge, invitations: Invitations
) -> bool:
    """Discord does not say when an invitation is deleted, so it is asked when that matters."""
    if challenge.place.message_id:
        invisible = await invitations.is_deleted(challenge.place)
    else:
        invisible = actor.now - challenge.created_at > POSTING_SECONDS
    if invisible:
        await challenges.delete(app.db, challenge.id)
        app.events.announce(ChallengesChanged(challenge.place.chat_id))
    return invisible


async def accept(
    app: App, actor: Actor, challenge_id: int, place: Place | None
) -> tuple[Challenge, StoredMatch]:
    """Start the match, with the message at that place as its board: by default, its invitation."""
    async with app.db.transaction(brief=True) as tx:
        challenge = await _take(app, tx, actor, challenge_id, place)
        if actor.user_id == challenge.challenger_id:
            raise Refusal("This is your own challenge. Someone else has to accept it.")
        _require_addressee(challenge, actor)
        stored = await start_match(app, tx, actor, challenge, place or challenge.place)
    return challenge, stored


async def start_match(
    app: App, tx: Transaction, actor: Actor, challenge: Challenge, place: Place
) -> StoredMatch:
    challenge = challenge.as_of(actor.now)
    players = [challenge.challenger_id, actor.user_id]
    await pestering.note_answer(tx, actor.user_id, challenge.challenger_id)
    first_id, second_id = players if challenge.first.is_challenger() else reversed(players)
    new = NewMatch(
        challenge.terms,
        Seat.person(first_id),
        Seat.person(second_id),
        pool=actor.chat_id if challenge.rated else None,
        challenge_id=challenge.id,
        rematch_of=challenge.rematch_of,
        played_on_from=challenge.played_on_from,
    )
    return await gate.start(app, tx, actor, new, place, challenge.offer)


def needs_telling(accepted: Challenge, stored: StoredMatch, *, always: bool = False) -> bool:
    """Whether the challenger should be pinged. In a slow match, their turn's own ping may do it."""
    challenger, live = stored.user(accepted.challenger_id), stored.terms.pace.live
    if not (challenger and challenger.reminders):
        return bool(challenger and accepted.scope)  # To use /find is to ask for this ping.
    if always or accepted.scope or accepted.is_late(stored.started_at):
        return live or not stored.waits_on(challenger.id)
    return live and stored.started_at - accepted.created_at > _ATTENTION_SECONDS


async def decline(app: App, actor: Actor, challenge_id: int, *, block: bool = False) -> Challenge:
    """The challenger declining their own challenge withdraws it."""
    async with app.db.transaction() as tx:
        challenge = await _take(app, tx, actor, challenge_id, actor.place)
        if actor.user_id != challenge.challenger_id:
            if not challenge.opponent_id:
                raise Refusal("Anyone may accept this challenge, so there is no need to decline.")
            _require_addressee(challenge, actor)
            await pestering.note_answer(tx, actor.user_id, challenge.challenger_id)
        if block:
            _require_addressee(challenge, actor)
            if not challenge.opponent_id:
                raise outdated()
            await blocking.block(app, tx, actor.user_id, challenge.challenger_id)
    return challenge


async def withdraw(app: App, actor: Actor, challenge_id: int) -> Challenge:
    async with app.db.transaction() as tx:
        challenge = await _take(app, tx, actor, challenge_id, actor.place)
        if actor.user_id != challenge.challenger_id:
            raise Refusal("Only the challenger can withdraw a challenge.")
    return challenge


async def match_from(app: App, actor: Actor, challenge_id: int) -> StoredMatch | None:
    """The match that a closed challenge became, if it was accepted."""
    stored = await matches.from_challenge(app.db, challenge_id)
    if stored and not stored.board_in(actor.chat_id):
        raise outdated()
    return stored if stored and access.may_see(stored, actor) else None


async def position_of(app: App, actor: Actor, challenge_id: int) -> Game | None:
    """The game that an open challenge in the actor's channel would go on from."""
    challenge = await challenges.get(app.db, challenge_id)
    if not challenge or challenge.place.channel_id != actor.place.channel_id:
        raise ChallengeClosed
    return challenge.played_on_from


async def _take(
    app: App, tx: Transaction, actor: Actor, challenge_id: int, invitation: Place | None
) -> Challenge:
    """Delete the challenge. A refusal afterwards rolls that back."""
    challenge = await challenges.get(tx, challenge_id)
    if challenge and challenge.place.chat_id != actor.chat_id:
        raise outdated()
    if not challenge or challenge.expires_at <= actor.now:
        raise ChallengeClosed
    if invitation and invitation.message_id and invitation.message_id < challenge.first_message_id:
        raise ChallengeClosed  # It had this number before the database was restored.
    await challenges.delete(tx, challenge_id)
    app.announce_after(tx, ChallengesChanged(actor.chat_id))
    return challenge


def _require_addressee(challenge: Challenge, actor: Actor) -> None:
    if challenge.opponent_id not in (None, actor.user_id):
        raise Refusal("This challenge is for someone else. Start your own with `/challenge`.")
