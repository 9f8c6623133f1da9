"""/help, and the buttons and the menu that stand in for commands."""

from collections.abc import Collection
from typing import Any

from bot.chat import dispatch, places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import custom_id
from bot.chat.services import Services
from bot.core.chats import chat_of
from bot.core.refusal import outdated
from bot.features.help.handlers import commands, who_with
from bot.features.help.views.hub import hub
from bot.features.help.views.topics import EXPLORE, TOPICS, Entry, topic
from bot.i18n import N_

feature = Feature()

_ENTRIES = [entry for each in TOPICS.values() for entry in each.entries]
# With those that only the buttons on old messages run.
_RUN_BY_BUTTON = {entry.command for entry in _ENTRIES if not entry.action}
_RUN_BY_BUTTON |= {"play", "find", "challenge"}


@feature.command("help", N_("Everything this bot can do, by buttons"))
@feature.action("help", command="help")
async def show_hub(ctx: Context) -> None:
    look, entries = (await chat_of(ctx.app, ctx.actor)).look, await _working_here(ctx)
    await ctx.conclude(hub(ctx.t, look, ctx.actor.place.in_server, entries, [EXPLORE]))


@feature.action("help-topic", command="help")
async def show_topic(ctx: Context, name: str) -> None:
    if name not in TOPICS:
        raise outdated()
    if name == "setup":
        places.require_manager(ctx)
    if name == "play":
        await who_with.ask(ctx)
    else:
        await ctx.conclude(topic(ctx.t, TOPICS[name], await _working_here(ctx)))


@feature.action("help-menu")
async def choose_from_menu(ctx: Context) -> None:
    if ctx.values not in [[custom_id(*entry.control)] for entry in _ENTRIES]:
        raise outdated()
    client: Any = ctx.interaction.client
    await dispatch.perform(ctx, client.actions, ctx.values[0])


@feature.action("help-run")
async def run_command(ctx: Context, name: str) -> None:
    if name not in _RUN_BY_BUTTON:
        raise outdated()
    await commands.run(ctx, name)


async def _working_here(ctx: Context) -> list[Entry]:
    return entries_of(ctx.services, await commands.working(ctx))


def entries_of(services: Services, command_names: Collection[str]) -> list[Entry]:
    """Those of these commands' entries that this bot can serve just now."""
    client: Any = services.client
    return [
        entry
        for entry in _ENTRIES
        if entry.command in command_names and entry.control[0] in client.actions
        if services.app.computer_works or not entry.needs_search
    ]
