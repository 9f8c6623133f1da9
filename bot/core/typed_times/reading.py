"""Finds all that a typed time can mean, and accepts it if that is one thing."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.core.refusal import Moment, Refusal
from bot.core.typed_times.clock import no_such_time, times_of_day
from bot.core.typed_times.days import FURTHEST_DAYS, days_meant
from bot.core.typed_times.grammar import Reading, delays, readings
from bot.core.typed_times.words import translations, unreadable

_DAY = timedelta(days=1)
# A time pasted from a message.
_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-zA-Z])?>")


def read_time(text: str, zone: ZoneInfo | None, now: float) -> float:
    """The moment that the text means on that zone's clocks. Only a delay can do without a zone."""
    stamp = _TIMESTAMP.fullmatch(text.strip())
    moment = float(stamp[1]) if stamp else _only_moment(translations(text), zone, now)
    require_ahead(moment, now)
    return moment


def read_time_of_day(text: str) -> int:
    """In minutes after midnight."""
    minutes = {
        since_midnight % _DAY // timedelta(minutes=1)
        for words in translations(text)
        for reading in readings(words)
        if not reading.day
        for since_midnight in times_of_day(reading.clock, reading.part_of_day)
    }
    if len(minutes) > 1:
        raise Refusal("That can be before or after noon. Try `08:00` or `20:00`.")
    if not minutes:
        raise no_such_time()
    return minutes.pop()


def require_ahead(moment: float, now: float) -> None:
    if moment <= now:
        raise Refusal("That time has already passed: {when}.", when=Moment(moment, dated=True))
    if moment > now + FURTHEST_DAYS * _DAY.total_seconds():
        raise Refusal("That time is more than {limit} days away.", limit=FURTHEST_DAYS)


def _only_moment(translated: list[str], zone: ZoneInfo | None, now: float) -> float:
    here = datetime.fromtimestamp(now, zone or ZoneInfo("UTC"))
    on_clocks, days_alone, faults = _on_clocks(translated, here)
    if on_clocks and not zone:
        raise Refusal(
            "Which time zone is that in? Try again with one, such as `Europe/Warsaw`, "
            "`New York` or `UTC+2`."
        )
    delayed = {now + delay.total_seconds() for delay in delays(translated, bool(on_clocks))}
    moments = delayed | {each.timestamp() for each in on_clocks}
    if not moments:
        no_clock = Refusal("That needs a time of day too, as in `Friday 20:00`.")
        raise no_clock if days_alone else faults[0] if faults else unreadable()
    # "20.10" may be a date whose time was left out.
    if not delayed and any(not reading.part_of_day for reading in days_alone):
        raise Refusal("That can be a date or a time of day. Write it out, as in `24 March 20:00`.")
    if len(moments) > 1:
        raise Refusal(
            "That can be read two ways: {one} or {other}. Write it out, as in `24 March 20:00`.",
            one=Moment(min(moments), dated=True),
            other=Moment(max(moments), dated=True),
        )
    for each in on_clocks:
        _require_once(each)
    return moments.pop()


def _on_clocks(
    translated: list[str], now: datetime
) -> tuple[set[datetime], list[Reading], list[Refusal]]:
    """The times that can be meant, the readings that lack one, and why others fail."""
    moments: set[datetime] = set()
    days_alone, faults = [], []
    for reading in (reading for words in translated for reading in readings(words)):
        try:
            if reading.clock:
                moments.update(_moments(reading, now))
            elif days_meant(reading.day, now.date()):
                days_alone.append(reading)
        except Refusal as fault:
            faults.append(fault)
    return moments, days_alone, faults


def _moments(reading: Reading, now: datetime) -> set[datetime]:
    today = now.date()
    days = days_meant(reading.day, today) if reading.day else {today}
    if not days:
        return set()
    if not (times := times_of_day(reading.clock, reading.part_of_day)):
        raise no_such_time()
    if not reading.day:
        times = [since_midnight % _DAY for since_midnight in times]
    moments = {datetime.combine(day, time(), now.tzinfo) + each for day in days for each in times}
    # A time alone, or with just a weekday, is the next one that comes.
    if not reading.day or re.fullmatch("weekday.", reading.day):
        again = 7 * _DAY if reading.day else _DAY
        return {each if _is_ahead(each, now) else each + again for each in moments}
    # "Today at 8" has one meaning left in the afternoon.
    ahead = {each for each in moments if _is_ahead(each, now)}
    return (ahead or {max(moments)}) if days == {today} else moments


def _is_ahead(moment: datetime, now: datetime) -> bool:
    """A time that the clocks show twice is ahead until the second."""
    return moment.replace(fold=1).timestamp() > now.timestamp()


def _require_once(moment: datetime) -> None:
    first, second = moment.timestamp(), moment.replace(fold=1).timestamp()
    if second < first:
        raise Refusal("The clocks go forward that night, and skip that time.")
    if second > first:
        raise Refusal("The clocks go back that night, and show that time twice.")
