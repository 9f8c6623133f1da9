"""The commands and buttons that invite someone to a match."""

from bot.features.challenges.handlers.challenge import challenge_from
from bot.features.challenges.handlers.invitations import challenge_anyone_by_touch, show_start

__all__ = ["challenge_anyone_by_touch", "challenge_from", "show_start"]
