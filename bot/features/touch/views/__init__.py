"""What a match's page and its link look like."""

from bot.features.touch.views.link import answer as link_answer

__all__ = ["link_answer"]
