"""The board's controls and commands."""

from bot.features.board.finishing_later import answer_later
from bot.features.board.handlers.hooks import NO_OWN_MATCH, REMATCH, REMATCH_BY_TOUCH
from bot.features.board.handlers.takeback import answer_takeback, ask_for_takeback
from bot.features.board.handlers.turns import show_steps

__all__ = [
    "NO_OWN_MATCH",
    "REMATCH",
    "REMATCH_BY_TOUCH",
    "answer_later",
    "answer_takeback",
    "ask_for_takeback",
    "show_steps",
]
