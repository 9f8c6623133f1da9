"""What is shown of teams."""

from bot.features.teams.views.lineup import MODES

__all__ = ["MODES"]
