"""/admin, for a server's managers."""

from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import read_number
from bot.chat.page import Item, card, literal, row
from bot.core.refusal import Refusal
from bot.features.admin import acts
from bot.features.admin.handlers import BUTTONS
from bot.features.admin.views import admin as view
from bot.i18n import N_
from storage.admin_log import Act
from storage.errors import StorageUnavailable

feature = Feature()


@feature.command("admin", N_("Seasons, voiding results, resets and bars"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def command(ctx: Context) -> None:
    await open_panel(ctx)


@feature.action("admin", command="admin")
async def open_panel(ctx: Context) -> None:
    added = await _added_buttons(ctx)
    try:
        places.require_manager(ctx)
        page = view.panel(ctx.t, await acts.panel(ctx.app, ctx.actor), added)
    except (Refusal, StorageUnavailable):
        if not added:
            raise
        page = card(added)  # Those need neither a manager nor the database.
    await ctx.tell(page)


async def _added_buttons(ctx: Context) -> Item | None:
    return row(*[await offer(ctx) for offer in ctx.app.hooks[BUTTONS]])


@feature.action("admin-home", private=True, managers=True)
async def go_back(ctx: Context) -> None:
    state = await acts.panel(ctx.app, ctx.actor)
    await ctx.update(view.panel(ctx.t, state, await _added_buttons(ctx)))


@feature.action("admin-log", private=True, managers=True)
async def read_log(ctx: Context, page: int) -> None:
    await ctx.update(view.log(ctx.t, await acts.log_page(ctx.app, ctx.actor, page)))


@feature.action("admin-player", private=True, managers=True)
async def show_player(ctx: Context) -> None:
    await ctx.update(view.player(ctx.t, await acts.player(ctx.app, ctx.actor, ctx.chosen_number)))


@feature.action("admin-matches", private=True, managers=True)
async def list_matches(ctx: Context, act: Act) -> None:
    await ctx.update(view.which_match(ctx.t, act, *await acts.candidates(ctx.app, ctx.actor, act)))


@feature.action("admin-type", private=True, managers=True)
async def ask_for_number(ctx: Context, act: Act) -> None:
    await ctx.ask(view.number_box(ctx.t, act))


@feature.action("admin-typed")
async def ask_about_typed(ctx: Context, act: Act) -> None:
    places.require_manager(ctx)
    typed = ctx.field("number")
    try:
        number = read_number(typed.strip().removeprefix("#").strip())
    except ValueError:
        raise Refusal(
            "{typed} is not a match's number. Type one such as 12 or #12.", typed=literal(typed)
        ) from None
    await ctx.conclude(view.question(ctx.t, await acts.ask(ctx.app, ctx.actor, act, number)))


@feature.action("admin-pick", private=True, managers=True)
async def ask_about_picked(ctx: Context, act: Act) -> None:
    await ask(ctx, act, ctx.chosen_number)


@feature.action("admin-ask", private=True, managers=True)
async def ask(ctx: Context, act: Act, target: int) -> None:
    await ctx.update(view.question(ctx.t, await acts.ask(ctx.app, ctx.actor, act, target)))


@feature.action("admin-do", private=True, managers=True)
async def carry_out(ctx: Context, act: Act, target: int, stamp: int) -> None:
    if await acts.carry_out(ctx.app, ctx.actor, act, target, stamp):
        await ctx.update(view.done(ctx.t, act))
    else:
        asked = await acts.ask(ctx.app, ctx.actor, act, target)
        await ctx.update(view.question(ctx.t, asked, again=True))
