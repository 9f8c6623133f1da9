"""What is shown of a tournament."""

from bot.features.tournaments.views.overview import FORMATS

__all__ = ["FORMATS"]
