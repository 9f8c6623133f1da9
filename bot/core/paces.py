"""Which paces are offered. A minute is too short for the pad, so 1+1 needs the touch board."""

from dataclasses import replace

from bot.core.app import App
from bot.core.refusal import Refusal
from rules import Pace
from storage.values import Terms


def withheld(app: App) -> set[str]:
    return set() if app.touch_board else {Pace.BANK_1_1}


def require_offered(app: App, pace: str | None) -> None:
    """An old menu, or Discord's copy of a command, can outlast the touch board."""
    if pace in withheld(app):
        raise Refusal("1+1 needs the touch board, which is off for this bot. Choose another pace.")


def playable(app: App, terms: Terms) -> Terms:
    """Terms that were stored while the touch board was on go on at the nearest pace."""
    return replace(terms, pace=Pace.BANK_3_3) if terms.pace in withheld(app) else terms
