from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.refusal import Refusal
from bot.core.typed_times import read_time, read_zone, suggest_zones, week_after

WARSAW = ZoneInfo("Europe/Warsaw")
# A Wednesday. The clocks go forward on Sunday the 28th.
NOW = datetime(2027, 3, 24, 18, 0, tzinfo=WARSAW).timestamp()


def local(moment):
    return datetime.fromtimestamp(moment, WARSAW).strftime("%d.%m %H:%M")


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("24.03 20:00", "20:00|8pm|8 P.M.|20|20.00|20h|today at 8pm|tonight 8|in 2 hours|Wed 20"),
        ("25.03 08:30", "8:30|8:30 am|tomorrow 8.30|jutro o 8:30|8:30am tomorrow"),
        ("26.03 20:00", "Friday 20.00|fri, 8pm|8pm on Friday|w piątek o 20|20.00 Friday"),
        ("31.03 12:00", "Wednesday noon|w środę 12:00|31.03 12pm|3/31 12:00|31/3/27 12:00"),
        ("02.04 00:00", "2027-04-02 0:00|April 2nd 12am|2 kwietnia 00:00|2.4.2027 midnight"),
    ],
)
def test_times_are_read_as_people_type_them(meant, spellings):
    read = {typed: local(read_time(typed, WARSAW, NOW)) for typed in spellings.split("|")}
    assert read == dict.fromkeys(read, meant)


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        ("cannot read", "|soon|Friday|Fryday 20:00|March April 20:00"),
        ("no such time", "25:00|20:60|13pm"),
        ("no such date", "31 April 20:00|2027-13-01 20:00"),
        ("two ways", "4/5 20:00"),
        ("passed", "today 17:00|23 March 20:00|in 0 min|<t:5:F>"),
        ("days away", "24 December 20:00|9999-12-31 23:59"),
        ("skip", "Sunday 2:30"),
    ],
)
def test_a_wrong_time_is_refused_with_its_cause(cause, spellings):
    for typed in spellings.split("|"):
        with pytest.raises(Refusal, match=cause):
            read_time(typed, WARSAW, NOW)


def test_zones_are_read_by_name_city_or_offset():
    for typed, key in {
        " europe/warsaw ": "Europe/Warsaw",
        "São Paulo": "America/Sao_Paulo",
        "PST": "America/Los_Angeles",
        "utc": "UTC",
        "UTC+2": "Etc/GMT-2",
        "-05:00": "Etc/GMT+5",
        "GMT +5:30": "Asia/Kolkata",
    }.items():
        assert read_zone(typed).key == read_zone(key).key == key
    for typed in ("", "Mars/Olympus", "Europe", "UTC+15", "IST"):
        with pytest.raises(Refusal, match="time zone"):
            read_zone(typed)
    assert suggest_zones("wars") == ["Europe/Warsaw"]


def test_a_week_later_is_the_same_time_after_the_clocks_change():
    assert local(week_after(NOW, WARSAW)) == "31.03 18:00"


WORDS = [
    "0",
    "1",
    "12",
    "31",
    "9999",
    "0001",
    ":",
    ".",
    "/",
    "-",
    " ",
    " ",
    "pm",
    "may",
    "fri",
    "²",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=8).map("".join))
def test_any_text_gives_a_time_to_come_or_a_refusal(day):
    try:
        moment = read_time(f"{day} 0:30", WARSAW, NOW)
    except Refusal:
        return
    assert moment > NOW
