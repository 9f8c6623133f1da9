import re
from datetime import datetime, timedelta
from functools import cache
from random import Random
from zoneinfo import ZoneInfo

import pytest
from babel import Locale, localedata
from babel.dates import format_date, format_datetime, format_time, format_timedelta
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.refusal import Refusal
from bot.core.typed_times import read_time, read_time_of_day, read_zone, suggest_zones
from bot.core.typed_times.spelling import locales
from bot.i18n import languages
from tests.support.texts import marked_texts

WARSAW = ZoneInfo("Europe/Warsaw")
# A Wednesday. The clocks go forward on Sunday the 28th.
NOW = datetime(2027, 3, 24, 18, 0, tzinfo=WARSAW).timestamp()


def read(typed, now=NOW):
    """The time on Warsaw's clocks, or why there is none."""
    try:
        return datetime.fromtimestamp(read_time(typed, WARSAW, now), WARSAW).strftime("%d.%m %H:%M")
    except Refusal as refusal:
        return refusal.text


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=WARSAW).timestamp()


SPELLINGS = {
    "24.03 20:00": """20:00|8pm|8 P.M.|20|20.00|20h|20 Uhr|20 horas|Wed 20|this Wednesday 20:00
        today at 8pm|today at 8|tonight 8|this evening at 8|8 o'clock in the evening
        dziś o 20|dziś wieczorem o 8|heute Abend um 8|heute um 8 Uhr abends
        hoy a las 20|esta noche a las 8|a las 8 de la tarde|aujourd’hui à 20h|ce soir à 8h
        hoje às 20h|hoje à noite às 8|bu akşam 8'de|BUGÜN SAAT 20.00|сьогодні о 8 вечора
        in 2 hours|in 120 min|in 2h|2 hours from now|za 2 godziny|in 2 Stunden|dentro de 2 horas
        dans 2 heures|daqui a 2 horas|em 2 horas|2 saat sonra|через 2 години""",
    "24.03 19:00": "in an hour|za godzinę|in einer Stunde|dans une heure|через годину",
    "24.03 19:30": "in 1h30|in 1 hour and 30 minutes|1 saat 30 dakika sonra|19h30|19 Uhr 30",
    "25.03 00:00": """tonight at midnight|midnight|today at midnight|tonight at 12|tonight 12am
        12am|24:00|today 24:00|tomorrow 0:00|dziś o północy|heute um Mitternacht|ce soir à minuit
        hoy a medianoche|à meia-noite|bu gece yarısı|сьогодні опівночі""",
    "25.03 01:00": "tonight at 1|tonight 1am|heute Nacht um 1|o 1 w nocy|01:00|1 Uhr",
    "25.03 08:30": """8:30|8:30 am|tomorrow 8.30|jutro o 8:30|8:30am tomorrow|morgen früh um 8:30
        mañana a las 8:30 de la mañana|demain matin 8h30|yarın sabah 8.30|завтра о 8:30 ранку""",
    "25.03 12:00": """noon|12|tomorrow at noon|12 noon tomorrow|jutro w południe|morgen Mittag
        mañana al mediodía|demain midi|amanhã ao meio-dia|YARIN ÖĞLEN|завтра опівдні""",
    "25.03 20:00": """jutro o 20|demain 20h|mañana 20:00|MANANA 20:00|Do 20 Uhr|amanhã 20h
        tomorrow, Thursday 25 March, 8pm|mañana jueves a las 20|in 1 day at 20:00""",
    "26.03 20:00": """Friday 20.00|fri, 8pm|8pm on Friday|20.00 Friday|Friday - 20:00|Friday @ 8pm
        Friday night at 8|Friday the 26th at 8pm|Friday, March 26, 2027 8:00 PM|this coming Fri 20
        w piątek o 20|pt 20:00|Freitag 20 Uhr|am Freitag um 20 Uhr|20 Uhr am Freitag|piątek 8pm
        el viernes a las 20:00|vendredi 26 à 20h|na sexta-feira às 20h|sexta 20h|Friday 20 Uhr
        cuma günü saat 20:00'de|у п'ятницю о 20:00|ПʼЯТНИЦЯ 20:00|пятниця 20:00|20 Friday
        übermorgen 20:00|pasado mañana 20:00|après-demain 20h|yarından sonra 20:00""",
    "30.03 20:00": "SALI 20:00|salı 20:00|Sali 20:00|SALİ 20:00|mar 20:00|next Tuesday 8pm",
    "31.03 12:00": """Wednesday noon|w środę 12:00|31.03 12pm|3/31 12:00|31/3/27 12:00
        31.03. 12 Uhr|am 31. März um 12|31 marca o 12|31 Mart'ta 12.00|31-го березня о 12""",
    "31.03 20:00": """next Wednesday 8pm|w przyszłą środę o 20|nächsten Mittwoch 20 Uhr
        el próximo miércoles 20:00|mercredi prochain à 20h|quarta que vem 20h|in 1 week at 8pm
        gelecek çarşamba 20:00|наступної середи о 20:00""",
    "01.04 00:00": """2027-04-01 0:00|2027-04-01T00:00|April 1st 12am|1 kwietnia 00:00
        1.4.2027 0:00|le 1er avril à 0h|1º de abril 0h|<t:1806530400:F>""",
}
REFUSED = {
    "cannot read that": "|?|March April 20:00|20:00-21:00|in -5 min|in 1.5 hours|Friday 26 20",
    "cannot read `": "soon|Fryday 20:00|half past 8|halb 8|last Friday 20:00",
    "own field": "8pm PT|8pm ET Friday|20:00 UTC+2|20:00 Warszawa",
    "needs a time": "Friday|tomorrow|24 April|24.04|tonight|demain soir",
    "no such time": "25:00|20:60|24:30|13pm|tonight 8am|tomorrow morning at 20",
    "no such date": "31 April 20:00|2027-13-01 20:00|9999-12-31 23:59",
    "different days": "Friday 25 March 20:00|tomorrow Friday 20:00|Friday 27th 20:00",
    "two ways": """4/5 20:00|4-5-2027 20:00|10.04 11.04|next Friday 20:00|vendredi prochain 20h
        tomorrow at 8|jutro o 8|8|Friday at midnight|Friday night at 1|2h
        12 in the morning|12 am 2. April""",
    "a date or a time": "20.04|Mar 20",
    "passed": "today 17:00|23 March 20:00|in 0 min|<t:5:F>|Friday, January 16, 2026 8:00 PM",
    "days away": "24 December 20:00|in 99999 weeks",
    "skip": "Sunday 2:30",
}


def each_of(spellings):
    return re.split(r"\||\n *", spellings)


@pytest.mark.parametrize("meant", SPELLINGS)
def test_times_are_read_as_people_type_them(meant):
    assert {typed: read(typed) for typed in each_of(SPELLINGS[meant]) if read(typed) != meant} == {}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_time_is_refused_with_its_cause(cause):
    answers = {typed: read(typed) for typed in each_of(REFUSED[cause])}
    assert {typed: answer for typed, answer in answers.items() if cause not in answer} == {}


@pytest.mark.parametrize(
    ("now", "typed", "answer"),
    [
        ("2027-01-15 10:00", "next Friday 20:00", "22.01 20:00"),
        ("2027-01-15 10:00", "Friday 20:00", "15.01 20:00"),
        ("2027-01-15 21:00", "Friday 20:00", "22.01 20:00"),
        ("2027-01-15 21:00", "this Friday 20:00", "passed"),
        ("2027-01-16 10:00", "next Friday 20:00", "22.01 20:00"),
        ("2027-01-17 10:00", "next Monday 20:00", "two ways"),
        ("2027-01-15 10:00", "tonight at midnight", "16.01 00:00"),
        ("2027-01-15 00:30", "tonight at 2", "two ways"),
        ("2027-12-30 10:00", "2 January 20:00", "02.01 20:00"),
        # "Mar" is March, and a Spanish or French Tuesday.
        ("2027-02-20 10:00", "mar 23 20:00", "two ways"),
        ("2027-02-20 10:00", "mar 24 20:00", "24.03 20:00"),
        ("2027-03-28 03:10", "2:30", "29.03 02:30"),
        ("2027-10-30 10:00", "tomorrow 2:30", "twice"),
    ],
)
def test_what_a_text_means_depends_on_when_it_is_typed(now, typed, answer):
    assert answer in read(typed, at(now))


def test_a_refusal_offers_both_meanings():
    with pytest.raises(Refusal) as refused:
        read_time("next Friday 20:00", WARSAW, NOW)
    offered = [moment.at for moment in refused.value.values.values()]
    assert offered == [at("2027-03-26 20:00"), at("2027-04-02 20:00")]


def test_only_a_delay_can_do_without_a_zone():
    assert read_time("in 2 Stunden", None, NOW) == NOW + 7200
    for typed in ("20:00", "in 2 days at 20:00"):
        with pytest.raises(Refusal, match="Which time zone"):
            read_time(typed, None, NOW)


def test_a_time_of_day_has_no_date_and_is_no_delay():
    for minute, spellings in {0: "midnight|24:00|12am", 480: "8h|08|8 rano", 1210: "20.10"}.items():
        assert {read_time_of_day(typed) for typed in each_of(spellings)} == {minute}
    for typed in ("", "in 2 hours", "Friday 20:00", "24.03 20:00", "25:00"):
        with pytest.raises(Refusal, match="no such time"):
            read_time_of_day(typed)
    with pytest.raises(Refusal, match="before or after noon"):
        read_time_of_day("8")


@pytest.mark.parametrize("code", languages())
def test_what_babel_writes_is_read_rightly_or_refused(code):
    rng, locale = Random(code), Locale.parse(code, sep="-")
    for _ in range(60):
        now = NOW + 60 * rng.randrange(2 * 365 * 24 * 60)
        moment = now + 60 * rng.randrange(1, rng.choice([6, 89]) * 24 * 60)
        local = datetime.fromtimestamp(moment, WARSAW)
        clock = format_time(local, "short", locale=locale)
        days = [format_date(local, width, locale) for width in ("long", "full", "d MMMM")]
        if moment - now < 6 * 86_400:
            days.append(format_date(local, "EEEE", locale))
        clear = [f"{day} {clock}" for day in days] + [f"{clock}, {day}" for day in days]
        brief = [format_datetime(local, width, locale=locale) for width in ("short", "medium")]
        brief.append(format_datetime(local, "EEE d MMM HH.mm", locale=locale))
        for typed in clear + brief:
            # As a Turkish keyboard has it, and as any other does.
            upper = typed.replace("i", rng.choice("İI")).upper()
            answer = read(rng.choice([typed, typed.lower(), upper]), now)
            if answer != local.strftime("%d.%m %H:%M"):
                assert "twice" in answer or (typed in brief and "two ways" in answer), typed
        unit, count = rng.choice(["minute", "hour", "day"]), rng.randrange(1, 90)
        delay, width = timedelta(**{f"{unit}s": count}), rng.choice(["long", "short"])
        typed = format_timedelta(delay, unit, 1000, True, width, locale)
        assert read_time(typed, None, now) == now + delay.total_seconds(), typed


PIECES = "0|1|12|31|9999|0001|:|.|/|-| | | |pm|h|may|mar|fri|in|days|next|night|²|٣|º|`"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(each_of(PIECES)), max_size=10).map("".join))
def test_any_text_gives_a_time_to_come_or_a_refusal(text):
    for typed in (text, f"{text} 0:30"):
        try:
            assert read_time(typed, WARSAW, NOW) > NOW
        except Refusal as refusal:
            assert "`" not in refusal.values.get("word", "")


def test_zones_are_read_by_name_city_or_offset():
    for key, spellings in {
        "Europe/Warsaw": " europe/warsaw |Warszawa|WARSCHAU|Varsovie|Varşova|Варшава",
        "Europe/Kyiv": "Kyiv|Київ|Kijów",
        "America/Sao_Paulo": "São Paulo|Сан-Паулу|Brasília",
        "America/Los_Angeles": "PST",
        "UTC": "utc",
        "Etc/GMT-2": "UTC+2",
        "Etc/GMT+5": "-05:00|UTC−5",
        "Asia/Kolkata": "GMT +5:30",
    }.items():
        assert {read_zone(typed).key for typed in (key, *each_of(spellings))} == {key}
    assert read_zone("İSTANBUL") is read_zone("ıstanbul") is read_zone("Istanbul")
    for cause, spellings in {
        "not know": "|Mars/Olympus|Europe|UTC+15",
        "Several": "IST|WEST|Córdoba",
    }.items():
        for typed in each_of(spellings):
            with pytest.raises(Refusal, match=cause):
                read_zone(typed)
    assert suggest_zones("wars") == suggest_zones("варш") == ["Europe/Warsaw"]


@pytest.mark.parametrize("code", languages())
def test_each_city_that_babel_names_is_read_rightly_or_refused(code):
    seasons = [datetime.fromtimestamp(NOW + days * 86_400, WARSAW) for days in (0, 120, 240)]
    refused = []
    for key, names in Locale.parse(code, sep="-").time_zones.items():
        if "city" not in names or key.startswith("Etc/"):
            continue
        try:
            zones = read_zone(names["city"]), ZoneInfo(key)
        except Refusal as refusal:
            refused.append(refusal.text)
            continue
        assert all(len({day.astimezone(z).utcoffset() for z in zones}) == 1 for day in seasons), key
    assert len(refused) < 12
    assert all("Several" in text for text in refused)


@cache
def texts_with_examples():
    return {text for text, *_ in marked_texts() if re.search(r"[12][08]:00|UTC\+2|Chicago", text)}


SUCH_AS = r"such as|przykład|z\. B\.|como|ejemplo|ex\.|exempl[eo]|örneğin|як-от|наприклад"
OR = "or|albo|oder|o|ou|ya da|або"


@pytest.mark.parametrize("code", languages())
def test_every_example_that_a_text_suggests_is_read(code):
    t = languages()[code]
    texts = texts_with_examples()
    assert len(texts) > 12
    for english in texts:
        text = t(english, word="", one="", other="").replace("``", "")
        # Where Discord shows no code style, the examples end the text.
        listed = re.sub(f"(?i).*({SUCH_AS}),? ", "", text)
        for example in re.findall("`(.*?)`", text) or re.split(f", | (?:{OR}) ", listed):
            if ":00" not in english:
                assert read_zone(example)
            elif "no such time" in english or "noon" in english or "18:00" in english:
                assert read_time_of_day(example) in (8 * 60, 18 * 60, 20 * 60)
            else:
                assert read(example, at("2027-03-01 18:00"))[-5:] in ("20:00", "18:30"), example


def test_babels_data_is_not_kept():
    assert len(list(locales())) == len(languages())
    assert not localedata._cache
