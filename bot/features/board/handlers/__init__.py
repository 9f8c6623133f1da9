"""The board's controls and commands."""

from bot.features.board.handlers.hooks import NO_OWN_MATCH, REMATCH
from bot.features.board.handlers.turns import show_steps

__all__ = ["NO_OWN_MATCH", "REMATCH", "show_steps"]
