"""What is shown of puzzles."""

from bot.features.puzzles.views.mistakes import overview as mistakes_overview
from bot.features.puzzles.views.puzzle import easy_button

__all__ = ["easy_button", "mistakes_overview"]
