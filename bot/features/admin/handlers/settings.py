"""/settings, for a server's managers."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.chat import places, roles
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import read_number
from bot.chat.page import Page
from bot.core import paces
from bot.core.chats import chat_of
from bot.core.refusal import Refusal, outdated
from bot.features.admin.settings import change_chat
from bot.features.admin.views import settings as view
from bot.i18n import N_
from rules import Pace
from storage.chats import Chat, RoleTrouble, WaitingRole

feature = Feature()

_UNMENTIONABLE = N_(
    "I cannot ping {role}. In that role's settings, switch on "
    "**Allow anyone to @mention this role**."
)


@feature.command("settings", N_("This server's default rules, channels, language and look"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def settings(ctx: Context) -> None:
    places.require_manager(ctx)
    await ctx.tell(_panel(ctx, await chat_of(ctx.app, ctx.actor)))


@feature.action("setting", private=True, managers=True)
async def change_setting(ctx: Context, name: str) -> None:
    if len(ctx.values) != 1 or (value := ctx.values[0]) not in view.choices(ctx.t).get(name, {}):
        raise outdated()
    if name == "pace":
        paces.require_offered(ctx.app, value)
    chat = await change_chat(ctx.app, ctx.actor, lambda chat: _changed(chat, name, value))
    await ctx.update(_panel(ctx, chat))


def _changed(chat: Chat, name: str, value: str) -> Chat:
    if name == "look":
        return replace(chat, look=value)
    if name == "language":
        return replace(chat, language=None if value == view.AUTOMATIC else value)
    if name == "anywhere":
        return replace(chat, anywhere=value == "1")
    if name == "role-minutes":
        return replace(chat, role_minutes=int(value))
    if name == "pace":
        chosen = value != view.AUTOMATIC
        terms = chat.terms.changed(pace=value if chosen else Pace.NORMAL)
        return replace(chat, terms=terms, pace_chosen=chosen)
    if name == "crossing":
        return replace(chat, terms=chat.terms.changed(crossing=value == "1"))
    return replace(chat, terms=chat.terms.changed(crossing=None, **{name: value}))


@feature.action("setting-channels", private=True, managers=True)
async def change_channels(ctx: Context) -> None:
    data: Any = ctx.interaction.data
    # A server that lacks the bot user sends the chosen channels along, and no others.
    sent_along = data.get("resolved", {}).get("channels", {})
    guild = ctx.interaction.guild
    try:
        channels = tuple(dict.fromkeys(map(read_number, ctx.values)))
    except ValueError:
        raise outdated() from None
    known = [c for c in channels if str(c) in sent_along or (guild and guild.get_channel(c))]
    if len(channels) > 25 or len(known) < len(channels):
        raise outdated()
    chat = await change_chat(ctx.app, ctx.actor, lambda chat: replace(chat, channels=channels))
    await ctx.update(_panel(ctx, chat))


@feature.action("setting-role", private=True, managers=True)
async def change_role(ctx: Context) -> None:
    role = _chosen_role(ctx) if ctx.values else None
    chat = await change_chat(ctx.app, ctx.actor, lambda chat: replace(chat, role=role))
    await ctx.update(_panel(ctx, chat))


def _chosen_role(ctx: Context) -> WaitingRole:
    role = roles.chosen(ctx)
    if not roles.can_ping(ctx, role):
        raise Refusal(_UNMENTIONABLE, role=role.mention)
    # Hidden channels are looked for at each use, so the button comes once the bot can view them.
    is_open = roles.may_hand_out(ctx, role) and roles.risk(role) is not RoleTrouble.POWERFUL
    return WaitingRole(role.id, is_open)


def _panel(ctx: Context, chat: Chat) -> Page:
    role, warning = roles.find(ctx, chat.role.id) if chat.role else None, None
    if role and not roles.can_ping(ctx, role):
        warning = ctx.t(_UNMENTIONABLE, role=role.mention)
    elif role and (trouble := roles.trouble(role)):
        warning = roles.explain(ctx.t, trouble, role)
    return view.server_settings(ctx.t, chat, warning, paces.withheld(ctx.app))
