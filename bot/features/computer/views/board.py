"""What a match against the computer adds to its board."""

from bot.chat.board.hooks import Shown
from bot.chat.page import Item, button
from bot.features.computer.views import auto_level
from bot.i18n import Language
from storage.stored_match import Status, StoredMatch

# Of people who are as accurate as each level, by `benchmarks.accuracy`. Nobody is as far out as
# levels 1 and 5, so those have only a bound.
_LEVEL_RATINGS = {1: "< 900", 2: "≈ 900", 3: "≈ 1600", 4: "≈ 2200", 5: "> 2200"}


def level_rating(t: Language, level: int) -> str:
    rating = _LEVEL_RATINGS[level]
    return "-# " + t("Estimated rating of this level on kurnik.pl: {rating}", rating=rating)


def occasion(t: Language, stored: StoredMatch) -> str | None:
    """What sets the match apart from one against a level, if anything does."""
    if stored.strength is None:
        return None
    return t("played on from a review") if stored.played_on_from else t("auto level")


def terms(shown: Shown) -> str | None:
    return occasion(shown.t, shown.stored)


def rating(shown: Shown) -> str | None:
    """Only at the start and the end, since a phone has no line to spare during play."""
    stored = shown.stored
    if not stored.level or (stored.playing and stored.match.both_have_moved):
        return None
    return level_rating(shown.t, stored.level)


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
