"""Giving up a match. A confirmation resigns only at the cost that it named."""

from enum import StrEnum
from typing import NamedTuple

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import play, referee, voting
from bot.match.events import TeamChanged
from rules import Series, Side
from storage import matches, teams
from storage.stored_match import StoredMatch


class Cost(StrEnum):
    VOID = "void"
    # It is lost, but moves no record and no level.
    NOTHING = "nothing"
    LOSS = "loss"
    SERIES = "series"


def cost(stored: StoredMatch) -> Cost:
    if not stored.both_have_moved and not stored.stakes.early_forfeit_counts:
        return Cost.VOID
    if stored.turn_number < stored.stakes.counts_from_turn:
        return Cost.NOTHING
    return Cost.LOSS if stored.terms.series is Series.SINGLE else Cost.SERIES


class Resignation(NamedTuple):
    """The match is still running if it was no longer as told, or if votes are `missing`."""

    stored: StoredMatch
    missing: int = 0


async def resign(
    app: App, actor: Actor, match_id: int, *, told: Cost | None = None, version: int | None = None
) -> Resignation:
    async with play.seated(app, actor, match_id, None) as (stored, side):
        if told not in (None, cost(stored)) or version not in (None, stored.version):
            return Resignation(stored)
        if stored.teams and (missing := await _vote_to_resign(app, actor, stored, side)):
            return Resignation(stored, missing)
        return Resignation(await referee.commit(app, stored, stored.match.resign(side), actor.now))


def wishing_to_resign(stored: StoredMatch, side: Side) -> set[int]:
    """A vote to resign lapses once both sides have played another turn."""
    return {
        member.user.id
        for member in stored.seats[side].members
        if member.resigned_at_turn is not None and member.resigned_at_turn >= stored.turn_number - 1
    }


async def _vote_to_resign(app: App, actor: Actor, stored: StoredMatch, side: Side) -> int:
    """Gives how many more votes it takes. A team that nobody has joined needs none."""
    if not stored.seats[side].members:
        return 0
    if not stored.side_of(actor.user_id):
        raise Refusal("Only those who have played in this match can vote to resign it.")
    await teams.vote_to_resign(app.db, stored.id, actor.user_id, stored.turn_number)
    app.events.announce(TeamChanged(stored))
    wishing = wishing_to_resign(stored, side) | {actor.user_id}
    team = wishing | {member.user.id for member in voting.voters(stored, side)}
    return max(0, len(team) // 2 + 1 - len(wishing))


async def forfeit(app: App, user_id: int, match_id: int, now: float) -> None:
    """For a person who is leaving. It does nothing if the match has ended meanwhile."""
    async with app.lock("match", match_id):
        stored = await matches.get(app.db, match_id)
        if stored and stored.playing and (side := stored.side_of(user_id)):
            await referee.commit(app, stored, stored.match.resign(side), now)
