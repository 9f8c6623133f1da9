"""The Touch board button, and the end of links."""

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.touch_links import delete_expired, link_button, rights_here
from bot.core import links, people
from bot.core.refusal import Refusal
from bot.features.touch import admission
from bot.features.touch.admission import Right
from bot.features.touch.views import link as view
from bot.match import access, gate
from storage.stored_match import StoredMatch

feature = Feature()
feature.hook(hooks.BELOW_PAD, view.board_button, order=1)
feature.hook(gate.BANNING, links.end_with_ban)
feature.hook(people.FORGETTING, links.end_with_person)
feature.duty(delete_expired)


@feature.action("touch")
async def give_link(ctx: Context, match_id: int) -> None:
    stored = await admission.asked_for(ctx.app, ctx.actor, match_id)
    plays = access.plays_here(stored, ctx.actor)
    rights = await rights_here(ctx, may_post=plays)
    rights += await _players_rights(ctx, stored) if plays else []
    lasts = admission.lifetime(stored, ctx.actor)
    link = await link_button(ctx, admission.KIND, match_id, rights=rights, lasts=lasts)
    board = access.board_for(stored, ctx.actor)
    if not board.place.reachable and board.place.message_id == ctx.message_id:
        # Such an answer's token can go on editing the board, and nothing else can here.
        await ctx.boards.answer(ctx, stored)
    await ctx.tell(view.answer(ctx.t, link, plays, ctx.actor.now + lasts))


async def _players_rights(ctx: Context, stored: StoredMatch) -> list[Right]:
    """Only an interaction tells a person's roles, so a rematch's checks are made in advance."""
    try:
        await places.chat_to_play_in(ctx)
        await places.require_command(ctx, admission.rematch_command(stored))
    except Refusal:
        return [Right.PLAY]
    return [Right.PLAY, Right.REMATCH]


@feature.action("touch-revoke", private=True)
async def revoke(ctx: Context) -> None:
    await links.revoke(ctx.app, ctx.actor.user_id)
    await ctx.update(ctx.t("None of your links works any more. **Touch board** gives a new one."))
