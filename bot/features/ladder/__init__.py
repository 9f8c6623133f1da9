"""Ratings, leaderboards and seasons, and working them out again after a void or a reset."""

from bot.features.ladder.events import RecountOwed
from bot.features.ladder.ratings import all_time, is_provisional
from bot.features.ladder.scoring import START_RATING
from bot.features.ladder.seasons import SeasonOverview, running_season, season_overview

__all__ = [
    "START_RATING",
    "RecountOwed",
    "SeasonOverview",
    "all_time",
    "is_provisional",
    "running_season",
    "season_overview",
]
