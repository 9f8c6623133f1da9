"""The commands and buttons that invite someone to a match."""

from bot.features.challenges.handlers.invitations import show_start

__all__ = ["show_start"]
