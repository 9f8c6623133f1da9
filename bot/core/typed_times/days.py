"""The days that standard words can mean."""

import re
from datetime import date, timedelta

from bot.core.refusal import Refusal

FURTHEST_DAYS = 90
_SUNDAY = 6
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_SPAN = "[0-9]{1,3} (?:days|weeks)"
_NEAR = re.compile(rf"\b(?:{'|'.join(_DAYS_AHEAD)}|in {_SPAN}|{_SPAN} in)\b")
_WEEKDAY = re.compile(r"(?:(this|coming|next) )?weekday([0-6])(?: (coming|next))?")
_DAY = r"(?P<day>[0-9]{1,2})(?: th)?"
_MONTH = r"(?P<month>[0-9]{1,2})"
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
# With slashes or dashes the month comes first in America, and second elsewhere.
_DATES = (
    rf"(?:in )?{_DAY} month{_MONTH}(?: (?P<year>[0-9]{{4}}))?",
    rf"month{_MONTH} {_DAY}(?: (?P<year>[0-9]{{4}}))?",
    rf"(?P<year>[0-9]{{4}})[./-]{_MONTH}[./-]{_DAY}",
    rf"{_DAY}[./-]{_MONTH}(?:[./-]{_YEAR})?",
    rf"{_MONTH}[/-]{_DAY}(?:[/-]{_YEAR})?",
)


def days_meant(words: str, today: date) -> set[date]:
    """The words may name the day more than once, as in "tomorrow, Friday the 26th".

    Empty if they name no day.
    """
    near, weekday = _NEAR.search(words), _WEEKDAY.search(words)
    rest = " ".join(_WEEKDAY.sub("", _NEAR.sub("", words, count=1), count=1).split())
    named = [{today + timedelta(days=_days_ahead(near[0]))}] if near else []
    if weekday and (number := re.fullmatch(_DAY, rest)):
        month = (today + timedelta(days=ahead) for ahead in range(32))
        named.append({day for day in month if day.day == int(number["day"])})
    elif rest:
        if not (dates := _dates(rest, today)):
            return set()
        named.append(dates)
    if not named:
        return _weekdays(int(weekday[2]), weekday[1] or weekday[3], today) if weekday else set()
    days = set.intersection(*named)
    days = {day for day in days if not weekday or day.weekday() == int(weekday[2])}
    if not days:
        raise Refusal("That names two different days. Check the weekday and the date.")
    return days


def _days_ahead(words: str) -> int:
    if count := re.search("[0-9]+", words):
        return int(count[0]) * (7 if "weeks" in words else 1)
    return _DAYS_AHEAD[words]


def _weekdays(weekday: int, which: str | None, today: date) -> set[date]:
    ahead = (weekday - today.weekday()) % 7
    if which in ("coming", "next"):
        ahead = ahead or 7
    day = today + timedelta(days=ahead)
    # To some, "next Friday" is never in this week. And to some, a week begins on Sunday.
    this_week = weekday > today.weekday() or (today.weekday() == _SUNDAY and ahead < 7)
    return {day, day + timedelta(days=7)} if which == "next" and this_week else {day}


def _dates(words: str, today: date) -> set[date]:
    written = [found for pattern in _DATES if (found := re.fullmatch(pattern, words))]
    dates = {day for found in written if (day := _date(found, today))}
    if written and not dates:
        raise Refusal("There is no such date. Try `24 March 20:00`.")
    return dates


def _date(written: re.Match[str], today: date) -> date | None:
    day, month = int(written["day"]), int(written["month"])
    try:
        if not written["year"]:
            # A date that is just past is more likely a slip than meant for next year.
            long_past = date(today.year, month, 1) + timedelta(days=day + FURTHEST_DAYS) < today
            return date(today.year + long_past, month, day)
        year = int(written["year"]) + (2000 if len(written["year"]) == 2 else 0)
        return date(year, month, day) if 2000 <= year < 3000 else None
    except ValueError:
        return None
