"""What became of a message that the bot tried to send or edit."""

from enum import Enum, auto

# Something that has no message this long after it was stored was never posted.
POSTING_SECONDS = 60


class Delivery(Enum):
    DONE = auto()
    # The message or its channel was deleted.
    GONE = auto()
    # No permission, an archived thread, or no live token where the bot can only answer.
    REFUSED = auto()
    # Discord or the network is in trouble. This alone is worth trying again.
    FAILED = auto()


class Unanswered(OSError):
    """Discord could not be asked just now."""
