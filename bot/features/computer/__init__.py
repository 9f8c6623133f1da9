"""Playing the computer: `/play`, its turns, the auto level and hints."""

from bot.features.computer.opponent import LEVELS, default_level, play_on

__all__ = ["LEVELS", "default_level", "play_on"]
