"""Ratings, and the leaderboards."""

from dataclasses import dataclass

from bot.core import people
from bot.core.app import Actor, App
from bot.core.ranks import ranked
from bot.core.refusal import outdated
from bot.features.ladder import scoring, seasons
from storage import ledger, seats, standings, users
from storage import seasons as stored_seasons
from storage.ledger import Reset
from storage.names import Names
from storage.seasons import Season
from storage.session import Session
from storage.standings import ALL_TIME, WHOLE_BOT, Period, Standing, Table
from storage.stored_match import StoredMatch

PROVISIONAL_GAMES = 5
PAGE_SIZE = 10
INACTIVE_DAYS = 60
# Either side of the one that is shown, so that a menu holds them and leads to all the rest.
_SEASONS_OFFERED = 12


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
    season: Season | None
    # The chat's seasons to choose from, newest first.
    seasons: list[Season]
    # The viewer's standing, if they are left out for not having played.
    resting: Standing | None
    # Those that this table starts from, by player, and under None the whole ladder's.
    resets: dict[int | None, Reset]

    @property
    def tells_nickname(self) -> bool:
        """Such a table is for the viewer alone: a stranger that they played may be in this chat."""
        return self.whole_bot and bool(self.own or self.resting)


def all_time(chat_id: int, now: float) -> Table:
    """It leaves out those who have stopped playing. They keep their rating."""
    return Table(chat_id, ALL_TIME, now - INACTIVE_DAYS * 86_400)


def is_provisional(standing: Standing) -> bool:
    return standing.wins + standing.losses < PROVISIONAL_GAMES


async def rate(tx: Session, stored: StoredMatch, now: float) -> StoredMatch:
    """Move both players' ratings in the match's pool, inside the transaction that ends it."""
    pool, outcome = stored.stakes.pool, stored.result
    if pool is None or not outcome or len(stored.people) < 2:
        return stored
    sides = outcome.winner, outcome.winner.opponent
    winner_id, loser_id = (stored.people[side].id for side in sides)
    season = await seasons.running_season(tx, pool, now)
    number = season.number if season else None
    before = {}
    for period in scoring.periods(now, number):
        winner, loser = [
            await standings.get(tx, pool, period, user_id) or scoring.newcomer(period, user_id)
            for user_id in (winner_id, loser_id)
        ]
        before[period] = winner, loser
    pairs = (winner_id, loser_id), (loser_id, winner_id)
    gains, formers = zip(*[await standings.take_gains(tx, pool, *p) for p in pairs], strict=True)
    after, ratings, gained = scoring.count(before, gains, scoring.GAIN_LIMIT, now)
    await standings.save(tx, pool, [(period, new) for period in after for new in after[period]])
    await standings.save_gains(tx, pool, [(*p, new) for p, new in zip(pairs, gained, strict=True)])
    await ledger.add(tx, pool, stored.id, number, scoring.GAIN_LIMIT)
    rated = dict(stored.seats)
    for side, rating, stands_for in zip(sides, ratings, formers[::-1], strict=True):
        rated[side] = rated[side]._replace(rating=rating)
        await seats.set_rating(tx, stored.id, side, rating, stands_for)
    return stored._replace(seats=rated)


async def leaderboard(
    app: App, actor: Actor, monthly: bool, page: int, whole_bot: bool
) -> Leaderboard:
    pool = WHOLE_BOT if whole_bot else actor.chat_id
    table = Table(pool, scoring.month_of(actor.now)) if monthly else all_time(pool, actor.now)
    return await _page(app, actor, table, page, await _seasons_up_to(app, pool, 2**62))


async def of_season(app: App, actor: Actor, number: int, page: int) -> Leaderboard:
    offered = await _seasons_up_to(app, actor.chat_id, min(number, 2**62) + _SEASONS_OFFERED)
    if number not in (season.number for season in offered):
        raise outdated()
    return await _page(app, actor, Table(actor.chat_id, Period(season=number)), page, offered)


async def _seasons_up_to(app: App, chat_id: int, number: int) -> list[Season]:
    return await stored_seasons.newest(app.db, chat_id, 2 * _SEASONS_OFFERED + 1, number)


async def _page(
    app: App, actor: Actor, table: Table, page: int, offered: list[Season]
) -> Leaderboard:
    pages = max(1, -(-await standings.count(app.db, table) // PAGE_SIZE))
    page = min(page, pages - 1)
    rows = await standings.page(app.db, table, page * PAGE_SIZE, PAGE_SIZE)
    own = await standings.get(app.db, table.chat_id, table.period, actor.user_id)
    rank = await standings.rank(app.db, table, own) if own else None
    listed, whole_bot = [*(row.user_id for row in rows), actor.user_id], table.chat_id == WHOLE_BOT
    if whole_bot:
        names: Names = dict.fromkeys(listed, "?") | await users.nicknames(app.db, listed)
    else:
        names = await people.names_here(app, actor, listed)
    return Leaderboard(
        bool(table.period.month),
        page,
        pages,
        await _ranked(app, table, rows, page * PAGE_SIZE),
        (rank, own) if own and rank else None,
        names,
        whole_bot,
        next((season for season in offered if season.table == table), None),
        offered,
        None if rank else own,
        await _resets(app, table),
    )


async def _ranked(
    app: App, table: Table, rows: list[Standing], skipped: int
) -> list[tuple[int, Standing]]:
    """A page's first rows may share a rank with the last of the page before."""
    first = (await standings.rank(app.db, table, rows[0]) if rows and skipped else None) or 1
    on_page = ranked(rows, lambda row: row.shown)
    return [(first if rank == 1 else skipped + rank, row) for rank, row in on_page]


async def _resets(app: App, table: Table) -> dict[int | None, Reset]:
    latest: dict[int | None, Reset] = {}
    for reset in await ledger.resets(app.db, table.chat_id):
        if table.period in scoring.periods(reset.made_at, reset.season):
            latest = {**latest, reset.player_id: reset} if reset.player_id else {None: reset}
    return latest
