"""The commands and buttons that invite someone to a match."""

from bot.features.challenges.handlers.challenge import challenge_from
from bot.features.challenges.handlers.invitations import show_start

__all__ = ["challenge_from", "show_start"]
