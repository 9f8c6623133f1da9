"""Looking back on a game: `/replay`, `/import`, `/review` and Try again."""

from bot.features.analysis.replays import Replay
from bot.features.analysis.replays import find as find_replay
from bot.features.analysis.reviews import Review, have_reviewed
from bot.features.analysis.reviews import kept as kept_review

__all__ = ["Replay", "Review", "find_replay", "have_reviewed", "kept_review"]
