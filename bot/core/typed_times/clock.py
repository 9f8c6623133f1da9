"""The times of day that standard words can mean."""

import re
from datetime import timedelta

from bot.core.refusal import Refusal

_SMALL_HOURS = range(6)
# Generous, since they only have to tell 8:00 from 20:00.
PARTS_OF_DAY = {
    "morning": {*range(13)},
    "afternoon": {*range(12, 22)},
    "evening": {*range(16, 24), *range(3)},
    "night": {*range(16, 24), *_SMALL_HOURS},
}
# "Friday at midnight" may be at either end of Friday.
_NAMED_HOURS = {"noon": [12], "midnight": [0, 24]}
_NAMED = re.compile(r"(?:at )?(?:12(?::00)? (?:h )?)?(noon|midnight)")
_CLOCK = re.compile(
    r"(?:at )?(?P<hour>[0-9]{1,2})"
    r"(?:(?:[:.]| h )(?P<minute>[0-9]{2})(?::00| minutes)?)?(?: (?P<mark>am|pm|h))?"
)


def is_clock(words: str) -> bool:
    return bool(_NAMED.fullmatch(words) or _CLOCK.fullmatch(words))


def times_of_day(words: str, part_of_day: str | None) -> list[timedelta]:
    """Since the day began, so the night after it is past 24 hours. Empty if there is none."""
    if found := _CLOCK.fullmatch(words):
        hours, minute = _hours(found, part_of_day), int(found["minute"] or 0)
    else:
        hours, minute = _NAMED_HOURS.get(words.rpartition(" ")[2], []), 0
    if part_of_day:
        hours = [hour for hour in hours if hour % 24 in PARTS_OF_DAY[part_of_day]]
    if part_of_day in ("evening", "night"):
        # "Friday night at 1" may be on Saturday.
        hours += [hour + 24 for hour in hours if hour in _SMALL_HOURS]
    return [timedelta(hours=hour, minutes=minute) for hour in hours] if minute < 60 else []


def _hours(clock: re.Match[str], part_of_day: str | None) -> list[int]:
    hour, on_a_dial = int(clock["hour"]), 1 <= int(clock["hour"]) <= 12
    if clock["mark"] in ("am", "pm"):
        return [hour % 12 + (12 if clock["mark"] == "pm" else 0)] if on_a_dial else []
    # "8:00", "8h" and "08" are how the 24-hour clock is written. "At 8" is not.
    written_out = clock["minute"] or clock["mark"] or clock["hour"].startswith(("0", "12"))
    if on_a_dial and (part_of_day or not written_out):
        return [hour % 12, hour % 12 + 12]
    return [hour] if (hour, int(clock["minute"] or 0)) <= (24, 0) else []


def no_such_time() -> Refusal:
    return Refusal("There is no such time of day. Try `20:00` or `8pm`.")
