"""Giving up a match. A confirmation resigns only at the cost that it named."""

from enum import StrEnum

from bot.usecases import play, referee
from bot.usecases.app import Actor, App, Lock
from rules import Series
from storage import matches
from storage.matches import StoredMatch


class Cost(StrEnum):
    VOID = "void"
    LOSS = "loss"
    SERIES = "series"


def cost(stored: StoredMatch) -> Cost:
    if not stored.match.both_have_moved and not stored.tournament_id:
        return Cost.VOID
    return Cost.LOSS if stored.terms.series is Series.SINGLE else Cost.SERIES


async def resign(
    app: App, actor: Actor, match_id: int, *, told: Cost | None = None, version: int | None = None
) -> StoredMatch:
    """The match is still running afterwards if it is no longer as the player was told."""
    async with play.seated(app, actor, match_id, None) as (stored, side):
        if told not in (None, cost(stored)) or version not in (None, stored.version):
            return stored
        return await referee.commit(app, stored, stored.match.resign(side), actor.now)


async def forfeit(app: App, user_id: int, match_id: int, now: float) -> None:
    """For a person who is leaving. It does nothing if the match has ended meanwhile."""
    async with app.lock(Lock.MATCH, match_id):
        stored = await matches.get(app.db, match_id)
        if stored and stored.playing and (side := stored.side_of(user_id)):
            await referee.commit(app, stored, stored.match.resign(side), now)
