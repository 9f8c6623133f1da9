"""Who can see which channel of a server. Where there is no telling, the answer is no."""

import discord

from bot.usecases.model import Place


def person_can_see(interaction: discord.Interaction, place: Place) -> bool:
    if place.channel_id == interaction.channel_id:
        return True
    channel = governing_channel(interaction.client, place)
    member = interaction.user
    if not channel or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member).view_channel


def governing_channel(client: discord.Client, place: Place) -> discord.abc.GuildChannel | None:
    """The channel whose permissions say who sees that place. A private thread has none."""
    server = client.get_guild(place.chat_id)
    channel = server.get_channel_or_thread(place.channel_id) if server else None
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel
