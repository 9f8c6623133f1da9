"""A hint, in a match against the computer."""

from collections.abc import Sequence

from bot.i18n import Language
from bot.usecases.model import Board, StoredMatch
from bot.views import words
from bot.views.board import pitch_upload
from bot.views.page import Page, card, picture, text
from rules import Direction


def hint(t: Language, stored: StoredMatch, board: Board, steps: Sequence[Direction]) -> Page:
    if stored.people[stored.match.to_move].text_board:
        return Page(content=t("Hint: {steps}", steps=words.spoken(t, steps)))
    upload = pitch_upload(t, stored.match.game, board.look, steps)
    advice = text("💡 " + t("Hint: {steps}", steps=words.arrows(steps)))
    return card(advice, picture(upload), uploads=[upload])
