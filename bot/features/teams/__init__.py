"""`/team`: two teams, or the chat against the computer. Votes and relays are in `bot.match`."""

from bot.features.teams.events import LineupChanged

__all__ = ["LineupChanged"]
