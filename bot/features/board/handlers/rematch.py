"""The Rematch button."""

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core.refusal import outdated
from bot.features.board.handlers.hooks import REMATCH
from bot.features.board.views import buttons
from bot.match import rematches

feature = Feature()
feature.hook(hooks.AFTERWARDS, buttons.rematch, order=1)


@feature.action("rematch")
async def rematch(ctx: Context, match_id: int) -> None:
    await places.chat_to_play_in(ctx)
    async with rematches.asking(ctx.app, ctx.actor, match_id) as stored:
        for play_again in ctx.app.hooks[REMATCH]:
            if await play_again(ctx, stored):
                return
    raise outdated()
