"""Reads who is asking, and from where, out of an interaction."""

import discord

from bot.chat.tasks import now
from bot.core.app import Actor
from storage.values import Place


def bot_is_member(interaction: discord.Interaction) -> bool:
    """A server can install the commands without the bot user. Its interactions look the same."""
    return bool(interaction.guild_id and interaction.client.get_guild(interaction.guild_id))


def actor_of(interaction: discord.Interaction) -> Actor:
    channel_id, user = interaction.channel_id or 0, interaction.user
    private_thread = (
        getattr(interaction.channel, "type", None) is discord.ChannelType.private_thread
    )
    place = Place(
        interaction.guild_id or channel_id,
        channel_id,
        _is_reachable(interaction, private_thread),
        interaction.message.id if interaction.message else None,
        private_thread,
    )
    locale = (interaction.guild_locale or interaction.locale).value
    return Actor(
        user.id, user.display_name, place, locale, interaction.id, now(), bool(interaction.message)
    )


def _is_reachable(interaction: discord.Interaction, private_thread: bool) -> bool:
    """Whether the bot can post here by itself, rather than only answer."""
    if not interaction.guild_id:
        return interaction.context.dm_channel
    if not (server := interaction.client.get_guild(interaction.guild_id)):
        return False
    if private_thread and not interaction.app_permissions.manage_threads:
        # Discord tells the bot of a private thread only once it has been added to it.
        return bool(server.get_thread(interaction.channel_id or 0))
    return True
