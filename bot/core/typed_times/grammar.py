"""Takes standard words apart: into a day and a time of day, or into a delay."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from bot.core.typed_times.clock import PARTS_OF_DAY, is_clock

_DELAY = re.compile(
    r"(?:(?P<weeks>[0-9]{1,5}) weeks )?(?:(?P<days>[0-9]{1,5}) days )?"
    r"(?:(?P<hours>[0-9]{1,5}) hours )?"
    r"(?:(?P<minutes>[0-9]{1,5}) (?:minutes |(?<=hours [0-9]{2} )))?"
)


class Reading(NamedTuple):
    """One way to take standard words apart. Either of the first two may be empty."""

    day: str
    clock: str
    part_of_day: str | None


def readings(words: str) -> Iterator[Reading]:
    """The time of day comes first or last. A word like "evening" may be anywhere."""
    pieces = words.split()
    part_of_day = next((piece for piece in pieces if piece in PARTS_OF_DAY), None)
    if part_of_day:
        pieces = re.sub(f"this {part_of_day}", f"today {part_of_day}", words).split()
        pieces.remove(part_of_day)
    for cut in range(len(pieces)):
        first, last = " ".join(pieces[:cut]), " ".join(pieces[cut:])
        # In "Friday 20 15", neither number is marked as the day or as the hour.
        if is_clock(last) and not re.fullmatch(r".*weekday. [0-9]+ [0-9]+", f"{first} {last}"):
            yield Reading(first, last, part_of_day)
        # Nor is the 20 of "20 March 25" an hour.
        if is_clock(first) and not (first.isdigit() and re.match("month|[0-9]+ weekday", last)):
            yield Reading(last, first, part_of_day)
    # But the 20 of "Friday 20" is.
    if not re.fullmatch(r".*weekday.( next| coming)? [0-9]+|[0-9]+ [a-z ]*weekday.*", words):
        yield Reading(" ".join(pieces), "", part_of_day)


def delays(translated: list[str], could_be_a_clock: bool) -> Iterator[timedelta]:
    for words in translated:
        length = re.sub("^in | in$", "", words, count=1)
        # "2h" is two o'clock in France, and two hours from now elsewhere.
        implied = could_be_a_clock and re.fullmatch("[1-9] hours", words)
        if (length != words or implied) and (found := _DELAY.fullmatch(f"{length} ")):
            yield timedelta(**{unit: int(count) for unit, count in found.groupdict("0").items()})
