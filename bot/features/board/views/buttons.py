"""The buttons that boards have, whatever the kind of match."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, beside, button, text
from bot.features.board import finishing_later
from bot.features.board.finishing_later import Wish
from bot.match import rematches
from rules import Side


def plan(shown: Shown) -> Item:
    return button(shown.t("Plan"), "plan", shown.stored.id)


def type_a_path(shown: Shown) -> Item:
    t, stored = shown.t, shown.stored
    waiting = stored.computer_to_move
    return button(t("Type a path"), "type", stored.id, stored.version, disabled=waiting)


def takeback(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    if not stored.stakes.allows_takebacks:
        return None
    possible = any(map(stored.can_take_back, Side))
    return button(t("Takeback"), "takeback", stored.id, stored.version, disabled=not possible)


def finish_later(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    if not finishing_later.possible(stored):
        return None
    if stored.later_asked_by:
        return button(t("Keep playing"), "later", stored.id, Wish.PLAY_ON)
    return button(t("Finish later"), "later", stored.id, Wish.OFFER)


def offer_to_finish_later(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    if not stored.later_asked_by:
        return None
    asker = words.player(t, stored, stored.later_asked_by)
    offer = t("{player} offers to finish later, with a day for each turn.", player=asker)
    agree = button(t("Accept"), "later", stored.id, Wish.AGREE, style=ButtonStyle.success)
    return beside(text(f"⏸️ {offer}"), agree)


def resign(shown: Shown) -> Item:
    return button(shown.t("Resign"), "resign", shown.stored.id)


def rematch(shown: Shown) -> Item | None:
    if not rematches.possible(shown.stored, shown.engines.works(shown.stored.level)):
        return None
    return button(shown.t("Rematch"), "rematch", shown.stored.id, style=ButtonStyle.primary)
