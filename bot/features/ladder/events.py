"""What is announced of a chat's ladder."""

from bot.core.events import ChatEvent


class RecountOwed(ChatEvent):
    """That chat's ratings have to be worked out again."""


class SeasonsChanged(ChatEvent):
    """That chat's seasons may have a new end, a new champion or a new role."""
