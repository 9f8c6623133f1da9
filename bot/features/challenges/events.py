"""What is announced of challenges."""

from dataclasses import dataclass

from bot.core.events import ChatEvent, Event
from storage.challenges import Challenge


@dataclass(frozen=True)
class ChallengeIssued(Event):
    challenge: Challenge


class ChallengesChanged(ChatEvent):
    """A challenge in that chat was posted, or closed in any way."""


@dataclass(frozen=True)
class ChallengeDropped(Event):
    """It was closed other than by a click on its own message, which still offers it."""

    challenge: Challenge
    language: str
    expired: bool
