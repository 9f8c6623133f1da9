"""Rematch, between two people."""

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.pings import ping
from bot.features.board.handlers import REMATCH
from bot.features.challenges import rematches
from bot.features.challenges import views as view
from bot.features.challenges.handlers.invitations import Invitations, offering_to_withdraw
from bot.features.challenges.rematches import Agreed, AskedAcross
from storage.stored_match import StoredMatch

feature = Feature()


async def ask(ctx: Context, stored: StoredMatch) -> bool:
    if stored.teams or stored.computer:
        return False
    await places.require_command(ctx, "find" if stored.across else "challenge")
    try:
        async with offering_to_withdraw(ctx):
            result = await rematches.ask(ctx.app, ctx.actor, stored, Invitations(ctx))
            if isinstance(result, Agreed):
                await _show_agreed(ctx, result)
            elif result:
                await _pass_on(ctx, result)
    except rematches.OpponentGone:
        await ctx.boards.repair(ctx, stored)  # The board still offers a rematch.
        raise
    return True


feature.hook(REMATCH, ask)
feature.hook(hooks.RESULT, view.rematch_wish, order=1)


async def _show_agreed(ctx: Context, agreed: Agreed) -> None:
    stored, asker_id = agreed
    if not stored.across:
        await ctx.boards.show(ctx, stored, ctx.t("The rematch is on."))
        return
    far = next(board for board in stored.boards if board.place.chat_id != ctx.actor.chat_id)
    await ctx.post_board(stored)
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
