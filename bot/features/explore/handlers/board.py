"""Explore, and the controls of its board."""

from collections.abc import Sequence

from bot.chat import positions
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.core import chats, people
from bot.core.app import Actor, App
from bot.features.explore import advice, exploring, origins
from bot.features.explore.exploring import Key, Spot
from bot.features.explore.origins import Origin
from bot.features.explore.views import board as view
from rendering import Look
from rules import Direction

feature = Feature()
feature.hook(hooks.AFTERWARDS, view.on_a_final_board, order=2)
feature.hook(positions.BUTTONS, view.explore_button)


async def setting_of(app: App, actor: Actor) -> view.Setting:
    look = Look((await chats.chat_of(app, actor)).look)
    text_only = (await people.preferences(app, actor)).text_board
    return view.Setting(look, text_only, app.computer_works, app.touch_board)


async def _show(ctx: Context, spot: Spot, choices: Sequence[advice.Choice] = ()) -> None:
    await ctx.update(view.board(ctx.t, spot, await setting_of(ctx.app, ctx.actor), choices))


@feature.action("explore")
async def begin(ctx: Context, origin: Origin, origin_id: int, game: int, turn: int) -> None:
    spot = await origins.begin(ctx.app, ctx.actor, origin, origin_id, game, turn)
    await ctx.tell(view.board(ctx.t, spot, await setting_of(ctx.app, ctx.actor)))


@feature.action("explore-pitch", command="help")
async def begin_on_an_empty_pitch(ctx: Context) -> None:
    spot = await origins.empty_pitch(ctx.app, ctx.actor)
    await ctx.tell(view.board(ctx.t, spot, await setting_of(ctx.app, ctx.actor)))


@feature.pad(view.PAD)
async def play(
    ctx: Context, number: int, line: int, turn: int, begun: PackedSteps, steps: Sequence[Direction]
) -> None:
    key = Key(number, line, turn, begun.steps)
    await _show(ctx, await exploring.play(ctx.app, ctx.actor, key, steps))


@feature.action("explore-turn", private=True)
async def play_a_choice(
    ctx: Context, number: int, line: int, turn: int, whole: PackedSteps, _button: int
) -> None:
    await _show(ctx, await exploring.play(ctx.app, ctx.actor, Key(number, line, turn), whole.steps))


@feature.action("explore-undo", private=True)
async def undo(ctx: Context, number: int, line: int, turn: int, begun: PackedSteps) -> None:
    await _show(ctx, await exploring.undo(ctx.app, ctx.actor, Key(number, line, turn, begun.steps)))


@feature.action("explore-at", private=True)
async def go(ctx: Context, number: int, line: int, turn: int, _button: int) -> None:
    await _show(ctx, await exploring.find(ctx.app, ctx.actor, Key(number, line, turn)))


@feature.action("explore-best", private=True, command="review")
async def ask(ctx: Context, number: int, line: int, turn: int, begun: PackedSteps) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn, begun.steps))
    await _show(ctx, spot, await advice.best_turns(ctx.app, ctx.actor, spot))
