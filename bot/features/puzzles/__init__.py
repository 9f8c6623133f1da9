"""`/puzzle`: the daily puzzle and its post, practice, puzzle ratings and streaks."""

from bot.features.puzzles.attempts import solved_game
from bot.features.puzzles.puzzle_book import DAY, day_of, of_the_day

__all__ = ["DAY", "day_of", "of_the_day", "solved_game"]
