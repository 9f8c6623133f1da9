"""/find, and the role that hears when someone is waiting."""

import discord
from discord import app_commands

from bot.chat import places, roles
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices, pace_option
from bot.core import chats, paces
from bot.core.refusal import Refusal
from bot.features.challenges import finding
from bot.features.challenges.handlers.invitations import find_or_wait
from bot.i18n import N_
from storage.challenges import Scope

feature = Feature()

_SCOPES = {Scope.HERE: N_("In this chat"), Scope.ANYWHERE: N_("In any server that has this bot")}


@feature.command("find", N_("Get a rated match with whoever is waiting"))
@app_commands.describe(scope=N_("Where to look (in this chat, by default)"))
@app_commands.choices(scope=choices(_SCOPES))
@pace_option
async def find(ctx: Context, pace: str | None = None, scope: str = Scope.HERE.value) -> None:
    paces.require_offered(ctx.app, pace)
    await _find(ctx, pace, Scope(scope))


@feature.action("find", command="find")
async def find_by_button(ctx: Context, scope: Scope) -> None:
    await _find(ctx, None, scope)


async def _find(ctx: Context, pace: str | None, scope: Scope) -> None:
    if scope is Scope.HERE:
        places.require_company(ctx)
    await find_or_wait(ctx, finding.seek(ctx.actor, await places.chat_to_play_in(ctx), pace, scope))


@feature.action("waiting-role")
async def take_or_drop_role(ctx: Context) -> None:
    chat, member = await chats.chat_of(ctx.app, ctx.actor), ctx.interaction.user
    role = roles.find(ctx, chat.role.id) if chat.role else None
    if not (role and chat.role and isinstance(member, discord.Member)):
        raise Refusal("This server has no role for that any more.")
    has_it, client = bool(member.get_role(role.id)), ctx.interaction.client
    if not chat.role.is_open or roles.risk(role):
        raise Refusal("I may not hand out {role}. Ask a moderator for it.", role=role.mention)
    if await roles.set_role(client, chat.id, role.id, member.id, held=not has_it):
        raise Refusal(
            "To hand out {role}, I need **Manage Roles** and a role above it. Ask a moderator.",
            role=role.mention,
        )
    if has_it:
        await ctx.tell(ctx.t("You will no longer be pinged when someone is waiting."))
    else:
        await ctx.tell(ctx.t("You will be pinged when someone is waiting. Press again to stop."))
