"""Ratings, and the leaderboards."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from bot.usecases import people
from bot.usecases.app import Actor, App
from storage import seats, standings, users
from storage.database import Session
from storage.matches import StoredMatch
from storage.names import Names
from storage.seats import RatingChange
from storage.standings import ALL_TIME, WHOLE_BOT, Standing

START_RATING = 1500
PROVISIONAL_GAMES = 5
PAGE_SIZE = 10

# With this beta a gap of 400 points means odds of about ten to one, as in Elo.
_MODEL = PlackettLuce(mu=START_RATING, sigma=250, beta=125, tau=12)


@dataclass(frozen=True)
class Leaderboard:
    monthly: bool
    page: int
    pages: int
    rows: list[tuple[int, Standing]]
    own: tuple[int, Standing] | None
    names: Names
    # The whole bot's ladder, where everyone has a nickname, in place of the chat's.
    whole_bot: bool

    @property
    def tells_nickname(self) -> bool:
        """Such a table is for the viewer alone: a stranger that they played may be in this chat."""
        return self.whole_bot and bool(self.own)


def month_of(now: float) -> int:
    return int(datetime.fromtimestamp(now, UTC).strftime("%Y%m"))


def is_provisional(standing: Standing) -> bool:
    return standing.wins + standing.losses < PROVISIONAL_GAMES


async def rate(tx: Session, stored: StoredMatch, now: float) -> StoredMatch:
    """Move both players' ratings in the match's pool, inside the transaction that ends it."""
    assert stored.match.outcome and stored.pool is not None
    pool, month = stored.pool, month_of(now)
    sides = (stored.match.outcome.winner, stored.match.outcome.winner.opponent)
    before = [
        await standings.get(tx, pool, ALL_TIME, user_id)
        or Standing(user_id, _MODEL.mu, _MODEL.sigma)
        for user_id in (stored.people[side].id for side in sides)
    ]
    teams = _MODEL.rate([[_MODEL.rating(old.points, old.deviation)] for old in before])
    rated = dict(stored.seats)
    for side, old, (new,) in zip(sides, before, teams, strict=True):
        won = side is sides[0]
        change = round(new.mu) - round(old.points)
        rating = RatingChange(round(new.mu), change)
        rated[side] = rated[side]._replace(rating=rating)
        await seats.set_rating(tx, stored.id, side, rating)
        await standings.save(tx, pool, ALL_TIME, _counted(old, new.mu, new.sigma, won))
        so_far = await standings.get(tx, pool, month, old.user_id) or Standing(old.user_id, 0, 0)
        await standings.save(tx, pool, month, _counted(so_far, so_far.points + change, 0, won))
    return replace(stored, seats=rated)


def _counted(old: Standing, points: float, deviation: float, won: bool) -> Standing:
    return Standing(old.user_id, points, deviation, old.wins + won, old.losses + (not won))


async def leaderboard(
    app: App, actor: Actor, monthly: bool, page: int, whole_bot: bool
) -> Leaderboard:
    table = (
        app.db,
        WHOLE_BOT if whole_bot else actor.chat_id,
        month_of(actor.now) if monthly else ALL_TIME,
    )
    pages = max(1, -(-await standings.count(*table) // PAGE_SIZE))
    page = min(page, pages - 1)
    rows = await standings.page(*table, page * PAGE_SIZE, PAGE_SIZE)
    own = await standings.get(*table, actor.user_id)
    listed = [*(row.user_id for row in rows), actor.user_id]
    if whole_bot:
        names: Names = dict.fromkeys(listed, "?") | await users.nicknames(app.db, listed)
    else:
        names = await people.names_here(app, actor, listed)
    return Leaderboard(
        monthly,
        page,
        pages,
        list(enumerate(rows, page * PAGE_SIZE + 1)),
        (await standings.rank(*table, own), own) if own else None,
        names,
        whole_bot,
    )
