"""Each language's words for times, and the standard words that they stand for.

Babel knows weekdays, months, units, and a.m. and p.m. The catalogues hold the rest.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_timedelta

from bot.core.typed_times.spelling import locales, plain
from bot.i18n import N_, Language

Vocabulary = dict[str, tuple[str, ...]]

# Small words that add nothing, by whether they stand before or after the word that they go with.
BEFORE, AFTER = "before", "after"
# A translation lists, between commas, all that people type for it in that language.
_LISTED = {
    "today": N_("typed: today"),
    "tomorrow": N_("typed: tomorrow, tmrw"),
    "overmorrow": N_("typed: day after tomorrow"),
    "today morning": N_("typed: this morning"),
    "today night": N_("typed: tonight"),
    "noon": N_("typed: noon, midday"),
    "midnight": N_("typed: midnight"),
    "morning": N_("typed: morning, in the morning"),
    "afternoon": N_("typed: afternoon, in the afternoon"),
    "evening": N_("typed: evening, in the evening"),
    "night": N_("typed: night, at night"),
    "this": N_("typed: this"),
    "coming": N_("typed: coming, this coming"),
    "next": N_("typed: next"),
    "at": N_("typed before an hour: at"),
    "h": N_("typed after an hour of the 24-hour clock: h"),
    "in": N_("typed with a delay: in, from now"),
    "in 1 hours": N_("typed: in an hour"),
    "in 30 minutes": N_("typed: in half an hour"),
    "th": N_("typed after the number of a day: st, nd, rd, th"),
    BEFORE: N_("typed before a word, adding nothing: on, the, of, and"),
    AFTER: N_("typed after a word, adding nothing: o'clock"),
    "weekday0": N_("typed: Monday"),
    "weekday1": N_("typed: Tuesday, Tues"),
    "weekday2": N_("typed: Wednesday, Weds"),
    "weekday3": N_("typed: Thursday, Thur, Thurs"),
    "weekday4": N_("typed: Friday"),
    "weekday5": N_("typed: Saturday"),
    "weekday6": N_("typed: Sunday"),
}
_IN_ANY_LANGUAGE = {
    "am": "am, a.m.",
    "pm": "pm, p.m.",
    "at": "@",
    "h": "h",
    "th": "°",
    "minutes": "m, min, mins",
    "hours": "h, hrs",
    "days": "d",
    "month9": "sept",
}
_UNITS: tuple[Literal["minute", "hour", "day", "week"], ...] = ("minute", "hour", "day", "week")
# A number with its inner marks, a word, or a mark that may change the meaning.
_PIECE = re.compile(r"[0-9]+(?:[:./-][0-9]+)*|[^\W0-9_]+|(?<!\S)-(?=[0-9])|[^\s,.'()-]")


def split(text: str) -> list[str]:
    """Into plain numbers and words."""
    # "24. März" and "1º de maio" mark the number of a day, as "24th" does.
    text = re.sub(r"(?<![0-9:./-])([0-9]{1,2})(?:\.?º|\.(?![0-9]|$))", r"\1° ", text.strip())
    # The T of "2027-03-24T18:30".
    text = re.sub(r"(?<=[0-9])t(?=[0-9])", " ", plain(text))
    # The German for "on" neither touches a number nor comes before a comma.
    return _PIECE.findall(re.sub(r"(?<=[0-9])am\b|\bam,", "a.m.", text))


@cache
def vocabularies() -> list[Vocabulary]:
    return [_vocabulary(language, locale) for language, locale in locales()]


def _vocabulary(language: Language, locale: Locale) -> Vocabulary:
    lists = {meaning: language(text).rpartition(":")[2] for meaning, text in _LISTED.items()}
    both = (*lists.items(), *_IN_ANY_LANGUAGE.items())
    listed = [(phrase, meaning) for meaning, phrases in both for phrase in phrases.split(",")]
    meanings = defaultdict(set)
    for phrase, meaning in (*listed, *_names(locale), *_units(locale, split(lists["in"]))):
        for spelling in (phrase, plain(phrase).replace("'", "")):
            meanings[" ".join(split(spelling))].add(meaning)
    return {phrase: tuple(sorted(found)) for phrase, found in meanings.items()}


def _names(locale: Locale) -> Iterator[tuple[str, str]]:
    for context in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for kind, names in (("weekday", locale.days), ("month", locale.months)):
                for number, name in names[context][width].items():
                    yield name, f"{kind}{number}"
    for half in ("am", "pm"):
        yield locale.day_periods["format"]["abbreviated"][half], half


def _units(locale: Locale, words_for_in: list[str]) -> Iterator[tuple[str, str]]:
    """As they are in a delay, where some languages change their endings."""
    for unit in _UNITS:
        for count in (1, 2, 5):
            for width in ("long", "short"):
                delay = timedelta(**{f"{unit}s": count})
                pieces = split(format_timedelta(delay, unit, math.inf, True, width, locale))
                name = (each for each in pieces if each.isalpha() and each not in words_for_in)
                yield " ".join(name), f"{unit}s"
