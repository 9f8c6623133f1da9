"""When the owner may be told of trouble.

Two empty files beside the database remember it, since that works while the database is damaged,
and takes no room on a full disk.
"""

import asyncio
import logging
import os
from pathlib import Path

from bot.core import upkeep
from bot.core.app import App
from bot.core.downtime import Cause
from bot.core.refusal import Refusal

log = logging.getLogger(__name__)

_DAY = 86_400.0
# The others pass by themselves.
_WORTH_TELLING = {Cause.DAMAGE, "backups", "engine"}
_NOT_SAVED = "That was **not saved**: I cannot change `{file}` ({reason})."


async def are_on(app: App) -> bool:
    return not await asyncio.to_thread(os.path.exists, _file(app, "quiet"))


async def switch(app: App, on: bool) -> None:
    quiet = _file(app, "quiet")
    try:
        await asyncio.to_thread(lambda: quiet.unlink(missing_ok=True) if on else quiet.touch())
    except OSError as error:
        raise Refusal(_NOT_SAVED, file=quiet.name, reason=error.strerror) from error


async def to_tell(app: App) -> list[str]:
    if not await are_on(app):
        return []
    return [each for each in await upkeep.troubles(app) if each in _WORTH_TELLING]


async def next_allowed(app: App, now: float) -> float:
    try:
        told_at = await asyncio.to_thread(os.path.getmtime, _file(app, "notified"))
    except OSError:
        told_at = 0.0
    told_at = max(told_at, app.cache("notices", 1).get("told at", 0.0))
    # A date from a clock that ran far ahead must not silence the bot.
    return told_at + _DAY if told_at < now + _DAY else now


async def note_told(app: App, now: float) -> None:
    app.cache("notices", 1)["told at"] = now
    notified = _file(app, "notified")
    try:
        await asyncio.to_thread(notified.touch)
        await asyncio.to_thread(os.utime, notified, (now, now))
    except OSError as error:
        log.warning("a restart may repeat today's notice to the owner: %s", error)


def _file(app: App, ending: str) -> Path:
    return Path(f"{app.db.path}.{ending}")
