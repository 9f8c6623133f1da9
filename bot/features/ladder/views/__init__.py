"""What is shown of a ladder."""

from bot.features.ladder.views.seasons import season_summary

__all__ = ["season_summary"]
