"""Short messages around a board: questions, hints and reminders."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.i18n import Language, language
from bot.views import words
from bot.views.board import pitch_upload
from bot.views.page import Page, button, card, moment, picture, row, text
from rules import Direction, Series, Side
from storage.matches import Alarm, StoredMatch

# A message holds 4,000 characters.
_ROOM = 3800


def which_match(t: Language, found: Sequence[StoredMatch], action: str, *more: str) -> Page:
    """Numbered buttons that call `action` with a match, its version and `more`."""
    numbered = list(enumerate(found, 1))
    lines = [f"**{number}.** {words.versus(t, stored)}" for number, stored in numbered]
    linked = [f"{line} {stored.place.link}" for line, stored in zip(lines, found, strict=True)]
    if sum(map(len, linked)) < _ROOM:
        lines = linked
    buttons = [
        button(str(number), action, stored.id, stored.version, *more) for number, stored in numbered
    ]
    rows = [row(*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]
    question = t("Which match?") if len(found) > 1 else t("This match, in another channel?")
    return card(text(f"**{question}**", *lines), *rows)


def confirm_resignation(t: Language, stored: StoredMatch) -> Page:
    if not stored.match.both_have_moved and not stored.tournament:
        question = t("Resign? The match will be void, since one side has not moved yet.")
    elif stored.terms.series is Series.SINGLE:
        question = t("Resign this match? It counts as a loss.")
    else:
        question = t("Resign? That gives up the whole series.")
    return card(
        text(question),
        row(
            button(t("Resign"), "resign-now", stored.id, stored.version, style=ButtonStyle.danger),
            button(t("Keep playing"), "dismiss"),
        ),
    )


def takeback_request(stored: StoredMatch, side: Side) -> Page:
    t, ids = language(stored.language), (stored.id, stored.version)
    asker, opponent = words.player(t, stored, side), words.player(t, stored, side.opponent)
    return card(
        text(t("{opponent}, {asker} asks to take back a turn.", opponent=opponent, asker=asker)),
        row(
            button(t("Accept"), "takeback-answer", *ids, True, style=ButtonStyle.success),
            button(t("Decline"), "takeback-answer", *ids, False),
        ),
        pings=[stored.user_id(side.opponent)],
    )


def takeback_answer(stored: StoredMatch, allowed: bool) -> Page:
    t = language(stored.language)
    verdict = t("Takeback accepted.") if allowed else t("Takeback declined.")
    return card(text(f"{verdict} [{t('Go to the board')}]({stored.place.link})"))


def hint(t: Language, stored: StoredMatch, steps: Sequence[Direction], text_only: bool) -> Page:
    if text_only:
        return Page(content=t("Hint: {steps}", steps=words.spoken(t, steps)))
    upload = pitch_upload(t, stored.match.game, stored.look, steps)
    advice = text("💡 " + t("Hint: {steps}", steps=words.arrows(steps)))
    return card(advice, picture(upload), uploads=[upload])


def reminder(stored: StoredMatch, alarm: Alarm) -> Page:
    """Plain text, because that is what a phone's notification shows."""
    assert stored.clock
    t, side = language(stored.language), stored.match.to_move
    values = {
        "player": words.player(t, stored, side),
        "opponent": words.player(t, stored, side.opponent),
        "when": moment(stored.clock.deadline),
    }
    if alarm is Alarm.YOUR_TURN:
        line = t("⚽ {player}, it is your turn against {opponent}. Time runs out {when}.", **values)
    else:
        line = t("⏳ {player}, your time against {opponent} runs out {when}.", **values)
    return Page(content=f"{line} {stored.place.link}", pings=[stored.players[side].id])
