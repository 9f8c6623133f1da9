"""What is shown of puzzles."""

from bot.features.puzzles.views.puzzle import easy_button

__all__ = ["easy_button"]
