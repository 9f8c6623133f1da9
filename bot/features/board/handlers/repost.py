"""/board, which brings a board back into view."""

from discord import app_commands

from bot.chat import places
from bot.chat.board import view as board_view
from bot.chat.context import Context
from bot.chat.dispatch import answered
from bot.chat.feature import Feature
from bot.core import chats
from bot.features.board.views import prompts
from bot.features.tournaments.views import prompts
from bot.i18n import N_
from bot.match import access, boards, play

feature = Feature()


@feature.command
@app_commands.command(description=N_("Bring your board back to the bottom of the chat"))
@answered
async def board(ctx: Context) -> None:
    await ctx.services.redraws.record_shown()
    wanted = await boards.wanted(ctx.app, ctx.actor)
    for stored in wanted.unseen:
        await ctx.boards.post(ctx, stored)
    for tournament, fixture in wanted.fixtures:  # Its ready check may be buried or deleted.
        await ctx.tell(prompts.private_ready_check(ctx.t, tournament, fixture))
    if len(wanted.running) == 1:
        await repost(ctx, wanted.running[0].id)
    elif wanted.running:
        await ctx.tell(prompts.which_match(ctx.t, wanted.running, ctx.actor, "repost"))


@feature.action("repost")
async def repost_chosen(ctx: Context, match_id: int, _version: int) -> None:
    await repost(ctx, match_id)


@feature.action("board")
async def repost(ctx: Context, match_id: int) -> None:
    """An onlooker gets a private look instead."""
    stored = await boards.running(ctx.app, ctx.actor, match_id)
    if not access.side_for(stored, ctx.actor):
        text_only = (await chats.preferences(ctx.app, ctx.actor)).text_board
        here = access.board_for(stored, ctx.actor)
        await ctx.tell(board_view.glance(ctx.t, stored, here, text_only, ctx.app.computer_works))
        return
    if play.in_this_channel(stored, ctx.actor):
        places.require_permissions(ctx)
    else:
        await places.admit(ctx)
    await ctx.boards.post(ctx, await play.retire_buttons(ctx.app, ctx.actor, match_id))
