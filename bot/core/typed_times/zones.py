"""Time zones, by key, city, short name or offset."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.refusal import Refusal
from bot.core.typed_times.spelling import locales, plain

# Whoever says "CET" in July means the clocks of Paris, so these follow summer time.
_USUAL_ZONES = {
    "UTC": "utc gmt z",
    "Europe/London": "bst uk",
    "Europe/Lisbon": "wet",
    "Europe/Paris": "cet cest",
    "Europe/Berlin": "mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Istanbul": "trt ankara",
    "Europe/Moscow": "msk",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Sao_Paulo": "brt brasilia",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest aedt",
}
SHORT_NAMES = {name: key for key, names in _USUAL_ZONES.items() for name in names.split()}
# The time zone database has at most one of the places that go by each of these names.
_AMBIGUOUS = {"ist", "cst", "ast", "central", "north", "south", "east", "west"}
_AMBIGUOUS |= {"cordoba", "kordoba", "la rioja", "merida", "san juan"}
# Only whole hours have zones of their own. These places keep their offset all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?")


def read_zone(text: str) -> ZoneInfo:
    """From `Europe/Warsaw`, `Nowy Jork`, `CET` or `UTC+2`, or from the `key` of an earlier one."""
    zones = zones_called(text)
    if plain(text) in _AMBIGUOUS or len(set(map(_offsets, zones))) > 1:
        raise Refusal("Several time zones go by that name. Give a city, such as `Chicago`.")
    if not zones:
        raise Refusal("I do not know that time zone. Try `Europe/Warsaw`, `New York` or `UTC+2`.")
    return zones[0]


def zones_called(text: str) -> list[ZoneInfo]:
    name = _name(text)
    key = _by_offset(plain(text)) or _keys().get(name.removeprefix("etc/"))
    return [ZoneInfo(each) for each in ([key] if key else _cities().get(name, ()))]


def suggest_zones(text: str, limit: int = 25) -> list[str]:
    """The keys of the zones whose names hold the text, for autocomplete."""
    typed = _name(text)
    if not typed:
        return list(_USUAL_ZONES)[:limit]
    named = [*_keys().items(), *((name, key) for name, keys in _cities().items() for key in keys)]
    named.sort(key=lambda each: not each[0].startswith(typed))
    return list(dict.fromkeys(key for name, key in named if typed in name))[:limit]


def zone_name(key: str) -> str:
    """To show. The key of a plain offset has its sign the other way round."""
    offset = key.removeprefix("Etc/GMT")
    return key if offset == key else f"UTC{-int(offset):+}"


def _name(text: str) -> str:
    return " ".join(re.sub("[_-]", " ", re.sub("['.]", "", plain(text))).split())


def _by_offset(text: str) -> str | None:
    if not (found := _OFFSET.fullmatch(text)):
        return None
    hours, minutes = int(found[2] + found[3]), int(found[4] or 0)
    hours = -hours if found[1] else hours
    if not minutes and -12 <= hours <= 14:
        return f"Etc/GMT{-hours:+}" if hours else "UTC"
    return _ODD_OFFSETS.get(f"{hours:+}:{minutes}")


def _offsets(zone: ZoneInfo) -> tuple[timedelta | None, ...]:
    """In winter and in summer. Two keys with the same offsets are one zone to a player."""
    return tuple(zone.utcoffset(datetime(2026, month, 1, tzinfo=UTC)) for month in (1, 7))


@cache
def _keys() -> dict[str, str]:
    keys = sorted(key for key in available_timezones() if "/" in key and "Etc/" not in key)
    return {_name(key): key for key in keys} | SHORT_NAMES


@cache
def _cities() -> dict[str, tuple[str, ...]]:
    """The keys of the zones, by the names of their cities in all our languages."""
    cities: dict[str, tuple[str, ...]] = {}
    for name, key in _keys().items():
        if "/" in name:
            city = name.rpartition("/")[2]
            cities[city] = (*cities.get(city, ()), key)
    # Babel files some cities under an old key, as Kyiv under Europe/Kiev.
    renamed: dict[str, str] = {}
    for language, locale in locales():
        for key, names in locale.time_zones.items():
            if "city" not in names or _name(key) not in _keys():
                continue
            city = _name(names["city"])
            if language.code == "en":
                renamed[key] = _keys().get(_name(f"{key.rpartition('/')[0]}/{city}"), key)
            cities[city] = tuple(dict.fromkeys((*cities.get(city, ()), renamed.get(key, key))))
    return cities
