"""The Hint button."""

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.features.computer import hints
from bot.features.computer.views import hint as view
from bot.features.computer.views.board import hint_button
from bot.match import access

feature = Feature()
feature.hook(hooks.TOOLS, hint_button, order=2)


@feature.action("hint")
async def hint(ctx: Context, match_id: int, version: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, version):
        found = await hints.ask(ctx.app, ctx.actor, match_id, version)
    board = access.board_for(found.stored, ctx.actor)
    page = view.path(ctx.t, found, board) if found.asked_before else view.idea(ctx.t, found)
    await ctx.tell_instead(("hint", ctx.actor.user_id), page)


@feature.action("hint-path", private=True)
async def show_path(ctx: Context, match_id: int, version: int) -> None:
    found = await hints.ask(ctx.app, ctx.actor, match_id, version)
    await ctx.update(view.path(ctx.t, found, access.board_for(found.stored, ctx.actor)))
