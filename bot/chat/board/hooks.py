"""Where features add their captions and buttons to a board, from its top to its bottom."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.chat.page import Item
from bot.core.engines import EnginePool
from bot.core.hooks import Hook, Hooks
from bot.i18n import Language
from storage.boards import Board
from storage.stored_match import StoredMatch

T = TypeVar("T")


class Shown(NamedTuple):
    """A match, as one of its boards shows it."""

    t: Language
    stored: StoredMatch
    board: Board
    engines: EnginePool
    hooks: Hooks
    touch_board: bool

    @property
    def computer_works(self) -> bool:
        """At every level, and for hints and reviews."""
        return self.engines.works()

    def added(self, hook: "Hook[Callable[[Shown], T | None]]") -> list[T]:
        return [part for function in self.hooks[hook] if (part := function(self))]


# Each function gives None for a match that it has nothing to add to.
Caption = Hook[Callable[[Shown], str | None]]
Control = Hook[Callable[[Shown], Item | None]]

# Lines above the players, words on the line of the terms, and lines under that.
TITLE, TERMS, NOTE = Caption(), Caption(), Caption()

# While the match runs. `STATUS` takes the place of the two lines that say whose turn it is.
STATUS = Caption()
ABOVE_PAD, BELOW_PAD = Control(), Control()
# One row of buttons.
TOOLS = Control()
FOOTER = Caption()

# Once it is over: lines under the result, and buttons.
RESULT = Caption()
AFTERWARDS = Control()
