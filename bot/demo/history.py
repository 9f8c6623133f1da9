"""simcord shows a chat's last 50 messages. A board must stay, however much is said after it."""

from collections.abc import Callable, Collection
from typing import Any

from simcord.preview import _snapshot
from simcord.preview._pages import _Page


def keep_in_view(wanted: Callable[[_Page], Collection[int | None]]) -> None:
    """`wanted` gives the ids of the messages that a page shows besides."""
    cut = _snapshot._history_window

    def cut_but_keep(page: _Page, visible: list[Any]) -> Any:
        target, window, history = cut(page, visible)
        shown = {*wanted(page), *(message.id for message in window)}
        return target, [message for message in visible if message.id in shown], history

    _snapshot._history_window = cut_but_keep
