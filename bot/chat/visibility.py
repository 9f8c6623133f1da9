"""Who can see which channel of a server. Where there is no telling, the answer is no."""

from itertools import combinations_with_replacement
from typing import NamedTuple

import discord

from storage.values import Place


def is_hidden(channel: discord.abc.GuildChannel) -> bool:
    """Discord makes up the name and the permissions of a channel that the bot cannot view.

    discord.py drops the flag that says so. A category shows if any of its channels does.
    """
    me = channel.guild.me
    family = [channel, *(channel.channels if isinstance(channel, discord.CategoryChannel) else ())]
    return not (me and any(each.permissions_for(me).view_channel for each in family))


def person_can_see(interaction: discord.Interaction, place: Place) -> bool:
    if place.channel_id == interaction.channel_id:
        return True
    channel = governing_channel(interaction.client, place)
    member = interaction.user
    if not channel or not isinstance(member, discord.Member):
        return False
    # A hidden channel's made-up permissions let in administrators alone.
    return channel.permissions_for(member).view_channel


def governing_channel(client: discord.Client, place: Place) -> discord.abc.GuildChannel | None:
    """The channel whose permissions say who sees that place. A private thread has none."""
    server = client.get_guild(place.chat_id)
    channel = server.get_channel_or_thread(place.channel_id) if server else None
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel


class Readers:
    """Everyone who can see one place. It remembers its answers, so make one for each message."""

    def __init__(self, client: discord.Client, place: Place) -> None:
        self._client, self._channel_id = client, place.channel_id
        server = client.get_guild(place.chat_id)
        here = server.get_channel_or_thread(place.channel_id) if server else None
        # Those in a private thread can all see its channel.
        self._here = here.parent if isinstance(here, discord.Thread) else here
        self._answers: dict[int, bool] = {}

    def can_see(self, place: Place) -> bool:
        if place.channel_id == self._channel_id:
            return True
        there = None if place.private_thread else governing_channel(self._client, place)
        if not (self._here and there) or is_hidden(there):
            return False
        if there.id not in self._answers:
            self._answers[there.id] = _all_can_see(self._here, there)
        return self._answers[there.id]


class _Rule(NamedTuple):
    """What a role grants by itself, and its overwrites of View Channel in two channels."""

    granted: bool
    overwrites: tuple[bool | None, ...]


_NO_RULE = _Rule(False, (None, None))


def _all_can_see(here: discord.abc.GuildChannel, there: discord.abc.GuildChannel) -> bool:
    """The bot has no list of members, so this tries every kind of member that there could be.

    Two roles are enough to find an exception: one that opens `here`, and one that shuts `there`.
    """
    if getattr(there, "nsfw", False) and not getattr(here, "nsfw", False):
        return False
    server = here.guild
    views = [{who.id: o.view_channel for who, o in c.overwrites.items()} for c in (here, there)]
    if is_hidden(here):
        views[0] = {server.id: True}  # Anyone may be reading.

    def rule(target_id: int, granted: bool = False) -> _Rule:
        return _Rule(granted, tuple(each.get(target_id) for each in views))

    # The bot is no reader, and nobody else can hold the role that came with it.
    me = server.me
    the_bot = {me.id, *(role.id for role in me.roles if role.managed)} if me else set()
    everyone = rule(server.id, server.default_role.permissions.view_channel)
    roles = {
        rule(role.id, role.permissions.view_channel)
        for role in server.roles
        if not (role.is_default() or role.permissions.administrator or role.id in the_bot)
    }
    named = {target for each in views for target in each if not server.get_role(target)}
    members = {rule(member_id) for member_id in named - the_bot}
    return all(
        _sees(1, everyone, held, own) or not _sees(0, everyone, held, own)
        for held in combinations_with_replacement(roles | {_NO_RULE}, 2)
        for own in members | {_NO_RULE}
    )


def _sees(channel: int, everyone: _Rule, roles: tuple[_Rule, ...], own: _Rule) -> bool:
    """A member's own overwrite beats their roles', which beat that of @everyone."""
    for level in ([own], roles, [everyone]):
        if said := {rule.overwrites[channel] for rule in level} - {None}:
            return True in said
    return any(rule.granted for rule in (everyone, *roles))
