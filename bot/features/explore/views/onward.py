"""Share, and Play from here."""

from discord import ButtonStyle, ui

from bot.chat import private_pad, words
from bot.chat.description import alt_text, describe
from bot.chat.inputs import Field, picker, text_box
from bot.chat.page import Page, Upload, button, card, literal, picture, row, shorten, text
from bot.features.explore.exploring import Spot
from bot.features.explore.onward import QUESTION_LENGTH
from bot.features.explore.origins import Origin
from bot.features.explore.views.board import COLOUR, Setting, explore_button, ids, in_words
from bot.i18n import Language
from rendering.worker import PitchPicture
from rules import Side
from storage.values import Terms


def question_box(t: Language, spot: Spot) -> ui.Modal:
    hint = t("Everyone in this channel sees the position, and can explore it")
    question = Field(
        "question", t("Your question, if any"), hint, max_length=QUESTION_LENGTH, required=False
    )
    return text_box(t("Share this position"), "explore-post", *ids(spot.key), fields=[question])


def shared(t: Language, spot: Spot, setting: Setting, question: str, shared_id: int) -> Page:
    game, sharer = spot.game, words.person(t, spot.exploration.user_id)
    upload = Upload("pitch.png", PitchPicture(game, setting.look), alt_text(t, game))
    return card(
        text(
            "🔭 **" + t("{player} shares a position", player=sharer) + "**",
            literal(question, QUESTION_LENGTH) if question.strip() else None,
        ),
        picture(upload),
        text(shorten("\n".join(describe(t, game)), 1000)) if setting.text_only else None,
        text(
            private_pad.whose_move(t, game), "-# " + words.terms(t, Terms(game.pitch), pace=False)
        ),
        row(explore_button(t, Origin.SHARED, shared_id, 1, 0)),
        colour=COLOUR,
        uploads=[upload],
    )


def who_with(t: Language, spot: Spot, side: Side, setting: Setting, has_company: bool) -> Page:
    here = spot.key[:-1]
    you = t("You play {side}.", side=f"{words.BADGES[side]} {t(words.SIDES[side])}")
    below = [
        text(
            private_pad.whose_move(t, spot.game),
            you,
            "-# " + t("The match is unrated."),
            "**" + t("Who with?") + "**",
        ),
        row(
            button(t("Computer"), "explore-computer", *here, side, style=ButtonStyle.success)
            if setting.computer_works
            else None,
            button(t("Anyone here"), "explore-anyone", *here, side) if has_company else None,
        ),
        picker(ui.UserSelect, t("Challenge a friend"), "explore-friend", *here, side)
        if has_company
        else None,
        row(
            button(t("Swap sides"), "explore-play", *here, side.opponent),
            button(t("Back"), "explore-at", *here, 0),
        ),
    ]
    return private_pad.frame(
        t,
        [text("⚽ **" + t("Play from here") + "**")],
        PitchPicture(spot.game, setting.look),
        below,
        colour=words.COLOURS[side],
        text_only=setting.text_only,
        lines_in_words=in_words(t, spot),
    )
