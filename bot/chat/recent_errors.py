"""The last few errors and warnings of the log, kept in memory."""

import logging
import re
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.chat.tasks import now

_KEPT = 5
_ID = re.compile(r"\d{15,}")
_PLACEHOLDER = re.compile(r"%[\d.]*[a-z]")
_DISCORDS_ANSWER = re.compile(r"\b(\d{3}) [\w ]*\(error code: (\d+)\)")


class Logged(NamedTuple):
    at: float
    # The line as it was logged, without ids: they would outlast `/forget-me`.
    words: str
    # Our own wording without its values, which can be paths or anything that someone typed.
    for_strangers: str


class RecentErrors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        # Apart, so that a run of warnings does not push out the errors.
        self.errors: deque[Logged] = deque(maxlen=_KEPT)
        self.warnings: deque[Logged] = deque(maxlen=_KEPT)

    @contextmanager
    def listening(self) -> Iterator[None]:
        loggers = [logging.getLogger(package) for package in ("bot", "storage")]
        for logger in loggers:
            logger.addHandler(self)
        try:
            yield
        finally:
            for logger in loggers:
                logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        line = record.getMessage()
        cause = discords_answer(line)
        words = _ID.sub("…", line)
        if error := record.exc_info and record.exc_info[1]:
            cause = _origin(error)
            words += f": {cause}"
        wording = _PLACEHOLDER.sub("…", str(record.msg))
        kept = self.errors if record.levelno >= logging.ERROR else self.warnings
        kept.append(Logged(now(), words, f"{wording} [{cause}]" if cause else wording))


def discords_answer(words: str) -> str | None:
    """The status and the code, out of what discord.py says of a refused request."""
    found = _DISCORDS_ANSWER.search(words)
    return f"HTTP {found[1]}, code {found[2]}" if found else None


def _origin(error: BaseException) -> str:
    frames = list(traceback.walk_tb(error.__traceback__))[-1:]
    places = [f" at {Path(frame.f_code.co_filename).name}:{line}" for frame, line in frames]
    return "".join([type(error).__name__, *places])
