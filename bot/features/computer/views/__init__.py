"""What is shown of the computer."""

from bot.features.computer.views.auto_level import stats_lines
from bot.features.computer.views.board import level_rating, occasion

__all__ = ["level_rating", "occasion", "stats_lines"]
