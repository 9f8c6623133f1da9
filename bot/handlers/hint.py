"""The Hint button."""

from bot.runtime.context import Context
from bot.runtime.feature import Feature
from bot.usecases import access, hints
from bot.views import hint as view

feature = Feature()


@feature.action("hint")
async def hint(ctx: Context, match_id: int, version: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, version):
        stored, steps = await hints.ask(ctx.app, ctx.actor, match_id, version)
    await ctx.tell(view.hint(ctx.t, stored, access.board_for(stored, ctx.actor), steps))
