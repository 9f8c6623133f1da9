"""/import."""

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.traffic import SEND_ERRORS, in_time
from bot.core.refusal import Refusal
from bot.features.analysis import imports
from bot.features.analysis.handlers.replay import viewer_page
from bot.features.analysis.views import replay as view
from bot.i18n import N_
from rules.records import BrokenRecord

feature = Feature()


@feature.command("import", N_("Open a game from a kurnik or PlayOK record"))
@app_commands.describe(
    file=N_("A file of records. With no file and no text, a box opens to paste into"),
    text=N_("A record, or only its moves"),
    game=N_("Which game of the file (the first by default)"),
)
async def import_game(
    ctx: Context,
    file: discord.Attachment | None = None,
    text: str | None = None,
    game: app_commands.Range[int, 1, 1_000_000] = 1,
) -> None:
    if file and text:
        raise Refusal("Give me a file or a text, not both.")
    if file:
        imports.require_size(file.size)
        try:
            data = await in_time(file.read())
        except SEND_ERRORS:
            raise Refusal("Discord did not hand me that file. Try again.") from None
        await _import(ctx, data, game)
    elif text:
        await _import(ctx, text, game)
    else:
        await ctx.ask(view.record_box(ctx.t, game))


@feature.action("pasted")
async def import_pasted(ctx: Context, game: int) -> None:
    await _import(ctx, ctx.field("record"), max(game, 1))


async def _import(ctx: Context, data: str | bytes, game: int) -> None:
    try:
        imported = await imports.bring_in(ctx.app, ctx.actor, data, game)
    except BrokenRecord as error:
        await ctx.tell(view.broken_record(ctx.t, error))
        return
    found, notes = imported.replay, view.import_notes(ctx.t, imported, game)
    turns = len(found.game(imported.game).turns)
    await ctx.tell(await viewer_page(ctx, found, imported.game, turns, notes))
