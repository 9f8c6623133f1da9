"""Times and time zones, as people type them."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_day_names, get_month_names

from bot.core.refusal import Moment, Refusal
from bot.i18n import N_, languages

_FURTHEST_DAYS = 90
# Whoever says "CET" in July means the clocks of Paris, so these follow summer time.
_SHORT_NAMES = {
    "UTC": "utc gmt z",
    "Europe/London": "bst uk",
    "Europe/Lisbon": "wet",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
    "America/Sao_Paulo": "brt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest aedt",
}
_AMBIGUOUS = {"ist", "cst", "ast"}
# Only whole hours have zones of their own. These places keep their offset all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?")
_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_DELAY = re.compile(r"(?:in|za) ([0-9]{1,5}) ?(m|min\w*|h|hours?|godz\w*|d|days?|dni)")
_DELAY_SECONDS = {"m": 60, "h": 3600, "g": 3600, "d": 86_400}
_CLOCK = re.compile(r"(?:^| )([0-9]{1,2})(?:[:.h]([0-9]{2}))? ?(am|pm|h)?$")
_CLOCK_FIRST = re.compile(r"([0-9]{1,2}(?::[0-9]{2}(?: ?[ap]m)?| ?[ap]m|\.[0-9]{2})) (.+)")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "dzis": 0, "dzisiaj": 0, "tomorrow": 1, "jutro": 1}
_FILLERS = {"at", "on", "next", "this", "the", "of", "o", "w", "we"}
_UNREADABLE = N_(
    "I cannot read that time. Try `20:00`, `8pm`, `Friday 20.00`, `24 March 18:30` or `in 2 hours`."
)


def _plain(text: str) -> str:
    """In lower case, without accents, and with single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("−", "-"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@cache
def _zones() -> dict[str, str]:
    """Each zone's key, by its whole name and by its city."""
    keys = sorted(key for key in available_timezones() if "/" in key and "Etc/" not in key)
    found = {_plain(key.replace("_", " ")): key for key in keys}
    for name, key in list(found.items()):
        found.setdefault(name.rpartition("/")[2], key)
    return found | {name: key for key, names in _SHORT_NAMES.items() for name in names.split()}


def read_zone(text: str) -> ZoneInfo:
    """From `Europe/Warsaw`, `new york`, `CET` or `UTC+2`, or from the `key` of an earlier one."""
    name = _plain(text.replace("_", " "))
    if key := _zones().get(name.removeprefix("etc/")):
        return ZoneInfo(key)
    if name in _AMBIGUOUS:
        raise Refusal("Several time zones go by that name. Give a city, such as `Chicago`.")
    if found := _OFFSET.fullmatch(name.removeprefix("etc/")):
        hours, minutes = int(found[1] + found[2]), int(found[3] or 0)
        # The time zone database writes these signs the other way round.
        hours = -hours if name.startswith("etc/") else hours
        if not minutes and -12 <= hours <= 14:
            return ZoneInfo(f"Etc/GMT{-hours:+}" if hours else "UTC")
        if key := _ODD_OFFSETS.get(f"{hours:+}:{minutes}"):
            return ZoneInfo(key)
    raise Refusal("I do not know that time zone. Try `Europe/Warsaw`, `New York` or `UTC+2`.")


def suggest_zones(text: str, limit: int = 25) -> list[str]:
    """The keys of the zones whose names hold the text, for autocomplete."""
    typed = _plain(text.replace("_", " "))
    names = sorted(
        (name for name in _zones() if typed in name), key=lambda name: not name.startswith(typed)
    )
    keys = (_zones()[name] for name in names) if typed else _SHORT_NAMES
    return list(dict.fromkeys(keys))[:limit]


def read_time(text: str, zone: ZoneInfo, now: float) -> float:
    """The next moment that the text can mean on that zone's clocks."""
    moment = _moment(_plain(text), zone, now)
    require_ahead(moment, now)
    return moment


def require_ahead(moment: float, now: float) -> None:
    if moment <= now:
        raise Refusal(
            "That time has already passed: {when}.", when=Moment(max(0, moment), dated=True)
        )
    if moment > now + _FURTHEST_DAYS * 86_400:
        raise Refusal("That time is more than {limit} days away.", limit=_FURTHEST_DAYS)


def needs_zone(text: str) -> bool:
    """A delay, or one of Discord's timestamps, means the same everywhere."""
    return not (_DELAY.fullmatch(_plain(text)) or _TIMESTAMP.fullmatch(_plain(text)))


def week_after(moment: float, zone: ZoneInfo) -> float:
    """The same time on that zone's clocks, even if they change in between."""
    return (datetime.fromtimestamp(moment, zone) + timedelta(days=7)).timestamp()


def _moment(text: str, zone: ZoneInfo, now: float) -> float:
    if found := _TIMESTAMP.fullmatch(text):
        return float(found[1])
    if found := _DELAY.fullmatch(text):
        return now + int(found[1]) * _DELAY_SECONDS[found[2][0]]
    text = re.sub(r"([ap])\.m\.?", r"\1m", text)
    text = re.sub(r"\bmidnight\b", "0:00", re.sub(r"\bnoon\b", "12:00", text))
    text = " ".join(word for word in text.replace(",", " ").split() if word not in _FILLERS)
    if (found := _CLOCK_FIRST.fullmatch(text)) and not re.search(
        "[0-9][:.]|[0-9] ?[ap]m", found[2]
    ):
        text = text if found[2] in ("am", "pm") else f"{found[2]} {found[1]}"
    if not (found := _CLOCK.search(text)):
        raise Refusal(_UNREADABLE)
    day = text[: found.start()]
    clock = _clock(int(found[1]), int(found[2] or 0), found[3], evening=day == "tonight")
    today = datetime.fromtimestamp(now, zone).date()
    options = [datetime.combine(each, clock, zone) for each in _dates(day, today)]
    chosen = next((each for each in options if each.timestamp() > now), options[-1])
    # In an hour that the clocks skip, the later reading of a time is the earlier moment.
    if chosen.replace(fold=1).timestamp() < chosen.timestamp():
        raise Refusal("The clocks go forward that night, and skip that time.")
    return chosen.timestamp()


def _clock(hour: int, minute: int, suffix: str | None, evening: bool) -> time:
    twelve_hours = suffix in ("am", "pm")
    if minute > 59 or hour not in (range(1, 13) if twelve_hours else range(24)):
        raise Refusal("There is no such time of day. Try `20:00` or `8pm`.")
    if twelve_hours or evening:
        hour = hour % 12 + (0 if suffix == "am" else 12)
    return time(hour, minute)


def _dates(text: str, today: date) -> list[date]:
    """The days that the text can mean, earliest first."""
    weekdays, months = _calendar()
    if not text:
        return [today, today + timedelta(days=1)]
    if text in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[text])]
    if text in weekdays:
        first = today + timedelta(days=(weekdays[text] - today.weekday()) % 7)
        return [first, first + timedelta(days=7)]
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text))
    named = [months[part] for part in parts if part in months]
    numbers = [int(part) for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    if len(named) > 1 or len(named) + len(numbers) != len(parts) or len(parts) not in (2, 3):
        raise Refusal(_UNREADABLE)
    numbers[1:1] = named
    if numbers[0] > 31:
        numbers.reverse()
    day, month, *year = numbers
    if "/" in text and not named and day != month:
        if max(day, month) <= 12:
            raise Refusal("That date can be read two ways. Name the month, as in `4 March`.")
        day, month = max(day, month), min(day, month)
    years = [each if each > 99 else 2000 + each for each in year]
    try:
        # A date that is just past is more likely a slip than meant for next year.
        passed = date(today.year, month, 1) + timedelta(days=day + _FURTHEST_DAYS) < today
        return [date(years[0] if years else today.year + passed, month, day)]
    except ValueError:
        raise Refusal("There is no such date. Try `24 March` or `2027-03-24`.") from None


@cache
def _calendar() -> tuple[dict[str, int], dict[str, int]]:
    """The numbers of weekdays and months, by their names in the bot's languages. English wins."""
    weekdays = {"srode": 2, "sobote": 5, "niedziele": 6, "tues": 1, "thurs": 3}
    months = {"sept": 9}
    for code in reversed(languages()):
        locale = code.replace("-", "_")
        for width in ("abbreviated", "wide"):
            for context in ("format", "stand-alone"):
                for found, names in ((weekdays, get_day_names), (months, get_month_names)):
                    for number, name in names(width, context, locale).items():
                        found[_plain(name).rstrip(".")] = number
    return weekdays, months
