"""How the bot is doing."""

from dataclasses import dataclass

from bot.core import upkeep
from bot.core.app import App
from bot.core.upkeep import BackupState
from bot.features.owner import notices
from storage import activity
from storage.activity import Activity
from storage.errors import StorageUnavailable

_DAY, _DAYS_SHOWN = 86_400, 7


@dataclass(frozen=True)
class Status:
    troubles: list[str]
    backup: BackupState
    # By the start of each UTC day, newest first. Empty if the database cannot be read.
    days: dict[int, Activity]
    notices_on: bool


async def status(app: App, now: float) -> Status:
    try:
        days = await _days(app, now)
    except StorageUnavailable:  # The rest matters most just then.
        days = {}
    backup = await upkeep.backup_state(app, now)
    return Status(await upkeep.troubles(app), backup, days, await notices.are_on(app))


async def _days(app: App, now: float) -> dict[int, Activity]:
    today, past = int(now // _DAY) * _DAY, app.cache("past days", _DAYS_SHOWN)
    days = {today: await activity.between(app.db, today, today + _DAY)}
    for day in range(today - _DAY, today - _DAYS_SHOWN * _DAY, -_DAY):
        days[day] = past[day] = past.get(day) or await activity.between(app.db, day, day + _DAY)
    return days
