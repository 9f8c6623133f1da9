"""Try again at a review's mistake, and Play on from there."""

from collections.abc import Sequence

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.features.analysis import try_again
from bot.features.analysis.try_again import TryKey
from bot.features.analysis.views import try_again as view
from rules import Direction
from storage.replays import Source

feature = Feature()


@feature.action("try")
async def begin(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    """It takes the place of a private message, which would give the answer away."""
    found = await try_again.resume(ctx.app, ctx.actor, TryKey(source, source_id, game, turn))
    await ctx.conclude(view.board(ctx.t, found, ctx.app.computer_works))


@feature.pad(view.PAD)
async def extend(
    ctx: Context,
    source: Source,
    source_id: int,
    game: int,
    turn: int,
    line: PackedSteps,
    steps: Sequence[Direction],
) -> None:
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps), steps)


async def _extend(ctx: Context, key: TryKey, steps: Sequence[Direction]) -> None:
    tried = await try_again.extend(ctx.app, ctx.actor, key, steps)
    await ctx.update(view.board(ctx.t, tried, ctx.app.computer_works))


@feature.action("try-undo", private=True)
async def undo(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps[:-1]), [])


@feature.action("try-answer")
async def show_answer(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    shown = await try_again.answer(ctx.app, ctx.actor, TryKey(source, source_id, game, turn))
    await ctx.conclude(view.answer(ctx.t, shown, ctx.app.computer_works))


@feature.action("try-played")
async def show_how(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    shown = await try_again.as_played(ctx.app, ctx.actor, TryKey(source, source_id, game, turn))
    await ctx.conclude(view.how_it_loses(ctx.t, shown))


@feature.action("try-step", private=True)
async def step_through(
    ctx: Context,
    source: Source,
    source_id: int,
    game: int,
    turn: int,
    line: PackedSteps,
    rest: PackedSteps,
    drawn: int,
) -> None:
    key = TryKey(source, source_id, game, turn, line.steps)
    found = await try_again.played_out(ctx.app, ctx.actor, key, rest.steps)
    await ctx.update(view.played_out(ctx.t, found, rest.steps, drawn, ctx.app.computer_works))


@feature.action("play-on", command="play")
async def play_on(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await places.chat_to_play_in(ctx)
    key = TryKey(source, source_id, game, turn, line.steps)
    await try_again.play_on(ctx.app, ctx.actor, key, ctx.post_board)
