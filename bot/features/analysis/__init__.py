"""Looking back on a game: `/replay`, `/import`, `/review` and Try again."""

from bot.features.analysis.replays import find as find_replay
from bot.features.analysis.reviews import kept as kept_review

__all__ = ["find_replay", "kept_review"]
