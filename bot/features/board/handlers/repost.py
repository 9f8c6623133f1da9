"""/board, which brings a board back into view."""

from bot.chat import places
from bot.chat.board import view as board_view
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core import people
from bot.features.board.handlers.hooks import NO_OWN_MATCH
from bot.features.board.views import prompts
from bot.i18n import N_
from bot.match import access, boards, pings, play

feature = Feature()


@feature.command("board", N_("Bring your board back to the bottom of the chat"))
async def board(ctx: Context) -> None:
    """The person's own matches, or else news they have missed, or else this channel's matches."""
    if not (found := await play.candidates(ctx.app, ctx.actor)):
        if await ctx.boards.post_unseen(ctx):
            return
        for show_waiting in ctx.app.hooks[NO_OWN_MATCH]:
            if await show_waiting(ctx):
                return
        if not (found := await boards.to_watch(ctx.app, ctx.actor)):
            raise play.no_match()
    if len(found) == 1:
        await repost(ctx, found[0].id)
    else:
        await ctx.tell(prompts.which_match(ctx.t, found, ctx.actor, "repost"))


@feature.action("repost")
async def repost_chosen(ctx: Context, match_id: int, _version: int) -> None:
    await repost(ctx, match_id)


@feature.action("board", command="board")
async def repost(ctx: Context, match_id: int) -> None:
    """An onlooker gets a private look instead."""
    stored = await boards.running(ctx.app, ctx.actor, match_id)
    if not access.side_for(stored, ctx.actor):
        text_only = (await people.preferences(ctx.app, ctx.actor)).text_board
        here = access.board_for(stored, ctx.actor)
        await ctx.tell(board_view.glance(ctx.app, ctx.t, stored, here, text_only))
        return
    if play.in_this_channel(stored, ctx.actor):
        places.require_permissions(ctx)
    else:
        await places.chat_to_play_in(ctx)
    await ctx.post_board(await play.retire_buttons(ctx.app, ctx.actor, match_id))


@feature.action("play-here")
async def play_here(ctx: Context, match_id: int) -> None:
    """A turn's ping becomes the board, so that a match has one board however long it takes."""
    stored = await play.check(ctx.app, ctx.actor, match_id, None, on_turn=True)
    places.require_permissions(ctx)
    board = access.board_for(stored, ctx.actor)
    async with pings.claiming(ctx.app, match_id, board, ctx.actor.place) as is_the_ping:
        if is_the_ping:
            await ctx.boards.replace_clicked(ctx, stored)
            return
    board = access.board_for(await boards.running(ctx.app, ctx.actor, match_id), ctx.actor)
    if board.place.message_id != ctx.message_id:  # Otherwise this is a double click.
        await repost(ctx, match_id)
