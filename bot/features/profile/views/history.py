"""A person's list of matches."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.chat import words
from bot.chat.page import Page, button, card, moment, row, shorten, text
from bot.features.profile.history import Entry
from bot.i18n import Language
from storage.matches import StoredMatch


def history(t: Language, listed: Sequence[Entry], page: int, more: bool) -> Page:
    lines = [_line(t, entry) for entry in listed]
    return card(
        text("### " + t("Your matches")),
        text(*lines or [t("No matches yet. Start one with `/challenge` or `/play`.")]),
        row(
            button(t("Previous"), "history", page - 1) if page else None,
            button(t("Next"), "history", page + 1) if more else None,
        ),
    )


def plain(t: Language, user_id: int, stored: StoredMatch) -> str:
    """A finished match in one line without markup, for autocomplete."""
    outcome = stored.match.outcome
    assert outcome
    parts = (
        f"#{stored.id}",
        t("Won") if outcome.winner is stored.side_of(user_id) else t("Lost"),
        t(words.ENDINGS[outcome.termination]),
        stored.computer and words.player(t, stored, stored.computer),
        f"{datetime.fromtimestamp(stored.ended_at or 0, UTC):%Y-%m-%d %H:%M} UTC",
    )
    return shorten(" · ".join(filter(None, parts)), 100)


def _line(t: Language, entry: Entry) -> str:
    stored, side, names, mine = entry
    outcome = stored.match.outcome
    if outcome:
        state = "🏆 " + t("Won") if outcome.winner is side else "▫️ " + t("Lost")
        detail = f"{t(words.ENDINGS[outcome.termination])} · {moment(stored.ended_at or 0)}"
    else:
        state = "⚽ **" + t("Your turn") + "**" if mine else "⏳ " + t("Their turn")
        detail = (
            t("Time runs out {when}", when=moment(stored.clock.deadline)) if stored.clock else ""
        )
    if not stored.across and (opponent_id := stored.user_id(side.opponent)):
        opponent = words.listed(t, names, opponent_id)
    else:
        opponent = words.player(t, stored, side.opponent)
    board = stored.board_of(side)
    number = f"[#{stored.id}]({board.place.link})" if board else f"#{stored.id}"
    parts = (f"{number} {state}", opponent, words.sparring(t, stored), detail)
    return " · ".join(filter(None, parts))
