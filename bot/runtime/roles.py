"""Which roles are safe to give to anyone who asks."""

import discord


def is_only_a_label(role: discord.Role) -> bool:
    """Whether having the role changes nothing that a person may do, in any channel."""
    server = role.guild
    return (
        not role.managed
        and role.permissions <= server.default_role.permissions
        and all(channel.overwrites_for(role).is_empty() for channel in server.channels)
    )
