"""/move, which plays a typed path."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import words
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.pad import path_box
from bot.chat.page import shorten
from bot.chat.turn_menu import LABEL_BREAK, landing, losing_paths
from bot.features.board.handlers.turns import show_steps
from bot.features.board.suggestions import continuations
from bot.features.board.views import prompts
from bot.i18n import N_
from bot.match import play, turns
from rules import Direction, IllegalStep, UnreadablePath, format_path, parse_path

feature = Feature()


@feature.command("move", N_("Play a whole turn at once"))
@app_commands.describe(path=N_("The steps: n ne e, up up-right right, arrows, or digits 0 to 7"))
async def move(ctx: Context, path: str) -> None:
    await _move_in_meant_match(ctx, path)


@feature.action("help-move", command="move")
async def ask_for_path(ctx: Context) -> None:
    ctx.leave_message_behind()
    if not await play.candidates(ctx.app, ctx.actor):
        raise play.no_match()
    await ctx.ask(path_box(ctx.t, "help-moved"))


@feature.action("help-moved")
async def play_typed_path(ctx: Context) -> None:
    ctx.leave_message_behind()
    await _move_in_meant_match(ctx, ctx.field("path"))


async def _move_in_meant_match(ctx: Context, path: str) -> None:
    steps = _read(path)
    found = await play.candidates(ctx.app, ctx.actor, on_turn=True)
    if play.is_meant(found, ctx.actor):
        await _move(ctx, found[0].id, None, steps)
    else:
        await ctx.tell(prompts.which_match(ctx.t, found, ctx.actor, "move", format_path(steps)))


@feature.action("move")
async def move_in_chosen(ctx: Context, match_id: int, version: int, path: str) -> None:
    await _move(ctx, match_id, version, parse_path(path))


async def _move(
    ctx: Context, match_id: int, version: int | None, steps: Sequence[Direction]
) -> None:
    await show_steps(ctx, await turns.move(ctx.app, ctx.actor, match_id, version, steps))


def _read(typed: str) -> tuple[Direction, ...]:
    """Discord sends an entry's label in place of its value if the option is edited afterwards."""
    return parse_path(typed.partition(LABEL_BREAK)[0])


@move.autocomplete("path")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    ctx = Context(interaction)
    found = await play.candidates(ctx.app, ctx.actor, on_turn=True)
    if len(found) != 1 or not play.is_their_turn(found[0], ctx.actor):
        return []
    try:
        paths = continuations(found[0].match.game, _read(typed) if typed.strip() else ())
    except (IllegalStep, UnreadablePath) as error:
        reason = words.bad_path(ctx.t, error).replace("`", "")
        return _entries([(typed, typed, reason)])
    losing = losing_paths(found[0].match.game.position)
    return _entries(
        [
            (
                format_path(each.path),
                words.arrows(each.path),
                landing(ctx.t, found[0].terms.pitch, each, each.path in losing),
            )
            for each in paths
        ]
    )


def _entries(paths: list[tuple[str, str, str]]) -> list[app_commands.Choice[str]]:
    """From each path's value, its spelling and a remark. A label never cuts a path short."""
    return [
        app_commands.Choice(name=shorten(f"{shown}{LABEL_BREAK}{remark}", 100), value=value)
        for value, spelled, remark in paths
        if len(shown := spelled if len(spelled) <= 70 else value) <= 90
    ]
