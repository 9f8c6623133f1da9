"""A person's list of matches."""

from collections.abc import Sequence

from bot.chat import words
from bot.chat.page import Page, button, card, moment, row, text
from bot.features.computer.views import occasion
from bot.features.profile.history import Entry
from bot.i18n import Language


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


def _line(t: Language, entry: Entry) -> str:
    stored, side, names, mine = entry
    if not stored.playing:
        state = "🚫 " + t("Match void")
        if result := stored.result:
            state = "🏆 " + t("Won") if result.winner is side else "▫️ " + t("Lost")
        detail = f"{words.ending(t, stored)} · {moment(stored.ended_at or 0)}"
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
    parts = (f"{number} {state}", opponent, occasion(t, stored), detail)
    return " · ".join(filter(None, parts))
