"""A hint, in a match against the computer."""

from bot.chat import words
from bot.chat.board.view import pitch_upload
from bot.chat.page import Page, beside, button, card, row, text, thumbnail
from bot.features.computer.hints import Hint
from bot.i18n import N_, Language
from storage.boards import Board

_IDEAS = {
    "goal": N_("You can score in this turn."),
    "trap": N_("You can leave the computer nothing but a trap or an own goal."),
    "sure-goal": N_("You can set up a goal that the computer cannot stop."),
    "lost": N_("The computer can force a win. Hold out, since it may go wrong."),
    "no-way-back": N_("Bounce to a point from which the computer gains one row at most."),
}


def idea(t: Language, hint: Hint) -> Page:
    stored = hint.stored
    more = button(t("Show the path"), "hint-path", stored.id, stored.version)
    return card(text(*_idea(t, hint)), row(more))


def path(t: Language, hint: Hint, board: Board) -> Page:
    match = hint.stored.match
    if hint.stored.people[match.to_move].text_board:
        return card(text(*_idea(t, hint), t("Hint: {steps}", steps=words.spoken(t, hint.turn))))
    upload = pitch_upload(t, match.game, board.look, hint.turn)
    advice = text(*_idea(t, hint), t("Hint: {steps}", steps=words.arrows(hint.turn)))
    # At full size, the picture would push the pad off a phone's screen.
    return card(beside(advice, thumbnail(upload)), uploads=[upload])


def _idea(t: Language, hint: Hint) -> list[str]:
    if hint.idea == "win":
        lines = [t("You have a forced win in {turns}.", turns=hint.numbers[0]), _rows(t, hint.rows)]
    elif hint.idea == "defend":
        losing, turns = hint.numbers
        danger = t(
            "Defend first. Turns that lose or let the computer score: {losing} of {turns}.",
            losing=losing,
            turns=turns,
        )
        lines = [danger, _rows(t, hint.rows)]
    elif hint.idea in _IDEAS:
        lines = [t(_IDEAS[hint.idea])]
    else:
        lines = [_rows(t, hint.rows)]
    if hint.idea in ("no-way-back", "estimate"):
        lines.append("-# " + t("Nothing is proven here. This is my estimate."))
    return ["💡 " + lines[0], *lines[1:]]


def _rows(t: Language, rows: int) -> str:
    if rows > 0:
        return t.plural("My choice gains {n} row.", "My choice gains {n} rows.", rows)
    if rows < 0:
        return t.plural("My choice falls back {n} row.", "My choice falls back {n} rows.", -rows)
    return t("My choice ends in the same row as the ball.")
