"""A match on the touch board: its button, its links, and the room that they open."""

from bot.features.touch.admission import KIND, Right

__all__ = ["KIND", "Right"]
