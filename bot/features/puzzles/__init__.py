"""`/puzzle`: the daily puzzle and its post, practice, ratings, streaks, and one's own mistakes."""

from bot.features.puzzles.attempts import ROOM, solved_game
from bot.features.puzzles.mistakes import overview as overview_of_mistakes
from bot.features.puzzles.puzzle_book import DAY, day_of, of_the_day

__all__ = ["DAY", "ROOM", "day_of", "of_the_day", "overview_of_mistakes", "solved_game"]
