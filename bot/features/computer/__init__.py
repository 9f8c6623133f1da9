"""Playing the computer: `/play`, its turns, the auto level and hints."""

from bot.features.computer.opponent import DEFAULT_LEVEL, LEVELS, play_on

__all__ = ["DEFAULT_LEVEL", "LEVELS", "play_on"]
