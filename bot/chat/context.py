"""What a handler is given: one interaction, the means to answer it, and the bot's services."""

from dataclasses import replace
from typing import Any, Protocol, cast

import discord

from bot.chat.ids import read_number
from bot.chat.messages import controls
from bot.chat.responder import Responder
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.refusal import Refusal, outdated
from rules import Direction, parse_path
from storage.stored_match import StoredMatch


class _Client(Protocol):
    services: Services


class Context(Responder):
    def __init__(self, interaction: discord.Interaction) -> None:
        self.services = cast(_Client, interaction.client).services
        self.app, self.boards = self.services.app, self.services.boards
        self.age = now() - interaction.created_at.timestamp()
        self.lateness = self.services.lateness.of(self.age)
        super().__init__(interaction, self.services.messages, self.lateness)

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu. Not to be trusted."""
        data: Any = self.interaction.data
        return [str(value) for value in data.get("values", [])]

    @property
    def chosen_number(self) -> int:
        try:
            (number,) = map(read_number, self.values)
        except ValueError:
            raise outdated() from None
        return number

    @property
    def chosen_user(self) -> discord.User:
        """Read as a command's option is, which tells a server's member from anyone else."""
        data: Any = self.interaction.data
        kind = discord.AppCommandOptionType.user.value
        option: Any = {"name": "user", "type": kind, "value": str(self.chosen_number)}
        if option["value"] not in data.get("resolved", {}).get("users", {}):
            raise outdated()
        read = discord.app_commands.Namespace(self.interaction, data["resolved"], [option])
        return cast(discord.User, read.user)

    @property
    def chosen_path(self) -> tuple[Direction, ...]:
        """What was picked in a turn menu, if the clicked message really offers it."""
        data: Any = self.interaction.data
        message = self.interaction.message
        for control in controls(message.components if message else ()):
            if isinstance(control, discord.SelectMenu) and control.custom_id == data["custom_id"]:
                offered = [[option.value] for option in control.options]
                if self.values in offered and not control.disabled:
                    return parse_path(self.values[0])
        raise Refusal("That path is not in the board's menu, so nothing was played.")

    def field(self, name: str) -> str:
        """What was typed in a text box."""
        data: Any = self.interaction.data
        for holder in data.get("components", []):
            for part in holder.get("components") or [holder.get("component", {})]:
                if part.get("custom_id") == name:
                    return str(part.get("value") or "")
        return ""

    async def post_board(self, stored: StoredMatch) -> None:
        await self.boards.post(self, stored)

    def leave_message_behind(self) -> None:
        """Act as if by a command, from a message that may be older than what it leads to."""
        self.actor = replace(self.actor, place=self.actor.place.at(None))
