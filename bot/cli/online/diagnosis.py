"""Asks Discord why commands might not appear. It only reads."""

from collections.abc import Callable
from typing import Any

import discord

from bot.chat.command_sync import INSTALLS, enabled_installs, for_installs, outdated
from bot.chat.places import PERMISSIONS
from bot.cli.common import PORTAL, Finding
from bot.cli.online.application import (
    NEEDED,
    add_app_brings_the_bot,
    application_of,
    invite_link,
    obstacles,
)
from bot.client import Bot
from bot.config import Config

# Each costs two requests.
_SERVERS_EXAMINED = 10
_UNVERIFIED_SERVERS = 100


async def diagnose(client: discord.Client, report: Callable[[Finding], None]) -> None:
    application = await application_of(client)
    report(
        Finding("ok", "discord", f"it takes the token of {application.name!r} ({application.id})")
    )
    for obstacle in obstacles(application):
        report(Finding("FIX", "application", obstacle))
    report(_installs(application))
    registered: list[Any] = await client.http.get_global_commands(application.id)
    report(_commands(application, registered))
    servers: list[Any] = await client.http.get_guilds(_UNVERIFIED_SERVERS, with_counts=False)
    report(_servers(application, len(servers)))
    names = {command["id"]: f"/{command['name']}" for command in registered}
    for server in servers[:_SERVERS_EXAMINED]:
        try:
            hindrances = await _hindrances(client, application.id, server, names)
        except (discord.Forbidden, discord.NotFound):
            hindrances = ["Discord does not show the bot its settings: invite the bot again"]
        for hindrance in hindrances:
            report(Finding("note", f"server {server['name']!r}", hindrance))


def _installs(application: discord.AppInfo) -> Finding:
    enabled = enabled_installs(application)
    if not enabled:
        page = f"{PORTAL}/{application.id}/installation"
        return Finding("note", "installs", f"Discord does not say which are on: see {page}")
    for kind, (name, loss) in INSTALLS.items():
        if kind not in enabled:
            advice = "run `paper-soccer setup`, and restart the bot"
            return Finding("note", "installs", f"{name} is off, so {loss}: {advice}")
    if not add_app_brings_the_bot(application):
        loss = "the Add App button leaves out the bot or some of its permissions"
        return Finding("note", "installs", f"{loss}: run `paper-soccer setup`")
    return Finding("ok", "installs", "servers and people can install it")


def _commands(application: discord.AppInfo, registered: list[Any]) -> Finding:
    tree = Bot(Config()).tree
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    if enabled := enabled_installs(application):
        wanted = for_installs(wanted, enabled)
    else:  # The bot then finds out by trying, so any will do.
        wanted = [{"name": command["name"]} for command in wanted]
    advice = "the bot registers them as it starts, so start it again and read its log"
    if not registered:
        return Finding("FIX", "commands", f"Discord has none: {advice}")
    if stale := outdated(registered, wanted):
        fault = f"some are missing or outdated at Discord ({', '.join(stale)})"
        return Finding("FIX", "commands", f"{fault}: {advice}")
    return Finding(
        "ok",
        "commands",
        f"Discord has all {len(wanted)}. If someone sees none, they should reload Discord, "
        "and check that the channel allows Use Application Commands",
    )


def _servers(application: discord.AppInfo, count: int) -> Finding:
    if not count:
        return Finding("FIX", "servers", f"the bot is in none: open {invite_link(application.id)}")
    if count >= _UNVERIFIED_SERVERS:
        limit = f"the bot is in {count} or more, and joins no others unless Discord has verified it"
        return Finding("note", "servers", limit)
    unseen = f", of which {_SERVERS_EXAMINED} are examined" if count > _SERVERS_EXAMINED else ""
    return Finding("ok", "servers", f"the bot is in {count}{unseen}")


async def _hindrances(
    client: discord.Client, application_id: int, server: Any, names: dict[str, str]
) -> list[str]:
    """What a server's own managers have chosen, perhaps by mistake."""
    found, server_id = [], int(server["id"])
    roles = await client.http.get_roles(server_id)
    everyone = next(role for role in roles if int(role["id"]) == server_id)
    if not _allows(everyone).use_application_commands:
        found.append(
            "@everyone lacks Use Application Commands, so only some roles see commands: "
            "see Server Settings > Roles"
        )
    rules = await client.http.get_guild_application_command_permissions(application_id, server_id)
    names = names | {str(application_id): "all commands"}
    if hidden := [
        names[str(rule["id"])]
        for rule in rules
        if str(rule["id"]) in names and not all(each["permission"] for each in rule["permissions"])
    ]:
        found.append(
            f"some people or channels are denied {', '.join(hidden)}: "
            "see Server Settings > Integrations"
        )
    if not (granted := _allows(server)) >= NEEDED:
        lacking = ", ".join(
            title for name, title in PERMISSIONS.items() if not getattr(granted, name)
        )
        found.append(f"the bot's roles lack {lacking}: see Server Settings > Roles")
    return found


def _allows(holder: Any) -> discord.Permissions:
    permissions = discord.Permissions(int(holder["permissions"]))
    return discord.Permissions.all() if permissions.administrator else permissions
