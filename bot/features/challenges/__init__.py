"""Two people agreeing on a match: `/challenge`, `/find` here or across servers, and a rematch."""

from bot.features.challenges.challenging import accept, position_of
from bot.features.challenges.events import ChallengesChanged

__all__ = ["ChallengesChanged", "accept", "position_of"]
