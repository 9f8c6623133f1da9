"""Rematch, between two people."""

from functools import partial

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.pings import offer, ping
from bot.chat.services import Services
from bot.core.app import Actor
from bot.features.board.handlers import REMATCH, REMATCH_BY_TOUCH
from bot.features.challenges import rematches
from bot.features.challenges import views as view
from bot.features.challenges.handlers.invitations import (
    Invitations,
    InvitationsByTouch,
    offering_to_withdraw,
)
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
                said = ctx.t("Your opponent has been asked. A new board comes if they agree.")
                await ctx.tell(said)
                await _pass_on(ctx.services, result)
    except rematches.OpponentGone:
        await ctx.boards.repair(ctx, stored)  # The board still offers a rematch.
        raise
    return True


async def ask_by_touch(services: Services, actor: Actor, stored: StoredMatch) -> bool:
    if stored.teams or stored.computer:
        return False
    invitations = InvitationsByTouch(
        services, actor, partial(offer, services, stored.id, stored.boards[0])
    )
    result = await rematches.ask(services.app, actor, stored, invitations)
    if isinstance(result, AskedAcross):
        await _pass_on(services, result)
    elif result and stored.across:
        await _tell_the_asker(services, actor, result)
    return True


feature.hook(REMATCH, ask)
feature.hook(REMATCH_BY_TOUCH, ask_by_touch)
feature.hook(hooks.RESULT, view.rematch_wish, order=1)


async def _show_agreed(ctx: Context, agreed: Agreed) -> None:
    if agreed.stored.across:
        await ctx.post_board(agreed.stored)
        await _tell_the_asker(ctx.services, ctx.actor, agreed)
    else:
        await ctx.boards.show(ctx, agreed.stored, ctx.t("The rematch is on."))


async def _tell_the_asker(services: Services, actor: Actor, agreed: Agreed) -> None:
    """In the other chat."""
    stored, asker_id = agreed
    far = next(board for board in stored.boards if board.place.chat_id != actor.chat_id)
    await services.redraws.caught_up(stored, far)
    if (asker := stored.user(asker_id)) and asker.reminders:
        ping(services, stored, far, lambda _, b: view.accepted_notice(b, asker_id), any_turn=True)


async def _pass_on(services: Services, asked: AskedAcross) -> None:
    if asked.to_ping:
        page = view.rematch_wanted(asked.stored, asked.far, asked.to_ping)
        await services.messages.send(asked.far.place, page)
