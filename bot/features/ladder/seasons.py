"""Seasons: a fresh table for a month or a quarter, which closes by itself and names a champion."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from bot.core import chats
from bot.core.app import Actor, App, Lock
from bot.core.delivery import Delivery
from bot.core.events import SeasonsChanged
from bot.core.refusal import outdated
from storage import admin_log, chats, ledger, names, seasons, standings, users
from storage.admin_log import Act, Entry
from storage.database import Session
from storage.names import Names
from storage.seasons import Plan, RoleTrouble, Season
from storage.standings import Standing, Table

# In months. 0 is no seasons.
LENGTHS = (0, 1, 3)
_RETRY_SECONDS = 60.0


class Podium(NamedTuple):
    season: Season
    rows: list[Standing]
    names: Names
    plan: Plan
    language: str


class Overview(NamedTuple):
    plan: Plan
    running: Season | None


class Unanswered(Exception):
    """Discord could not be asked just now."""


class Server(Protocol):
    """What seasons need of Discord."""

    async def post(self, podium: Podium) -> int | Delivery: ...

    async def find(self, podium: Podium, since: float) -> Delivery | None:
        """`DONE` if it was posted, None if it was not, or why that cannot be seen."""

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


async def running(tx: Session, chat_id: int, now: float) -> Season | None:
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
    if months := (await seasons.plan(tx, chat_id)).months:
        await seasons.add(tx, chat_id, *_bounds(now, months))
    return await _open(tx, chat_id)


async def overview(app: App, actor: Actor) -> Overview:
    return Overview(await seasons.plan(app.db, actor.chat_id), await _open(app.db, actor.chat_id))


async def choose_length(app: App, actor: Actor, months: int, channel_id: int | None) -> None:
    """A season that has been played in keeps its end, so that nobody can stop it while ahead."""
    if months not in LENGTHS:
        raise outdated()
    await chats.register(app, actor)
    async with app.db.transaction() as tx:
        season = await running(tx, actor.chat_id, actor.now)
        await _change(tx, actor, months=months, channel_id=channel_id)
        if season and not await seasons.was_played_in(tx, season):
            await seasons.delete(tx, season)
            season = None
        if months and not season:
            await seasons.add(tx, actor.chat_id, actor.now, _bounds(actor.now, months)[1])
    app.events.announce(SeasonsChanged(actor.chat_id))


async def choose(app: App, actor: Actor, **choice: int | None) -> None:
    """The podium's `channel_id`, or the champion's `role_id`."""
    await chats.register(app, actor)
    async with app.db.transaction() as tx:
        await _change(tx, actor, **choice)
    app.events.announce(SeasonsChanged(actor.chat_id))


async def _change(tx: Session, actor: Actor, **columns: int | None) -> None:
    await seasons.change_plan(tx, actor.chat_id, **columns)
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
                await running(tx, season.chat_id, now())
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
    plan, chat = await seasons.plan(app.db, chat_id), await chats.get(app.db, chat_id)
    if not (rows and chat and plan.channel_id):
        return True
    known = await names.in_chat(app.db, chat_id, [row.user_id for row in rows])
    podium = Podium(season, rows, known, plan, chat.speaks)
    await seasons.update(app.db, season, sending_since=since or now)
    earlier = await server.find(podium, since) if since else None
    return (earlier or await server.post(podium)) is not Delivery.FAILED


async def crown(app: App, server: Server, chat_id: int, now: float) -> float | None:
    """Move the role to the latest champion. Says when to try again, if Discord did not answer."""
    async with app.lock(Lock.CHAMPION, chat_id):
        plan = await seasons.plan(app.db, chat_id)
        closed = [each for each in await seasons.newest(app.db, chat_id, 2) if each.closed]
        champion_id = closed[0].champion_id if closed else None
        wanted = (plan.role_id, champion_id) if plan.role_id and champion_id else None
        given = (
            (plan.given_role_id, plan.holder_id) if plan.given_role_id and plan.holder_id else None
        )
        if given == wanted and not plan.trouble:
            return None
        trouble = None
        try:
            if given and given != wanted:
                trouble = await server.set_role(chat_id, *given, held=False)
                given = given if trouble else None
            if wanted and not trouble:
                trouble = await server.set_role(chat_id, *wanted, held=True)
                given = given if trouble else wanted
        except Unanswered:
            return now + _RETRY_SECONDS
        await seasons.note_role(app.db, chat_id, given, trouble)
        return None
