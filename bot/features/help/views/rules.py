"""The rules, in under a minute."""

from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Page, Upload, button, card, picture, row, text
from bot.i18n import N_, Language
from rendering import Look, lesson_png

# Each example's rule and alt text. One picture each, since three abreast are tiny on a phone.
_EXAMPLES = {
    "bounce": (
        N_("**1. Bounce.** Land on the outline or on any line, and you step again."),
        N_("The ball bounces off a line, then off the outline, and stops on a free point."),
    ),
    "goal": (
        N_("**2. Goal.** Get the ball into the goal you attack to win. An own goal loses."),
        N_("The ball bounces off a post into the top goal, and Blue wins."),
    ),
    "trap": (
        N_("**3. Trap.** If you must step and cannot, you lose."),
        N_("Blue steps into a corner, has no step left, and loses."),
    ),
}


def rules_card(t: Language, public: Language, look: str, offer_computer: bool) -> Page:
    """`public` is the language of the chat's boards."""
    uploads, examples = [], []
    for name, (rule, alt_text) in _EXAMPLES.items():
        uploads.append(Upload(f"{name}.png", partial(lesson_png, name, Look(look)), t(alt_text)))
        examples += [text(t(rule)), picture(uploads[-1])]
    practice = button(t("Try it against the computer"), "practice")
    course = button(t("Learn by playing"), "learn", style=ButtonStyle.success, emoji="🎓")
    return card(
        text(
            "### ⚽ " + t("Paper soccer in a minute"),
            t(
                "Take turns to step the ball to a neighbouring point. Each step draws a line. "
                "No line is used twice, and none runs along the outline."
            ),
        ),
        *examples,
        text(
            t("🔵 attacks ▲ up, and 🟠 attacks ▼ down. Move with the arrows under the pitch."),
            "-# "
            + t.with_buttons_in(
                public,
                t(
                    "Grey ends your turn, blue bounces, green scores, red loses at once. "
                    "↩️ undoes a step. The menu plays a whole path, "
                    "and **Plan** lets you try one first."
                ),
            ),
        ),
        row(course, practice if offer_computer else None),
        colour=words.GREEN,
        uploads=uploads,
    )
