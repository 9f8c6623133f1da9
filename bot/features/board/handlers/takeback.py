"""Asking for a turn back, and the card that the opponent answers."""

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.pings import offer, sparing
from bot.chat.services import Services
from bot.core.app import Actor
from bot.core.refusal import outdated
from bot.features.board.views import buttons, prompts
from bot.match import access, play, takebacks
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
        card = prompts.takeback_request(stored, board, side)
        return await ctx.post(sparing(ctx.app, match_id, card))

    async with ctx.boards.repairing(ctx, match_id, version):
        lapsed = await takebacks.ask(ctx.app, ctx.actor, match_id, version, post)
    await _close(ctx.services, lapsed)


@feature.action("takeback-answer")
async def answer(ctx: Context, match_id: int, asked_at: int, allow: bool) -> None:
    if not ctx.carries():
        raise outdated()
    try:
        stored, _ = await takebacks.answer(ctx.app, ctx.actor, match_id, asked_at, allow)
    except takebacks.Lapsed as lapsed:
        await ctx.update(prompts.takeback_lapsed(lapsed.board))
        raise
    await ctx.update(prompts.takeback_answer(access.board_for(stored, ctx.actor), allow))
    if allow:
        await ctx.boards.post_if_unshown(ctx, stored)


async def ask_for_takeback(services: Services, actor: Actor, match_id: int, version: int) -> None:
    """From the touch board, as is the next."""

    async def post(stored: StoredMatch, side: Side) -> int | None:
        board = access.board_for(stored, actor)
        return await offer(services, match_id, board, prompts.takeback_request(stored, board, side))

    await _close(services, await takebacks.ask(services.app, actor, match_id, version, post))


async def answer_takeback(
    services: Services, actor: Actor, match_id: int, version: int, allow: bool
) -> None:
    request = (await play.check(services.app, actor, match_id, version)).takeback
    asked_at = request.version if request and request.version is not None else version
    _, cards = await takebacks.answer(services.app, actor, match_id, asked_at, allow)
    for board, card in cards:
        editing = services.messages.edit(card, prompts.takeback_answer(board, allow))
        services.scheduler.once(editing, f"match {match_id}: answering a takeback request")


@feature.on(MatchChanged)
def close_lapsed_card(services: Services, change: MatchChanged) -> None:
    async def close() -> None:
        await _close(services, await takebacks.take_cards(services.app, change.stored))

    if takebacks.ends_a_request(change):
        services.scheduler.once(close(), f"match {change.stored.id}: closing a takeback request")


async def _close(services: Services, cards: list[tuple[Board, Place]]) -> None:
    for board, card in cards:
        await services.messages.edit(card, prompts.takeback_lapsed(board))
