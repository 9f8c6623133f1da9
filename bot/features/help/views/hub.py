"""The hub that greets a server and answers /help."""

from collections.abc import Collection
from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.ids import custom_id
from bot.chat.inputs import Option, menu
from bot.chat.page import Page, Upload, button, card, picture, row, shorten, text
from bot.features.help.views.topics import TOPICS, Entry
from bot.i18n import Language
from rendering import Look, replay_gif
from rules import Game, Pitch

# Short, with bounces for both sides, and it ends in a goal.
_EXAMPLE = Game.from_notation("1 2 25 4 177 5 27 5 7 2 1 75 32017", Pitch(6, 8))


def hub(
    t: Language,
    look: str,
    in_server: bool,
    working: Collection[Entry],
    featured: Collection[Entry] = (),
) -> Page:
    """`working` is what the menu may offer. The `featured` get a button too."""
    alt_text = t("A short game: the ball bounces off lines, and into the goal.")
    game = Upload("game.gif", partial(replay_gif, [_EXAMPLE], Look(look)), alt_text, slow=True)
    others = [
        Option(
            custom_id(*entry.control),
            f"{each.emoji} {t(entry.label)}",
            shorten(t(entry.about), 100),
        )
        for name, each in TOPICS.items()
        for entry in each.entries
        if entry in working and name != "setup"
    ]
    return card(
        text(
            "### ⚽ " + t("Hello! Fancy a game of paper soccer?"),
            t("Step the ball, bounce off lines, score once to win."),
        ),
        picture(game),
        row(
            button(t("Play"), "help-topic", "play", style=ButtonStyle.success, emoji="⚽"),
            button(t("Learn"), "learn", style=ButtonStyle.primary, emoji="🎓"),
            button(t("Set up"), "help-topic", "setup", emoji="⚙️") if in_server else None,
        ),
        row(*(button(t(each.label), *each.control) for each in featured if each in working)),
        menu(t("Everything else"), "help-menu", options=others),
        text("-# " + t("`/help` brings this back.")),
        colour=words.GREEN,
        uploads=[game],
    )
