"""The Discord application."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import discord

__all__ = ["create_bot"]


def create_bot() -> "discord.Client":
    """An unstarted client, set up from the environment and `.env`. It needs no token."""
    # Imported here so that the command line's offline tools start without discord.py.
    from bot.client import Bot
    from bot.config import Config

    return Bot(Config.load())
