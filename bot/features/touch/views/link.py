"""The Touch board button, and its private answer."""

from bot.chat.board.hooks import Shown
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.i18n import Language


def board_button(shown: Shown) -> Item | None:
    """In a row of its own, since the row of tools can be full."""
    if not shown.touch_board:
        return None
    return row(button(shown.t("Touch board"), "touch", shown.stored.id, emoji="👆"))


def answer(t: Language, link: Item, plays: bool, expires_at: float) -> Page:
    if plays:
        line = t("Drag the ball with your finger. Keep this link to yourself: it plays as you.")
    else:
        line = t("Watch this match live. This link cannot move.")
    return card(
        text(line, "-# " + t("Expires {when}", when=moment(expires_at))),
        row(link, button(t("Revoke my links"), "touch-revoke")),
    )
