"""The commands and buttons of a match against the computer."""

from bot.features.computer.handlers.play import start_match

__all__ = ["start_match"]
