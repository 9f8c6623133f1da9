"""A lineup's message: its buttons, and what keeps it current."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import people
from bot.core.delivery import Delivery
from bot.core.refusal import outdated
from bot.features.teams import dropping, forming
from bot.features.teams.events import LineupChanged, LineupDropped
from bot.features.teams.forming import LineupClosed
from bot.features.teams.views import lineup as view
from bot.i18n import language
from bot.match import gate
from rules import Side
from storage.lineups import Lineup
from storage.values import Place

feature = Feature()
feature.hook(gate.BANNING, dropping.when_banned)
feature.hook(people.FORGETTING, dropping.when_forgotten)


@dataclass(frozen=True)
class KeptLineup:
    services: Services
    lineup_id: int

    async def redraw(self) -> Delivery:
        lineup = await forming.current(self.services.app, self.lineup_id)
        if not (lineup and lineup.place.message_id):
            return Delivery.GONE  # Its message may be a board by now.
        delivery = await self.services.messages.edit(lineup.place, view.lineup(lineup))
        if delivery is Delivery.GONE:
            await forming.note_deleted(self.services.app, lineup)
        return delivery


@dataclass(frozen=True)
class DroppedLineup:
    was: KeptLineup
    place: Place
    language: str

    async def redraw(self) -> Delivery:
        services = self.was.services
        async with services.kept.lock(self.was):
            page = view.lineup_closed(language(self.language))
            return await services.messages.edit(self.place, page)


@feature.on(LineupChanged)
def follow(services: Services, change: LineupChanged) -> None:
    services.kept.outdate(KeptLineup(services, change.lineup.id))
    services.scheduler.wake_at(change.lineup.expires_at, expire_lineups, services)


@feature.on(LineupDropped)
def close(services: Services, dropped: LineupDropped) -> None:
    lineup = dropped.lineup
    was = KeptLineup(services, lineup.id)
    services.kept.outdate(DroppedLineup(was, lineup.place, lineup.language))


@feature.duty
async def expire_lineups(services: Services) -> float | None:
    return await dropping.expired(services.app, now())


async def post(ctx: Context, lineup: Lineup) -> None:
    async with _lock(ctx, lineup.id):
        await forming.publish(ctx.app, ctx.actor, lineup, lambda new: ctx.post(view.lineup(new)))
        message = KeptLineup(ctx.services, lineup.id)
        ctx.services.kept.note(message, ctx.services.kept.behind.get(message), Delivery.DONE)


def _lock(ctx: Context, lineup_id: int) -> asyncio.Lock:
    return ctx.services.kept.lock(KeptLineup(ctx.services, lineup_id))


@asynccontextmanager
async def _on_lineup(ctx: Context, lineup_id: int) -> AsyncIterator[None]:
    """One click at a time, so that a slow answer cannot end up on top of the board."""
    if not ctx.carries():
        raise outdated()
    async with _lock(ctx, lineup_id):
        try:
            yield
        except LineupClosed as closed:
            if closed.expired:
                await ctx.update(view.lineup_closed(await places.chat_language(ctx)))
            raise


@feature.action("lineup-join")
async def choose_side(ctx: Context, lineup_id: int, side: Side) -> None:
    await _choose(ctx, lineup_id, side)


@feature.action("lineup-leave")
async def leave(ctx: Context, lineup_id: int) -> None:
    await _choose(ctx, lineup_id, None)


async def _choose(ctx: Context, lineup_id: int, side: Side | None) -> None:
    async with _on_lineup(ctx, lineup_id):
        lineup = await forming.choose_side(ctx.app, ctx.actor, lineup_id, side)
        kept, message = ctx.services.kept, KeptLineup(ctx.services, lineup_id)
        mark = kept.behind.get(message)
        await ctx.update(view.lineup(lineup))
        kept.note(message, mark, Delivery.DONE)


@feature.action("lineup-start")
async def start(ctx: Context, lineup_id: int) -> None:
    async with _on_lineup(ctx, lineup_id):
        stored, left_out = await forming.start(ctx.app, ctx.actor, lineup_id)
        await ctx.boards.answer(ctx, stored)
    if left_out:
        await ctx.tell(view.left_out(ctx.t, left_out))


@feature.action("lineup-cancel")
async def cancel(ctx: Context, lineup_id: int) -> None:
    async with _on_lineup(ctx, lineup_id):
        await forming.cancel(ctx.app, ctx.actor, lineup_id)
        await ctx.update(view.lineup_closed(await places.chat_language(ctx)))
