"""Tells Discord our commands, in every language, when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n import language
from storage.database import Database

log = logging.getLogger(__name__)

# Command and option names stay English, so that help and habits carry across servers.
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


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


async def sync_if_changed(tree: app_commands.CommandTree[Any], db: Database) -> None:
    translator = Translator()
    await tree.set_translator(translator)
    commands = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    described = json.dumps([tree.client.application_id, commands], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    # Asking Discord too covers a restored database, and commands that someone else removed.
    if await db.recall("commands") == digest:
        known = {command.name for command in await tree.fetch_commands()}
        if known == {command["name"] for command in commands}:
            return
    await tree.sync()
    await db.note("commands", digest)
    log.info("synced %d commands", len(commands))
