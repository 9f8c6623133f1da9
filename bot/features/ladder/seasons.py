"""Seasons: a fresh table for a month or a quarter, which closes by itself and names a champion."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from bot.core.app import Actor, App
from bot.core.chats import register
from bot.core.delivery import Delivery, Unanswered
from bot.core.refusal import outdated
from bot.features.ladder.events import SeasonsChanged
from storage import admin_log, chats, ledger, names, seasons, standings, users
from storage.admin_log import Act, Entry
from storage.chats import RoleTrouble
from storage.database import Session
from storage.names import Names
from storage.seasons import Season, SeasonSettings
from storage.standings import Standing, Table

# In months. 0 is no seasons.
LENGTHS = (0, 1, 3)
_RETRY_SECONDS = 60.0


class Podium(NamedTuple):
    season: Season
    rows: list[Standing]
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
        top = await standings.page(tx, Table(chat_id, season.period), 0, 1)
        await seasons.update(tx, season, closed=True, champion_id=top[0].user_id if top else None)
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
    rows = await standings.page(app.db, Table(chat_id, season.period), 0, 3)
    settings, chat = await seasons.settings(app.db, chat_id), await chats.get(app.db, chat_id)
    if not (rows and chat and settings.channel_id):
        return True
    known = await names.in_chat(app.db, chat_id, [row.user_id for row in rows])
    podium = Podium(season, rows, known, settings, chat.speaks)
    await seasons.update(app.db, season, sending_since=since or now)
    return await server.post(podium, since) is not Delivery.FAILED


async def crown(app: App, server: Server, chat_id: int, now: float) -> float | None:
    """Move the role to the latest champion. Says when to try again, if Discord did not answer."""
    async with app.lock("champion", chat_id):
        settings = await seasons.settings(app.db, chat_id)
        closed = [each for each in await seasons.newest(app.db, chat_id, 2) if each.closed]
        champion_id = closed[0].champion_id if closed else None
        wanted = (settings.role_id, champion_id) if settings.role_id and champion_id else None
        held_now = (
            (settings.given_role_id, settings.holder_id)
            if settings.given_role_id and settings.holder_id
            else None
        )
        if held_now == wanted and not settings.trouble:
            return None
        trouble = None
        try:
            if held_now and held_now != wanted:
                trouble = await server.set_role(chat_id, *held_now, held=False)
                held_now = held_now if trouble else None
            if wanted and not trouble:
                trouble = await server.set_role(chat_id, *wanted, held=True)
                held_now = held_now if trouble else wanted
        except Unanswered:
            return now + _RETRY_SECONDS
        await seasons.note_role(app.db, chat_id, held_now, trouble)
        return None
