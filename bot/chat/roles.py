"""Which roles are safe to give to anyone who asks."""

import discord

from bot.chat.context import Context
from bot.core.refusal import Refusal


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
