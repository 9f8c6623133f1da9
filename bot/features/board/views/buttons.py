"""The buttons that boards have, whatever the kind of match."""

from discord import ButtonStyle

from bot.chat.board.hooks import Shown
from bot.chat.page import Item, button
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
    possible = any(map(stored.match.can_take_back, Side))
    return button(t("Takeback"), "takeback", stored.id, stored.version, disabled=not possible)


def resign(shown: Shown) -> Item:
    return button(shown.t("Resign"), "resign", shown.stored.id)


def rematch(shown: Shown) -> Item | None:
    if not rematches.possible(shown.stored, shown.engines.works(shown.stored.level)):
        return None
    return button(shown.t("Rematch"), "rematch", shown.stored.id, style=ButtonStyle.primary)
