"""Seasons: a fresh table for a month or a quarter, which closes and names its champions."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from bot.core.app import Actor, App
from bot.core.chats import register
from bot.core.delivery import Delivery, Unanswered
from bot.core.ranks import ranked
from bot.core.refusal import outdated
from bot.features.ladder.events import SeasonsChanged
from storage import admin_log, chats, ledger, names, seasons, standings, users
from storage.admin_log import Act, Entry
from storage.chats import RoleTrouble
from storage.names import Names
from storage.seasons import Season, SeasonSettings
from storage.session import Session
from storage.standings import Standing

# In months. 0 is no seasons.
LENGTHS = (0, 1, 3)
_RETRY_SECONDS = 60.0
# The first three places, however many share them, up to this many rows.
_PODIUM_ROWS = 10


class Podium(NamedTuple):
    season: Season
    rows: list[tuple[int, Standing]]
    champions: list[int]
    names: Names
    settings: SeasonSettings
    language: str


class SeasonOverview(NamedTuple):
    settings: SeasonSettings
    running: Season | None


class Server(Protocol):
    """What seasons need of Discord."""

    async def post(self, podium: Podium, tried_at: float | None) -> int | Delivery:
        """Unless the try at that time has already posted it."""

    async def is_member(self, chat_id: int, user_id: int) -> bool:
        """Raises `Unanswered`."""

    async def set_role(
        self, chat_id: int, role_id: int, user_id: int, held: bool
    ) -> RoleTrouble | None:
        """Give or take the role. Raises `Unanswered`."""


def _bounds(now: float, months: int) -> tuple[float, float]:
    """The start and the end of the UTC month or quarter."""
    day = datetime.fromtimestamp(now, UTC)
    first = (day.year * 12 + day.month - 1) // months * months
    start, end = (datetime(m // 12, m % 12 + 1, 1, tzinfo=UTC) for m in (first, first + months))
    return start.timestamp(), end.timestamp()


async def _open(db: Session, chat_id: int) -> Season | None:
    return next((each for each in await seasons.newest(db, chat_id, 1) if not each.closed), None)


async def running_season(tx: Session, chat_id: int, now: float) -> Season | None:
    """One whose time is up is closed first, so that no match counts in it late.

    A season in which nobody played leaves no trace.
    """
    season = await _open(tx, chat_id)
    if not season or now < season.ends_at:
        return season
    if await seasons.was_played_in(tx, season):
        await seasons.update(tx, season, closed=True)
    else:
        await seasons.delete(tx, season)
    if months := (await seasons.settings(tx, chat_id)).months:
        await seasons.add(tx, chat_id, *_bounds(now, months))
    return await _open(tx, chat_id)


async def season_overview(app: App, actor: Actor) -> SeasonOverview:
    return SeasonOverview(
        await seasons.settings(app.db, actor.chat_id), await _open(app.db, actor.chat_id)
    )


async def choose_length(app: App, actor: Actor, months: int, channel_id: int | None) -> None:
    """A season that has been played in keeps its end, so that nobody can stop it while ahead."""
    if months not in LENGTHS:
        raise outdated()
    await register(app, actor)
    async with app.db.transaction() as tx:
        season = await running_season(tx, actor.chat_id, actor.now)
        await _change(tx, actor, months=months, channel_id=channel_id)
        if season and not await seasons.was_played_in(tx, season):
            await seasons.delete(tx, season)
            season = None
        if months and not season:
            await seasons.add(tx, actor.chat_id, actor.now, _bounds(actor.now, months)[1])
    app.events.announce(SeasonsChanged(actor.chat_id))


async def choose(app: App, actor: Actor, **choice: int | None) -> None:
    """The podium's `channel_id`, or the champion's `role_id`."""
    await register(app, actor)
    async with app.db.transaction() as tx:
        await _change(tx, actor, **choice)
    app.events.announce(SeasonsChanged(actor.chat_id))


async def _change(tx: Session, actor: Actor, **columns: int | None) -> None:
    await seasons.change_settings(tx, actor.chat_id, **columns)
    await users.ensure(tx, actor.user_id)
    await admin_log.add(tx, actor.chat_id, Entry(Act.SEASONS, actor.now, actor.user_id))


async def close_due(app: App, server: Server, now: Callable[[], float]) -> float | None:
    """Close the seasons whose time is up and post their podiums. Says when the next is due."""
    while first := await seasons.first_due(app.db):
        due_at, season = first
        if due_at > now():
            return due_at
        if not season.closed:
            async with app.db.transaction() as tx:
                await running_season(tx, season.chat_id, now())
            continue
        await seasons.update(app.db, season, due_at=now() + _RETRY_SECONDS)
        if await _celebrate(app, server, season, now()):
            await seasons.update(app.db, season, due_at=None)
    return None


async def _celebrate(app: App, server: Server, season: Season, now: float) -> bool:
    """False if it is to be tried again.

    A send is noted before it is made. After a kill, the channel shows whether it arrived.
    """
    chat_id, since = season.chat_id, season.sending_since
    if await ledger.recount_owed(app.db, chat_id) or await crown(app, server, chat_id, now):
        return False
    if await seasons.uncrowned(app.db, chat_id):
        return False
    top = await standings.page(app.db, season.table, 0, _PODIUM_ROWS)
    rows = [(rank, row) for rank, row in ranked(top, lambda row: row.shown) if rank <= 3]
    settings, chat = await seasons.settings(app.db, chat_id), await chats.get(app.db, chat_id)
    if not (rows and chat and settings.channel_id):
        return True
    known = await names.in_chat(app.db, chat_id, [row.user_id for _, row in rows])
    podium = Podium(
        season, rows, await seasons.champions(app.db, season), known, settings, chat.speaks
    )
    await seasons.update(app.db, season, sending_since=since or now)
    return await server.post(podium, since) is not Delivery.FAILED


async def chats_to_crown(app: App) -> list[int]:
    return await seasons.chats_to_crown(app.db)


async def crown(app: App, server: Server, chat_id: int, now: float) -> float | None:
    """Name the champions that are owed, and move the role to the latest.

    Says when to try again, if Discord did not answer. A recount comes here again when it ends.
    """
    async with app.lock("champion", chat_id):
        try:
            for season in await seasons.uncrowned(app.db, chat_id):
                if not await _name_champions(app, server, season):
                    return None
            await _move_role(app, server, chat_id)
        except Unanswered:
            return now + _RETRY_SECONDS
        return None


async def _name_champions(app: App, server: Server, season: Season) -> bool:
    """The best who are still in the server. False if the table awaits a recount."""
    # Whoever was crowned before does not lose the title by leaving afterwards.
    here, gone = set(await seasons.champions(app.db, season)), set[int]()
    while True:
        async with app.db.transaction() as tx:
            if await ledger.recount_owed(tx, season.chat_id):
                return False
            leaders = await standings.leaders(tx, season.table, without=gone)
            if leaders <= here:
                await seasons.crown(tx, season, leaders)
                return True
        for user_id in leaders - here:
            (here if await server.is_member(season.chat_id, user_id) else gone).add(user_id)


async def _move_role(app: App, server: Server, chat_id: int) -> None:
    settings = await seasons.settings(app.db, chat_id)
    closed = [each for each in await seasons.newest(app.db, chat_id, 2) if each.closed]
    wanted = set(await seasons.champions(app.db, closed[0]) if closed and settings.role_id else ())
    holders = await seasons.holders(app.db, chat_id)
    keep = holders & wanted if settings.given_role_id == settings.role_id else set()

    async def move(role_id: int | None, user_ids: set[int], held: bool) -> RoleTrouble | None:
        trouble = None
        for user_id in user_ids:
            if not (failed := await server.set_role(chat_id, role_id or 0, user_id, held)):
                await seasons.note_holder(app.db, chat_id, user_id, held)
            trouble = trouble or failed
        return trouble

    trouble = await move(settings.given_role_id, holders - keep, held=False)
    if not trouble and wanted - keep:
        await seasons.change_settings(app.db, chat_id, given_role_id=settings.role_id)
        trouble = await move(settings.role_id, wanted - keep, held=True)
    if trouble != settings.trouble:
        await seasons.change_settings(app.db, chat_id, trouble=trouble)
