"""Giving and taking roles. Only one that grants nothing is ever given."""

import discord

from bot.chat.context import Context
from bot.chat.traffic import SEND_ERRORS, in_time, is_passing
from bot.core.delivery import Unanswered
from bot.core.refusal import Refusal
from storage.chats import RoleTrouble


def chosen(ctx: Context) -> discord.Role:
    """What was picked in a menu of roles."""
    server = ctx.interaction.client.get_guild(ctx.actor.chat_id)
    role = server.get_role(ctx.chosen_number) if server else None
    if not role or role.is_default():
        raise Refusal("Choose a role of this server other than everyone. I have to be a member.")
    return role


def may_hand_out(ctx: Context, role: discord.Role) -> bool:
    """Nobody may use the bot to hand out a role that they could not hand out themselves."""
    manager = ctx.interaction.user
    return (
        isinstance(manager, discord.Member)
        and ctx.interaction.permissions.manage_roles
        and (manager.id == role.guild.owner_id or manager.top_role > role)
    )


def is_only_a_label(role: discord.Role) -> bool:
    """Whether having the role changes nothing that a person may do, in any channel."""
    server = role.guild
    return (
        not role.managed
        and role.permissions <= server.default_role.permissions
        and all(channel.overwrites_for(role).is_empty() for channel in server.channels)
    )


def trouble(role: discord.Role, giving: bool = True) -> RoleTrouble | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return RoleTrouble.NO_PERMISSION
    if role >= role.guild.me.top_role:
        return RoleTrouble.TOO_HIGH
    # Checked every time, since a role may have gained powers after it was chosen.
    return RoleTrouble.POWERFUL if giving and not is_only_a_label(role) else None


async def set_role(
    client: discord.Client, chat_id: int, role_id: int, user_id: int, held: bool
) -> RoleTrouble | None:
    """Give or take the role. Raises `Unanswered`."""
    server = client.get_guild(chat_id)
    if server and server.unavailable:
        raise Unanswered
    if not server:
        return RoleTrouble.NO_PERMISSION
    if not (role := server.get_role(role_id)):
        return None  # It was deleted.
    if found := trouble(role, giving=held):
        return found
    try:
        member = await in_time(server.fetch_member(user_id))
        await in_time(member.add_roles(role) if held else member.remove_roles(role))
    except discord.NotFound:
        return RoleTrouble.MEMBER_LEFT if held else None
    except SEND_ERRORS as error:
        if is_passing(error):
            raise Unanswered from error
        return RoleTrouble.NO_PERMISSION
    return None
