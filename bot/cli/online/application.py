"""What the bot needs of its Discord application, and how to give it that."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.places import PERMISSIONS
from bot.cli.common import PORTAL
from bot.cli.online.icon import icon_png

NEEDED = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
_SCOPES = ["applications.commands", "bot"]
_DESCRIPTION = (
    "Paper soccer, the pen-and-paper game. Challenge a friend, a stranger or the computer. "
    "Start with /learn, /play or /help."
)


@dataclass(frozen=True)
class Change:
    name: str
    value: str
    # The arguments of `AppInfo.edit`.
    fields: dict[str, Any]

    async def make(self, client: discord.Client) -> None:
        await (await application_of(client)).edit(**self.fields)


async def application_of(client: discord.Client) -> discord.AppInfo:
    return client.application or await client.application_info()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def changes(application: discord.AppInfo) -> list[Change]:
    """Only what is missing: an operator's own icon, description and extra permissions stay."""
    found = []
    if not (application.user_integration_config and add_app_brings_the_bot(application)):
        in_server = _defaults(application.guild_integration_config)
        fields = {
            "guild_install_scopes": _SCOPES,
            "guild_install_permissions": NEEDED | in_server.permissions if in_server else NEEDED,
            "user_install_scopes": ["applications.commands"],
        }
        value = (
            "for servers (Guild Install) and for people (User Install). "
            f"A server is asked for {', '.join(PERMISSIONS.values())}."
        )
        found.append(Change("Installation", value, fields))
    if not application.icon:
        found.append(Change("Icon", "a ball on squared paper.", {"icon": icon_png()}))
    if not application.description:
        found.append(Change("Description", _DESCRIPTION, {"description": _DESCRIPTION}))
    return found


def add_app_brings_the_bot(application: discord.AppInfo) -> bool:
    """Whether the Add App button on its profile does as much as the invite link."""
    asked = _defaults(application.guild_integration_config)
    return bool(asked and {*asked.scopes} >= {*_SCOPES} and asked.permissions >= NEEDED)


def obstacles(application: discord.AppInfo) -> list[str]:
    """Settings that stop the bot, and that are for the operator to change."""
    found, pages = [], f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        found.append(
            "Discord sends every command and click to the Interactions Endpoint URL, "
            f"and none to this bot: clear that field at {pages}/information"
        )
    if application.bot_require_code_grant:
        found.append(
            "no invite link works while Requires OAuth2 Code Grant is on: "
            f"switch it off at {pages}/bot"
        )
    return found


def _defaults(context: discord.IntegrationTypeConfig | None) -> discord.AppInstallParams | None:
    return context.oauth2_install_params if context else None
