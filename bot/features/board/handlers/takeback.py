"""Asking for a turn back, and the card that the opponent answers."""

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.core.refusal import outdated
from bot.features.board.views import buttons, prompts
from bot.match import access, takebacks
from bot.match.events import MatchChanged
from rules import Side
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.values import Place

feature = Feature()
feature.hook(hooks.TOOLS, buttons.takeback, order=2)


@feature.action("takeback")
async def ask(ctx: Context, match_id: int, version: int) -> None:
    async def post(stored: StoredMatch, side: Side) -> int:
        board = access.board_for(stored, ctx.actor)
        return await ctx.post(prompts.takeback_request(stored, board, side))

    async with ctx.boards.repairing(ctx, match_id, version):
        lapsed = await takebacks.ask(ctx.app, ctx.actor, match_id, version, post)
    await _close(ctx.services, lapsed)


@feature.action("takeback-answer")
async def answer(ctx: Context, match_id: int, asked_at: int, allow: bool) -> None:
    if not ctx.carries():
        raise outdated()
    try:
        stored = await takebacks.answer(ctx.app, ctx.actor, match_id, asked_at, allow)
    except takebacks.Lapsed as lapsed:
        await ctx.update(prompts.takeback_lapsed(lapsed.board))
        raise
    await ctx.update(prompts.takeback_answer(access.board_for(stored, ctx.actor), allow))
    if allow:
        await ctx.boards.post_if_unshown(ctx, stored)


@feature.on(MatchChanged)
def close_lapsed_card(services: Services, change: MatchChanged) -> None:
    async def close() -> None:
        await _close(services, await takebacks.take_cards(services.app, change.stored))

    if takebacks.ends_a_request(change):
        services.scheduler.once(close(), f"match {change.stored.id}: closing a takeback request")


async def _close(services: Services, cards: list[tuple[Board, Place]]) -> None:
    for board, card in cards:
        await services.messages.edit(card, prompts.takeback_lapsed(board))
