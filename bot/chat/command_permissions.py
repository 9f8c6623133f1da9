"""Who may use which command where, as a server has set it under Integrations.

Discord applies this to typed commands only, so the bot applies it to the buttons that do the same.
"""

import logging
from collections.abc import Iterable
from http import HTTPStatus
from typing import NamedTuple

import discord
from cachetools import LRUCache
from discord import AppCommandPermissionType as Kind

from bot.chat.actors import bot_is_member
from bot.chat.tasks import now
from bot.chat.traffic import SEND_ERRORS, describe_error, in_time
from bot.core.app import App

log = logging.getLogger(__name__)

# An event tells of a change, but can be missed, and may not come where the bot is no member.
_FRESH_SECONDS = 600.0
_RETRY_SECONDS = 30.0
_SERVERS_KEPT = 5000

# Allowed or denied, for a role, a person or a channel.
_Verdicts = dict[tuple[Kind, int], bool]
# By the command's name. None stands for the whole application.
_Settings = dict[str | None, _Verdicts]


class _Known(NamedTuple):
    settings: _Settings | None
    until: float


class CommandPermissions:
    """A server's are read when a button first needs them."""

    def __init__(self, client: discord.Client, app: App) -> None:
        self._client, self._app = client, app
        self._known: LRUCache[int, _Known] = LRUCache(_SERVERS_KEPT)
        self._names: dict[int, str] = {}

    async def allows(self, interaction: discord.Interaction, command: str) -> bool | None:
        """None if Discord will not say."""
        member = interaction.user
        installed = bot_is_member(interaction) or interaction.is_guild_integration()
        if not (installed and isinstance(member, discord.Member)):
            return True
        if interaction.permissions.administrator:
            return True
        if (settings := await self._of(member.guild.id)) is None:
            return None
        channel = interaction.channel
        channel_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        levels = [settings.get(command, {}), settings.get(None, {})]
        everyone, all_channels = member.guild.id, member.guild.id - 1
        where = [
            (Kind.channel, [channel_id or interaction.channel_id or 0]),
            (Kind.channel, [all_channels]),
        ]
        # `member.roles` is empty in a server that has only the commands.
        who = [(Kind.user, [member.id]), (Kind.role, list(member._roles)), (Kind.role, [everyone])]
        return _first_verdict(levels, where) and _first_verdict(levels, who)

    async def forget(self, server_id: int) -> None:
        # After any reading that is under way, since that may be from before the change.
        async with self._app.lock("command permissions", server_id):
            self._known.pop(server_id, None)

    async def _of(self, server_id: int) -> _Settings | None:
        async with self._app.lock("command permissions", server_id):
            known = self._known.get(server_id, _Known(None, 0.0))
            if known.until <= now():
                try:
                    known = _Known(await in_time(self._read(server_id)), now() + _FRESH_SECONDS)
                except SEND_ERRORS as error:
                    why = describe_error(error)
                    log.warning("server %d: cannot read command permissions: %s", server_id, why)
                    known = known._replace(until=now() + _RETRY_SECONDS)
                except Exception as error:
                    # simcord, and so the demo, has no such settings and no route for them.
                    if getattr(error, "status", None) != HTTPStatus.NOT_IMPLEMENTED:
                        raise
                    known = _Known({}, now() + _FRESH_SECONDS)
                self._known[server_id] = known
            return known.settings

    async def _read(self, server_id: int) -> _Settings:
        # discord.py's public call reads one command at a time, and never the application's own.
        http, application_id = self._client.http, self._client.application_id or 0
        listed = await http.get_guild_application_command_permissions(application_id, server_id)
        by_id = {
            int(each["id"]): {
                (Kind(entry["type"]), int(entry["id"])): entry["permission"]
                for entry in each["permissions"]
            }
            for each in listed
        }
        overall = by_id.pop(application_id, {})
        if by_id.keys() - self._names.keys():
            commands = await http.get_global_commands(application_id)
            self._names = {int(command["id"]): command["name"] for command in commands}
        named = by_id.keys() & self._names.keys()
        return {None: overall, **{self._names[each]: by_id[each] for each in named}}


def _first_verdict(levels: Iterable[_Verdicts], targets: list[tuple[Kind, list[int]]]) -> bool:
    """A command's own settings beat the application's, and within each an earlier target wins.

    Among a person's roles, one that allows is enough.
    """
    for verdicts in levels:
        for kind, ids in targets:
            if said := [verdicts[kind, each] for each in ids if (kind, each) in verdicts]:
                return any(said)
    return True
