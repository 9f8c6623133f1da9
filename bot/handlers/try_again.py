"""Try again at a review's mistake, and Play on from there."""

from collections.abc import Sequence
from functools import partial

from bot.ids import PackedSteps
from bot.runtime import places
from bot.runtime.context import Context
from bot.runtime.feature import Feature
from bot.usecases import try_again
from bot.usecases.model import Source
from bot.usecases.try_again import TryKey
from bot.views import try_again as view
from bot.views.pad import path_box
from rules import Direction, parse_path

feature = Feature()


@feature.action("try")
async def begin(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    """It takes the place of a private message, which would give the answer away."""
    found = await try_again.resume(ctx.app, ctx.actor, TryKey(source, source_id, game, turn))
    await ctx.conclude(view.board(ctx.t, found, ctx.app.computer_works))


async def _extend(ctx: Context, key: TryKey, steps: Sequence[Direction]) -> None:
    ctx.require_private_message()
    tried = await try_again.extend(ctx.app, ctx.actor, key, steps)
    await ctx.update(view.board(ctx.t, tried, ctx.app.computer_works))


@feature.action("try-go")
async def step(
    ctx: Context,
    source: Source,
    source_id: int,
    game: int,
    turn: int,
    line: PackedSteps,
    direction: Direction,
) -> None:
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps), [direction])


@feature.action("try-pick")
async def pick(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps), ctx.chosen_path)


@feature.action("try-undo")
async def undo(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps[:-1]), [])


@feature.action("try-type")
async def open_path_box(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await try_again.resume(ctx.app, ctx.actor, TryKey(source, source_id, game, turn, line.steps))
    await ctx.ask(path_box(ctx.t, "try-path", source, source_id, game, turn, line))


@feature.action("try-path")
async def play_typed_path(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    steps = parse_path(ctx.field("path"))
    await _extend(ctx, TryKey(source, source_id, game, turn, line.steps), steps)


@feature.action("try-answer")
async def show_answer(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    shown = await try_again.answer(ctx.app, ctx.actor, TryKey(source, source_id, game, turn))
    await ctx.conclude(view.answer(ctx.t, shown, ctx.app.computer_works))


@feature.action("play-on")
async def play_on(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, line: PackedSteps
) -> None:
    await places.admit(ctx)
    key = TryKey(source, source_id, game, turn, line.steps)
    await try_again.play_on(ctx.app, ctx.actor, key, partial(ctx.boards.post, ctx))
