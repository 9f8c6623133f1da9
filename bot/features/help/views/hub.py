"""The hub that greets a server and answers /help, and the topics behind its buttons."""

from collections.abc import Collection
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Item, Page, button, card, row, text
from bot.i18n import N_, Language


class Entry(NamedTuple):
    """A feature. With no `action`, its button runs the command as if it had no options."""

    command: str
    about: str
    label: str
    action: tuple[str, ...] = ()
    needs_search: bool = False  # The Beginner alone will not do.


class Topic(NamedTuple):
    emoji: str
    title: str
    entries: tuple[Entry, ...]


TOPICS = {
    "play": Topic(
        "⚽",
        N_("Play"),
        (
            Entry("play", N_("A game with the computer, right now"), N_("Computer")),
            Entry(
                "play",
                N_("The computer follows your results, so that you win about half"),
                N_("Auto level"),
                ("play-auto",),
                needs_search=True,
            ),
            Entry("find", N_("A rated match with whoever is waiting"), N_("Find")),
            Entry(
                "challenge",
                N_("Challenge the whole chat. To name someone, type the command"),
                N_("Invite"),
            ),
            Entry("lobby", N_("Who is waiting, and who is playing"), N_("Lobby")),
            Entry("team", N_("Two teams that vote on their turns"), N_("Teams")),
            Entry("tournament", N_("Open a sign-up for a tournament"), N_("Tournament")),
        ),
    ),
    "setup": Topic(
        "⚙️",
        N_("Set up"),
        (
            Entry("settings", N_("Default rules, channels, language and look"), N_("Settings")),
            Entry(
                "puzzle",
                N_("Post each day's puzzle, at a time that you choose"),
                N_("Daily post"),
                ("daily-post",),
            ),
            Entry(
                "admin", N_("Put a match, a player or the ladder right"), N_("Admin"), ("admin",)
            ),
        ),
    ),
    "puzzles": Topic(
        "🧩",
        N_("Puzzles"),
        (
            Entry("puzzle", N_("Today's puzzle"), N_("Solve it")),
            Entry("puzzle", N_("An easy puzzle"), N_("Easy puzzle"), ("puzzle-easy",)),
            Entry(
                "puzzle", N_("Another puzzle, near my strength"), N_("Practise"), ("puzzle-more",)
            ),
            Entry("puzzle", N_("This chat's puzzle table"), N_("Table"), ("puzzle-table",)),
        ),
    ),
    "match": Topic(
        "⏱️",
        N_("My match"),
        (
            Entry("board", N_("Bring your board back to the bottom of the chat"), N_("Board")),
            Entry("move", N_("Play a whole turn at once"), N_("Type a path"), ("help-move",)),
            Entry("resign", N_("Give up your match"), N_("Resign"), ("help-resign",)),
        ),
    ),
    "results": Topic(
        "🏆",
        N_("Results"),
        (
            Entry("leaderboard", N_("The best players in this chat"), N_("Leaderboard")),
            Entry("stats", N_("Your record, streaks and rivals"), N_("Stats")),
            Entry("history", N_("Your matches, those waiting on you first"), N_("History")),
            Entry("replay", N_("Watch your last match again"), N_("Replay")),
            Entry(
                "review",
                N_("See where your last match was won and lost"),
                N_("Review"),
                needs_search=True,
            ),
            Entry("import", N_("Open a game from a kurnik or PlayOK record"), N_("Import")),
        ),
    ),
    "me": Topic(
        "👤",
        N_("Just for me"),
        (
            Entry(
                "preferences",
                N_("Reminders, who may challenge you, and a text-only board"),
                N_("Preferences"),
            ),
            Entry("forget-me", N_("Erase everything this bot knows about you"), N_("Erase")),
        ),
    ),
}


def hub(t: Language, in_server: bool) -> Page:
    def opens(name: str, style: ButtonStyle = ButtonStyle.secondary) -> Item:
        return button(
            t(TOPICS[name].title), "help-topic", name, style=style, emoji=TOPICS[name].emoji
        )

    return card(
        text(
            "### ⚽ " + t("Hello! Fancy a game of paper soccer?"),
            t(
                "Two players, one ball and a sheet of squared paper. Take turns to step the ball, "
                "bounce off the lines, and score once to win."
            ),
            t("**New to it?** Learn by playing, in three minutes. Only you will see it."),
        ),
        row(
            button(t("Learn"), "learn", style=ButtonStyle.success, emoji="🎓"),
            opens("play", ButtonStyle.primary),
            opens("setup") if in_server else None,
        ),
        row(opens("puzzles"), opens("match"), opens("results")),
        row(button(t("Rules"), "rules", emoji="📖"), opens("me"), button(t("Privacy"), "privacy")),
        text("-# " + t("`/help` brings this back at any time.")),
        colour=words.GREEN,
    )


def topic(t: Language, shown: Topic, commands: Collection[str], can_search: bool) -> Page:
    """`commands` are those that work where the person is."""
    entries = [
        entry
        for entry in shown.entries
        if entry.command in commands and (can_search or not entry.needs_search)
    ]
    buttons = [
        button(
            t(entry.label),
            *(entry.action or ("help-run", entry.command)),
            style=ButtonStyle.primary,
        )
        for entry in entries
    ]
    return card(
        text(f"### {shown.emoji} {t(shown.title)}"),
        *(text(f"**{t(each.label)}** · `/{each.command}`", t(each.about)) for each in entries),
        *(row(*buttons[start : start + 3]) for start in range(0, len(buttons), 3)),
        row(button(t("Back"), "help")),
        colour=words.GREEN,
    )
