"""What is announced of a chat's ladder."""

from dataclasses import dataclass

from bot.core.events import Event


@dataclass(frozen=True)
class RecountOwed(Event):
    """That chat's ratings have to be worked out again."""

    chat_id: int


@dataclass(frozen=True)
class SeasonsChanged(Event):
    """That chat's seasons may have a new end, a new champion or a new role."""

    chat_id: int
