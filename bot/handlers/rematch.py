"""The Rematch button."""

from functools import partial

from bot.handlers.invitations import Invitations, offering_to_withdraw
from bot.handlers.pings import ping
from bot.runtime import places
from bot.runtime.context import Context
from bot.runtime.feature import Feature
from bot.usecases import rematches
from bot.usecases.rematches import Agreed, AskedAcross
from bot.views import challenge as view

feature = Feature()


@feature.action("rematch")
async def rematch(ctx: Context, match_id: int) -> None:
    await places.admit(ctx)
    post_board = partial(ctx.boards.post, ctx)
    try:
        async with offering_to_withdraw(ctx):
            result = await rematches.ask(ctx.app, ctx.actor, match_id, Invitations(ctx), post_board)
            if isinstance(result, Agreed):
                await _show_agreed(ctx, result)
            elif result:
                await _pass_on(ctx, result)
    except rematches.OpponentGone as gone:
        await ctx.boards.repair(ctx, gone.stored)  # The board still offers a rematch.
        raise


async def _show_agreed(ctx: Context, agreed: Agreed) -> None:
    stored, asker_id = agreed
    if not stored.across:
        await ctx.boards.show(ctx, stored, ctx.t("The rematch is on."))
        return
    far = next(board for board in stored.boards if board.place.chat_id != ctx.actor.chat_id)
    await ctx.boards.post(ctx, stored)
    await ctx.services.redraws.caught_up(stored, far)
    if (asker := stored.user(asker_id)) and asker.reminders:
        ping(
            ctx.services, stored, far, lambda _, b: view.accepted_notice(b, asker_id), any_turn=True
        )


async def _pass_on(ctx: Context, asked: AskedAcross) -> None:
    await ctx.tell(ctx.t("Your opponent has been asked. A new board comes if they agree."))
    if asked.to_ping:
        page = view.rematch_wanted(asked.stored, asked.far, asked.to_ping)
        await ctx.services.messages.send(asked.far.place, page)
