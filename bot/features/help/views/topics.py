"""All that the hub leads to, by topic."""

from collections.abc import Collection
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Page, button, card, row, rows, text
from bot.i18n import N_, Language


class Entry(NamedTuple):
    """A feature. With no `action`, its button runs the command as if it had no options."""

    command: str
    about: str
    label: str
    action: tuple[str, ...] = ()
    needs_search: bool = False  # The Beginner alone will not do.

    @property
    def control(self) -> tuple[str, ...]:
        """The action that it stands for, and its arguments."""
        return self.action or ("help-run", self.command)


class Topic(NamedTuple):
    emoji: str
    title: str
    entries: tuple[Entry, ...]


EXPLORE = Entry("help", N_("Try any line on an empty pitch"), N_("Explore"), ("explore-pitch",))
TOPICS = {
    "play": Topic(
        "⚽",
        N_("Play"),
        (
            Entry(
                "play",
                N_("The computer follows your results, so that you win about half"),
                N_("Auto level"),
                ("play-auto",),
                needs_search=True,
            ),
            Entry("rules", N_("Learn paper soccer in a minute"), N_("Rules"), ("rules",)),
            EXPLORE,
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
            Entry("puzzle", N_("The same for everyone, and new each day"), N_("Today's puzzle")),
            Entry("puzzle", N_("An easy puzzle"), N_("Easy puzzle"), ("puzzle-easy",)),
            Entry(
                "puzzle", N_("Another puzzle, near my strength"), N_("Practise"), ("puzzle-more",)
            ),
            Entry(
                "puzzle", N_("Puzzles from my own games"), N_("My mistakes"), ("puzzle-own", "0")
            ),
            Entry("puzzle", N_("This chat's puzzle table"), N_("Puzzle table"), ("puzzle-table",)),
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
            Entry("help", N_("What is stored, and whom to ask"), N_("Privacy"), ("privacy",)),
            Entry("forget-me", N_("Erase everything this bot knows about you"), N_("Erase")),
        ),
    ),
}


def topic(t: Language, shown: Topic, working: Collection[Entry]) -> Page:
    entries = [entry for entry in shown.entries if entry in working]
    buttons = [button(t(each.label), *each.control, style=ButtonStyle.primary) for each in entries]
    return card(
        text(f"### {shown.emoji} {t(shown.title)}"),
        *(text(f"**{t(each.label)}** · `/{each.command}`", t(each.about)) for each in entries),
        *rows(buttons),
        row(button(t("Back"), "help")),
        colour=words.GREEN,
    )
