"""Challenges and rematches between people."""

import random
from dataclasses import replace

from bot.i18n import N_
from bot.usecases import limits, referee
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal, outdated
from rules import Side
from storage import challenges
from storage.challenges import Challenge, First
from storage.database import Session
from storage.matches import Pairing, StoredMatch
from storage.values import Place


class ChallengeClosed(Refusal):
    """It was answered or withdrawn, or it expired."""

    def __init__(self) -> None:
        super().__init__(N_("This challenge is no longer open."))


def kicks_off(first: First) -> bool:
    """Whether the challenger does."""
    return random.random() < 0.5 if first is First.RANDOM else first is First.ME


async def issue(app: App, challenge: Challenge) -> Challenge:
    if challenge.opponent_id == challenge.challenger_id:
        raise Refusal("You cannot challenge yourself. For a game on your own, try `/play`.")
    async with app.db.transaction() as tx:
        await referee.require_room(tx, challenge.challenger_id)
        if await challenges.count_by(tx, challenge.challenger_id) >= limits.OPEN_CHALLENGES:
            raise Refusal(
                "You are at the limit of {limit} open challenges. Withdraw one first.",
                limit=limits.OPEN_CHALLENGES,
            )
        return await challenges.add(tx, challenge)


def rematch(stored: StoredMatch, side: Side, place: Place, now: float) -> Challenge:
    """The same terms, with the kick-off swapped."""
    opponent_id = stored.user_id(side.opponent)
    if not opponent_id:
        raise Refusal("Your opponent no longer plays here.")
    return Challenge(
        place,
        stored.players[side].id,
        opponent_id,
        First.OPPONENT if side is Side.FIRST else First.ME,
        stored.terms,
        stored.rated or stored.capped,
        now,
        rematch_of=stored.id,
    )


async def accept(
    app: App, actor: Actor, challenge_id: int, message_id: int | None
) -> tuple[Challenge, StoredMatch]:
    """Start the match, with that message as its board."""
    async with app.db.transaction() as tx:
        challenge = await _take(tx, actor, challenge_id)
        if actor.user_id == challenge.challenger_id:
            raise Refusal("This is your own challenge. Someone else has to accept it.")
        _require_addressee(challenge, actor)
        players = [challenge.challenger_id, actor.user_id]
        for user_id in players:
            await referee.require_room(tx, user_id)
        first_id, second_id = players if kicks_off(challenge.first) else reversed(players)
        pairing = Pairing(
            replace(challenge.place, message_id=message_id),
            challenge.terms,
            first_id,
            second_id,
            challenge.rated,
            challenge_id=challenge.id,
            rematch_of=challenge.rematch_of,
        )
        stored = await referee.start(tx, pairing, actor.now)
    app.on_match_change(stored)
    return challenge, stored


async def decline(app: App, actor: Actor, challenge_id: int) -> Challenge:
    """The challenger declining their own challenge withdraws it."""
    async with app.db.transaction() as tx:
        challenge = await _take(tx, actor, challenge_id)
        if actor.user_id != challenge.challenger_id:
            if not challenge.opponent_id:
                raise Refusal("Anyone may accept this challenge, so there is no need to decline.")
            _require_addressee(challenge, actor)
        return challenge


async def withdraw(app: App, actor: Actor, challenge_id: int) -> Challenge:
    async with app.db.transaction() as tx:
        challenge = await _take(tx, actor, challenge_id)
        if actor.user_id != challenge.challenger_id:
            raise Refusal("Only the challenger can withdraw a challenge.")
        return challenge


async def _take(tx: Session, actor: Actor, challenge_id: int) -> Challenge:
    """Delete the challenge. A refusal afterwards rolls that back."""
    challenge = await challenges.get(tx, challenge_id)
    if challenge and challenge.place.chat_id != actor.chat_id:
        raise outdated()
    if not challenge or challenge.expires_at <= actor.now:
        raise ChallengeClosed
    await challenges.delete(tx, challenge_id)
    return challenge


def _require_addressee(challenge: Challenge, actor: Actor) -> None:
    if challenge.opponent_id not in (None, actor.user_id):
        raise Refusal("This challenge is for someone else. Start your own with `/challenge`.")
