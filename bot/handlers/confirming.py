"""Asking before a turn is played, for those who have chosen that."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.ids import PackedSteps
from bot.runtime.context import Context
from bot.runtime.feature import Feature
from bot.usecases import play
from bot.usecases.play import NeedsConfirming
from bot.views import prompts, words

feature = Feature()


@asynccontextmanager
async def confirming(ctx: Context) -> AsyncIterator[None]:
    """Around anything that plays steps."""
    try:
        yield
    except NeedsConfirming as asked:
        await ctx.tell(prompts.confirm_steps(ctx.t, asked))


@feature.action("confirm")
async def confirm(ctx: Context, match_id: int, seen: int, path: PackedSteps) -> None:
    ctx.require_private_message()
    stored = await play.move_from(ctx.app, ctx.actor, match_id, seen, path.steps, confirmed=True)
    await ctx.boards.show(ctx, stored, ctx.t("Played {path}.", path=words.arrows(path.steps)))
