"""Where other features take part in the board's commands.

Each function gives whether the request was its feature's to answer.
"""

from collections.abc import Awaitable, Callable

from bot.chat.context import Context
from bot.chat.services import Services
from bot.core.app import Actor
from bot.core.hooks import Hook
from storage.stored_match import StoredMatch

# Rematch was pressed by one of that match's players.
REMATCH: Hook[Callable[[Context, StoredMatch], Awaitable[bool]]] = Hook()
# The same on the touch board, where there is no interaction to answer.
REMATCH_BY_TOUCH: Hook[Callable[[Services, Actor, StoredMatch], Awaitable[bool]]] = Hook()
# `/board` found no match of the person's own, but one may be waiting to start.
NO_OWN_MATCH: Hook[Callable[[Context], Awaitable[bool]]] = Hook()
