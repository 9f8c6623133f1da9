"""The rules, in under a minute."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import Language
from bot.views import words
from bot.views.page import Page, Upload, button, card, picture, row, text
from rendering import Look, lesson_png


def lesson(t: Language, look: str, offer_computer: bool) -> Page:
    examples = Upload(
        "rules.png",
        partial(lesson_png, Look(look)),
        t(
            "Three examples. 1: the ball bounces and moves on. 2: the ball enters a goal. "
            "3: the ball is trapped with no step left."
        ),
    )
    practice = button(t("Try it against the computer"), "practice", style=ButtonStyle.success)
    return card(
        text(
            "### ⚽ " + t("Paper soccer in a minute"),
            t(
                "Take turns to step the ball to a neighbouring point. Each step draws a line. "
                "No line is used twice, and none runs along the outline."
            ),
        ),
        picture(examples),
        text(
            t("**1. Bounce.** Land on the outline or on any line, and you step again."),
            t("**2. Goal.** Get the ball into the goal you attack to win. An own goal loses."),
            t("**3. Trap.** If you must step and cannot, you lose."),
        ),
        text(
            t("🔵 attacks ▲ up, and 🟠 attacks ▼ down. Move with the arrows under the pitch."),
            "-# "
            + t(
                "Grey ends your turn, blue bounces, green scores, red loses at once. "
                "↩️ undoes a step. `/move n ne e` plays a whole turn."
            ),
        ),
        row(practice if offer_computer else None),
        colour=words.GREEN,
        uploads=[examples],
    )
