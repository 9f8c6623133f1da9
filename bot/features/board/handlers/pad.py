"""The controls on a board that move the ball."""

from collections.abc import Sequence

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.pad import path_box
from bot.features.board.handlers.turns import show_steps
from bot.features.board.views import buttons
from bot.match import play, turns
from rules import Direction, parse_path

feature = Feature()
feature.hook(hooks.TOOLS, buttons.type_a_path, order=1)


@feature.action("step", even_if_late=True)
async def step(ctx: Context, match_id: int, version: int, direction: Direction) -> None:
    await _move(ctx, match_id, version, [direction])


@feature.action("pick", even_if_late=True)
async def pick(ctx: Context, match_id: int, version: int) -> None:
    await _move(ctx, match_id, version, ctx.chosen_path)


async def _move(ctx: Context, match_id: int, version: int, steps: Sequence[Direction]) -> None:
    async with ctx.boards.repairing(ctx, match_id, version):
        result = await turns.move(ctx.app, ctx.actor, match_id, version, steps)
    await show_steps(ctx, result)


@feature.action("undo", even_if_late=True)
async def undo(ctx: Context, match_id: int, version: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, version):
        stored = await play.undo(ctx.app, ctx.actor, match_id, version)
    await ctx.boards.answer(ctx, stored)


@feature.action("type")
async def open_path_box(ctx: Context, match_id: int, version: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, version):
        stored = await play.check(ctx.app, ctx.actor, match_id, version, on_turn=True)
    await ctx.ask(path_box(ctx.t, "typed", match_id, play.fingerprint(stored.match.notation)))


@feature.action("typed")
async def play_typed_path(ctx: Context, match_id: int, fingerprint: int) -> None:
    steps = parse_path(ctx.field("path"))
    async with ctx.boards.repairing(ctx, match_id, None):
        result = await turns.move_from(ctx.app, ctx.actor, match_id, fingerprint, steps)
    await show_steps(ctx, result)


@feature.action("dismiss", private=True)
async def dismiss(ctx: Context) -> None:
    await ctx.update(ctx.t("Nothing has changed."))
