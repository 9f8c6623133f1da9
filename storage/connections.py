"""Plain, blocking connections, for the long jobs that run beside the bot's own."""

import logging
import sqlite3
import threading
import time
from pathlib import Path

log = logging.getLogger(__name__)

# "PSOC": tells our files from another program's.
APPLICATION_ID = 0x50534F43

_LOG_EVERY_SECONDS = 3.0
_INSTRUCTIONS_PER_LOOK = 100_000


def open_read_only(path: Path, timeout: float = 5.0) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout=timeout, uri=True)


class Stopped(Exception):
    """A long job was asked to stop, and left nothing half done."""


class Progress:
    """Logs every few seconds what a long job is doing, and ends the job once `stop` is set."""

    def __init__(self, stop: threading.Event | None = None, level: int = logging.DEBUG) -> None:
        self.stop = stop or threading.Event()
        self._level = level
        self._doing = ""
        self._began = self._logged = time.monotonic()

    def follow(self, connection: sqlite3.Connection) -> None:
        """Also log and stop in the middle of this connection's statements."""
        connection.set_progress_handler(self._look, _INSTRUCTIONS_PER_LOOK)

    def report(self, doing: str) -> None:
        self._doing = doing
        if self._look():
            raise Stopped

    def _look(self) -> bool:
        now = time.monotonic()
        if now - self._logged >= _LOG_EVERY_SECONDS:
            self._logged = now
            log.log(self._level, "%s (%d s so far)", self._doing, now - self._began)
        return self.stop.is_set()
