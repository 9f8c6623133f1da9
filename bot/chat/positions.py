"""Where a feature adds a button under a position that another one shows."""

from collections.abc import Callable

from bot.chat.page import Item
from bot.core.app import App
from bot.core.hooks import Hook
from bot.i18n import Language

# Each is told what is shown ("match", "import", "puzzle" or "challenge") and its number, and in a
# match or an import the game and the turn.
BUTTONS: Hook[Callable[[Language, str, int, int, int], Item]] = Hook()


def buttons(
    app: App, t: Language, kind: str, number: int, game: int = 1, turn: int = 0
) -> list[Item]:
    return [add(t, kind, number, game, turn) for add in app.hooks[BUTTONS]]
