"""What a match against the computer adds to its board."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, button, moment
from bot.features.computer.views import auto_level
from bot.i18n import Language
from storage.stored_match import Status, StoredMatch

# Of people who are as accurate as each level, by `benchmarks.accuracy`. Nobody is as far out as
# level 5, so that has only a bound. A beginner is not told how weak the lowest two are.
_LEVEL_RATINGS = {3: "≈ 1600", 4: "≈ 2200", 5: "> 2200"}


def level_rating(t: Language, level: int) -> str | None:
    if not (rating := _LEVEL_RATINGS.get(level)):
        return None
    return "-# " + t("Estimated rating of this level on kurnik.pl: {rating}", rating=rating)


def occasion(t: Language, stored: StoredMatch) -> str | None:
    """What sets the match apart from one against a level, if anything does."""
    if stored.played_on_from:
        return t("played on from a position")
    return None if stored.strength is None else t("auto level")


def terms(shown: Shown) -> str | None:
    return occasion(shown.t, shown.stored)


def rating(shown: Shown) -> str | None:
    """Only at the start and the end, since a phone has no line to spare during play."""
    stored = shown.stored
    if not stored.level or (stored.playing and stored.both_have_moved):
        return None
    return level_rating(shown.t, stored.level)


def status(shown: Shown) -> str | None:
    t, stored = shown.t, shown.stored
    if not (stored.stakes.allows_help and stored.clock):
        return None
    turn = words.to_move(t, stored, words.badged(t, stored, stored.match.to_move))
    return f"{turn}\n-# " + t(
        "No hurry: I wait until {when}", when=moment(stored.clock.deadline, "f")
    )


def next_level_button(shown: Shown) -> Item | None:
    t, stored, level = shown.t, shown.stored, (shown.stored.level or 0) + 1
    won = stored.result and stored.result.winner is not stored.computer
    if not (stored.stakes.allows_help and stored.level and won and shown.computer_works):
        return None
    if level not in words.LEVELS:
        return None
    label = t("Next: {level}", level=t(words.LEVELS[level]))
    return button(label, "practice-at", level, style=ButtonStyle.success)


def hint_button(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    if not (stored.stakes.allows_help and shown.computer_works):
        return None
    return button(t("Hint"), "hint", stored.id, stored.version, disabled=stored.computer_to_move)


def progress(shown: Shown) -> str | None:
    stored = shown.stored
    if stored.strength is None or stored.played_on_from or stored.status is not Status.FINISHED:
        return None
    return "\n".join(auto_level.ending(shown.t, stored.strength, stored.next_strength))


def auto_level_button(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    offered = stored.level and stored.people and stored.status is Status.FINISHED
    return button(t("Auto level"), "play-auto") if offered and shown.computer_works else None
