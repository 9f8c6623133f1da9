"""What pages may ask of the server. All are well above real use."""

from contextlib import suppress

# The longest turn of the largest pitch fits.
MESSAGE_BYTES = 4096
# From one person, over all their pages. Opening a page counts as one.
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 100
SOCKETS_OF_A_LINK, SOCKETS_OF_A_PERSON, SOCKETS = 5, 30, 5000
# Sockets that have yet to show a link, and how long they have.
UNOPENED_SOCKETS, OPENING_SECONDS = 500, 10.0
# The database, the workers and Discord need files too.
_OTHER_FILES = 256


class Rate:
    """A bucket that each message draws on, and that fills again with time."""

    __slots__ = ("_at", "_left")

    def __init__(self, now: float) -> None:
        self._left, self._at = float(MESSAGES_AT_ONCE), now

    def allows(self, now: float) -> bool:
        left = min(MESSAGES_AT_ONCE, self._left + (now - self._at) * MESSAGES_A_SECOND)
        self._left, self._at = left - (left >= 1), now
        return left >= 1


def room_for_sockets() -> int:
    """How many there may be in all. A process starts out with as few as 256 open files allowed."""
    try:
        import resource
    except ImportError:  # Windows has no such limit.
        return SOCKETS
    wanted = 2 * SOCKETS
    soft, hard = (wanted if n < 0 else n for n in resource.getrlimit(resource.RLIMIT_NOFILE))
    if soft < wanted:
        with suppress(ValueError, OSError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), ceiling))
            soft = min(wanted, hard)
    return min(SOCKETS, max(soft - _OTHER_FILES, soft // 2))
