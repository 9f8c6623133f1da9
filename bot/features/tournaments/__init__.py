"""`/tournament`: leagues, knockouts, round robins, Swisses and arenas. Read `advancing` first."""

from bot.features.tournaments.actions import find, join
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.progress import SIGN_UP_DAYS, current, next_due

__all__ = ["SIGN_UP_DAYS", "TournamentChanged", "current", "find", "join", "next_due"]
