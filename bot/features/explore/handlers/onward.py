"""Share, and Play from here."""

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.features.challenges.handlers import challenge_from
from bot.features.explore import exploring, onward
from bot.features.explore.exploring import Key
from bot.features.explore.handlers.board import setting_of
from bot.features.explore.views import onward as view
from rules import Side

feature = Feature()


async def _require_may_share(ctx: Context) -> None:
    await places.chat_to_play_in(ctx)
    if not places.may_write(ctx):
        raise places.silenced()


@feature.action("explore-share", private=True)
async def ask_for_a_question(
    ctx: Context, number: int, line: int, turn: int, begun: PackedSteps
) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn, begun.steps))
    onward.between_turns(spot)
    await _require_may_share(ctx)
    await ctx.ask(view.question_box(ctx.t, spot))


@feature.action("explore-post", private=True)
async def share(ctx: Context, number: int, line: int, turn: int, begun: PackedSteps) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn, begun.steps))
    await _require_may_share(ctx)
    t, setting = await places.chat_language(ctx), await setting_of(ctx.app, ctx.actor)

    async def post(shared_id: int) -> None:
        await ctx.post(view.shared(t, spot, setting, ctx.field("question"), shared_id))

    await onward.share(ctx.app, ctx.actor, spot, post)


@feature.action("explore-play", private=True)
async def ask_who_with(ctx: Context, number: int, line: int, turn: int, side: Side) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn))
    onward.playable(spot)
    if not ctx.app.computer_works:
        places.require_company(ctx)
    setting, alone = await setting_of(ctx.app, ctx.actor), ctx.interaction.context.dm_channel
    await ctx.update(view.who_with(ctx.t, spot, side, setting, has_company=not alone))


@feature.action("explore-computer", private=True, command="play")
async def play_the_computer(ctx: Context, number: int, line: int, turn: int, side: Side) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn))
    await places.chat_to_play_in(ctx)
    await onward.play_the_computer(ctx.app, ctx.actor, spot, side, ctx.post_board)


@feature.action("explore-friend", private=True, command="challenge")
async def challenge_a_friend(ctx: Context, number: int, line: int, turn: int, side: Side) -> None:
    if (friend := ctx.chosen_user) == ctx.interaction.client.user:
        await places.require_command(ctx, "play")
        await play_the_computer(ctx, number, line, turn, side)
        return
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn))
    await challenge_from(ctx, onward.playable(spot), side, friend)


@feature.action("explore-anyone", private=True, command="challenge")
async def challenge_anyone(ctx: Context, number: int, line: int, turn: int, side: Side) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn))
    await challenge_from(ctx, onward.playable(spot), side, None)
