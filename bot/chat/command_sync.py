"""Tells Discord our commands, in every language, when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.traffic import SEND_ERRORS, describe_error
from bot.core import upkeep
from bot.core.app import App
from bot.i18n import language

log = logging.getLogger(__name__)

# Command and option names stay English, so that help and habits carry across servers.
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
# Switching Activities on makes a command of this type. A sync that leaves it out is refused, and
# discord.py's own sync knows nothing of it.
_ENTRY_POINT = 4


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


async def sync_if_changed(tree: app_commands.CommandTree[Any], app: App) -> None:
    """A failure is only logged: the commands that Discord already has go on working."""
    try:
        await _sync(tree, app)
    except SEND_ERRORS as error:
        log.warning(
            "Discord did not take the commands, so new ones are missing until the next start: %s",
            describe_error(error),
        )


async def _sync(tree: app_commands.CommandTree[Any], app: App) -> None:
    translator, http = Translator(), tree.client.http
    application_id = tree.client.application_id or 0
    await tree.set_translator(translator)
    commands: list[Any] = [
        await each.get_translated_payload(tree, translator) for each in tree.get_commands()
    ]
    described = json.dumps([application_id, commands], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    # Asking Discord too covers a restored database, and commands that someone else removed.
    known: list[Any] = await http.get_global_commands(application_id)
    entry_points = [command for command in known if command.get("type") == _ENTRY_POINT]
    names = {command["name"] for command in known if command not in entry_points}
    if await upkeep.recall_commands(app) == digest and names == {c["name"] for c in commands}:
        return
    await http.bulk_upsert_global_commands(application_id, [*commands, *entry_points])
    await upkeep.note_commands(app, digest)
    log.info("synced %d commands", len(commands))
