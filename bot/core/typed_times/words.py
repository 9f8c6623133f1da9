"""Translates a typed time into standard words: `Freitag um 20 Uhr` into `weekday4 at 20 h`."""

from collections.abc import Sequence
from itertools import product
from math import prod

from bot.core.refusal import Refusal
from bot.core.typed_times.vocabulary import AFTER, BEFORE, Vocabulary, split, vocabularies
from bot.core.typed_times.zones import SHORT_NAMES, zones_called

# Only nonsense has more, as it takes many words that each have several meanings.
_MOST_TRANSLATIONS = 256


def translations(text: str) -> list[str]:
    """One for each meaning that the words have, in each language that has them all."""
    pieces = split(text)
    # Before the words are looked up, since the PT of "8pm PT" is also a Polish Friday.
    numbers = [at for at, piece in enumerate(pieces) if _is_number(piece)]
    if numbers and SHORT_NAMES.keys() & pieces[numbers[0] :]:
        raise _misplaced_zone()
    looked_up = [_look_up(pieces, [vocabulary]) for vocabulary in vocabularies()]
    complete = [meanings for meanings in looked_up if not isinstance(meanings, str)]
    complete = complete or [_in_mixed_languages(pieces)]
    if any(prod(map(len, meanings)) > _MOST_TRANSLATIONS for meanings in complete):
        raise unreadable()
    found = (
        " ".join(word for word in words if word not in (BEFORE, AFTER))
        for meanings in complete
        for words in product(*meanings)
        # So the end of "12 am" is not German for "on".
        if words and words[-1] != BEFORE and words[0] != AFTER
    )
    return sorted(set(found))


def _in_mixed_languages(pieces: list[str]) -> list[list[str]]:
    found = _look_up(pieces, vocabularies())
    if not isinstance(found, str):
        return found
    if zones_called(found):
        raise _misplaced_zone()
    if found.isalpha():
        raise Refusal(
            "I cannot read `{word}` in a time. Try `Friday 20:00` or `in 2 hours`.", word=found
        )
    raise unreadable()


def _look_up(pieces: list[str], known: Sequence[Vocabulary]) -> list[list[str]] | str:
    """The meanings of each phrase, taking the longest phrases, or else the first unknown word."""
    found = []
    while pieces:
        for length in range(len(pieces), 0, -1):
            phrase = " ".join(pieces[:length])
            if meanings := {meaning for each in known for meaning in each.get(phrase, ())}:
                break
        if not meanings and not _is_number(phrase):
            return phrase
        found.append(sorted(meanings) or [phrase])
        pieces = pieces[length:]
    return found


def _is_number(piece: str) -> bool:
    return piece[0] in "0123456789"


def _misplaced_zone() -> Refusal:
    return Refusal("That seems to name a time zone. Give the zone in its own field.")


def unreadable() -> Refusal:
    return Refusal(
        "I cannot read that time. Try `20:00`, `8pm`, `Friday 20.00`, `24 March 18:30` or "
        "`in 2 hours`."
    )
