"""The owner's panel, and its button in /admin."""

from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import Item, Page
from bot.features.admin.handlers import BUTTONS
from bot.features.owner import notices
from bot.features.owner.handlers.access import is_owner, require_owner
from bot.features.owner.handlers.notices import tell_owner
from bot.features.owner.status import status
from bot.features.owner.views import panel as view

feature = Feature()


async def _offer(ctx: Context) -> Item | None:
    return view.opener() if await is_owner(ctx) else None


feature.hook(BUTTONS, _offer)


@feature.action("owner")
async def open_panel(ctx: Context) -> None:
    await require_owner(ctx)
    await ctx.conclude(await _panel(ctx))


@feature.action("owner-notices")
async def switch_notices(ctx: Context, on: bool) -> None:
    await require_owner(ctx)
    await notices.switch(ctx.app, on)
    ctx.services.scheduler.wake(tell_owner, ctx.services)
    await ctx.conclude(await _panel(ctx))


async def _panel(ctx: Context) -> Page:
    services = ctx.services
    return view.panel(
        await status(ctx.app, ctx.actor.now),
        services.recent_errors,
        servers=len(services.client.guilds),
        makes_backups=bool(services.config.backups_kept),
    )
