"""What other features may add to /admin."""

from collections.abc import Awaitable, Callable

from bot.chat.context import Context
from bot.chat.page import Item
from bot.core.hooks import Hook

# A button for that person, or None. It is shown even to someone who does not manage the server.
BUTTONS: Hook[Callable[[Context], Awaitable[Item | None]]] = Hook()
