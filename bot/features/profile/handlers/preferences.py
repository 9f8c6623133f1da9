"""/preferences, for one person."""

from typing import Any

from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core import blocking
from bot.core.refusal import outdated
from bot.features.profile import preferences
from bot.features.profile.views import preferences as view
from bot.i18n import N_
from storage.users import Challengers, Confirm

feature = Feature()


@feature.command(
    "preferences", N_("Reminders, confirmations, who may challenge you, and a text-only board")
)
async def open_panel(ctx: Context) -> None:
    await ctx.conclude(view.preferences(ctx.t, await preferences.panel(ctx.app, ctx.actor)))


async def _show(ctx: Context) -> None:
    await ctx.update(view.preferences(ctx.t, await preferences.panel(ctx.app, ctx.actor)))


@feature.action("prefer", private=True)
async def switch(ctx: Context, name: str, on: bool) -> None:
    await preferences.switch_preference(ctx.app, ctx.actor, name, on)
    await _show(ctx)


@feature.action("confirm-when", private=True)
async def change_confirming(ctx: Context, confirm: Confirm) -> None:
    await preferences.choose(ctx.app, ctx.actor, confirm)
    await _show(ctx)


@feature.action("challengers", private=True)
async def change_challengers(ctx: Context, challengers: Challengers) -> None:
    await preferences.choose(ctx.app, ctx.actor, challengers)
    await _show(ctx)


@feature.action("block", private=True)
async def block_or_unblock(ctx: Context) -> None:
    data: Any = ctx.interaction.data
    if str(ctx.chosen_number) not in data.get("resolved", {}).get("users", {}):
        raise outdated()
    await blocking.switch(ctx.app, ctx.actor, ctx.chosen_number)
    await _show(ctx)


@feature.action("unblock-all", private=True)
async def unblock_all(ctx: Context) -> None:
    await blocking.unblock_all(ctx.app, ctx.actor)
    await _show(ctx)
