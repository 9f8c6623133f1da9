"""The Finish later button, and the answers to it."""

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.features.board import finishing_later
from bot.features.board.finishing_later import Wish
from bot.features.board.views import buttons

feature = Feature()
feature.hook(hooks.TOOLS, buttons.finish_later, order=2)
feature.hook(hooks.BELOW_PAD, buttons.offer_to_finish_later)


@feature.action("later")
async def say(ctx: Context, match_id: int, wish: Wish) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        stored = await finishing_later.say(ctx.app, ctx.actor, match_id, wish)
    await ctx.boards.answer(ctx, stored)
