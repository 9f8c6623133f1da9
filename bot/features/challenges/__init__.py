"""Two people agreeing on a match: `/challenge`, `/find` here or across servers, and a rematch."""

from bot.features.challenges.challenging import accept
from bot.features.challenges.events import ChallengesChanged

__all__ = ["ChallengesChanged", "accept"]
