"""Tells Discord our commands, in every language, when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.tasks import now
from bot.chat.traffic import SEND_ERRORS, describe_error, is_passing
from bot.core import paces, upkeep
from bot.core.app import App
from bot.i18n import language

log = logging.getLogger(__name__)

# Command and option names stay English, so that help and habits carry across servers.
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
# Switching Activities on makes a command of this type. A sync that leaves it out is refused, and
# discord.py's own sync knows nothing of it.
_ENTRY_POINT = 4
_GUILD, _USER = 0, 1
# Each way to install the application: Discord's name for it, and what is lost without it.
INSTALLS = {
    _GUILD: ("Guild Install", "no server can add the bot"),
    _USER: ("User Install", "nobody can play in a group DM or a friend's DM"),
}
_OTHER_PEOPLES_DMS = 2
_RETRY_SECONDS = 60.0


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES and not isinstance(context.data, app_commands.ContextMenu):
            return None
        translated = language(locale.value)(string.message)
        return translated if translated != string.message else None


async def sync_if_changed(tree: app_commands.CommandTree[Any], app: App) -> float | None:
    """Says when to try again, if at all. The commands that Discord already has go on working."""
    try:
        await _sync(tree, app)
    except SEND_ERRORS as error:
        passing = is_passing(error)
        log.warning(
            "Discord did not take the commands, so new ones are missing (%s): %s",
            describe_error(error),
            "trying again in a minute" if passing else "run `paper-soccer doctor --online`",
        )
        return now() + _RETRY_SECONDS if passing else None
    return None


def enabled_installs(application: discord.AppInfo | None) -> set[int]:
    """Empty if Discord does not say."""
    if not application:
        return set()
    configs = {
        _GUILD: application.guild_integration_config,
        _USER: application.user_integration_config,
    }
    return {kind for kind, config in configs.items() if config}


def for_installs(commands: list[Any], enabled: set[int]) -> list[Any]:
    """Discord refuses them all if one names an install that the application has switched off."""
    unreachable = () if _USER in enabled else (_OTHER_PEOPLES_DMS,)
    return [
        command
        | {
            "integration_types": installs,
            "contexts": [each for each in command["contexts"] if each not in unreachable],
        }
        for command in commands
        if (installs := [each for each in command["integration_types"] if each in enabled])
    ]


def outdated(known: list[Any], wanted: list[Any]) -> list[str]:
    """The commands that Discord lacks, should not have, or offers to the wrong installs."""
    theirs, ours = (
        {
            c["name"]: {*c.get("integration_types", ())}
            for c in listed
            if c.get("type") != _ENTRY_POINT
        }
        for listed in (known, wanted)
    )
    stated = [name for name in ours if ours[name] and theirs.get(name)]
    differing = {name for name in stated if ours[name] != theirs[name]}
    return sorted((theirs.keys() ^ ours.keys()) | differing)


async def _sync(tree: app_commands.CommandTree[Any], app: App) -> None:
    client, translator = tree.client, Translator()
    await tree.set_translator(translator)
    commands = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    _withhold(commands, paces.withheld(app))
    stated = enabled_installs(client.application)
    enabled = stated or set(INSTALLS)
    try:
        await _register(client, app, for_installs(commands, enabled))
    except discord.HTTPException as error:
        if stated or error.status != 400:
            raise
        enabled = {_GUILD}  # As in a new application.
        await _register(client, app, for_installs(commands, enabled))
    for kind in INSTALLS.keys() - enabled:
        log.warning(
            "%s is off, so %s: to switch it on, run `paper-soccer setup` and restart the bot",
            *INSTALLS[kind],
        )


def _withhold(commands: list[Any], withheld: set[str]) -> None:
    """The commands are written once, with every pace."""
    for command in commands:
        for option in command.get("options", ()):
            if option["name"] == "pace":
                option["choices"] = [c for c in option["choices"] if c["value"] not in withheld]


async def _register(client: discord.Client, app: App, commands: list[Any]) -> None:
    application_id = client.application_id or 0
    described = json.dumps([application_id, commands], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    # Asking Discord too covers a restored database, and commands that someone else removed.
    known: list[Any] = await client.http.get_global_commands(application_id)
    if await upkeep.recall_commands(app) == digest and not outdated(known, commands):
        return
    entry_points = [command for command in known if command.get("type") == _ENTRY_POINT]
    await client.http.bulk_upsert_global_commands(application_id, [*commands, *entry_points])
    await upkeep.note_commands(app, digest)
    log.info("synced %d commands", len(commands))
