"""The commands and buttons of a match against the computer."""

from bot.features.computer.handlers.play import start_at_default_level

__all__ = ["start_at_default_level"]
