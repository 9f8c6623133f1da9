"""A server's settings, a person's preferences, and the question before forgetting them."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle, ui

from bot.i18n import N_, Language, languages
from bot.ids import custom_id
from bot.usecases.model import Chat, Confirm, User
from bot.views import words
from bot.views.page import Item, Page, beside, button, card, menu, row, snowflake, text

AUTOMATIC = "auto"
_CROSSING = {"1": N_("Diagonals may cross"), "0": N_("No crossing")}
_LOOKS = {"green": N_("Look: green pitch"), "paper": N_("Look: squared paper")}
_CONFIRM = {
    Confirm.NEVER: N_("never"),
    Confirm.LOSING: N_("before a losing step"),
    Confirm.EVERY_TURN: N_("before every turn ends"),
}
_CHANNEL_TYPES = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
]


def choices(t: Language) -> dict[str, dict[str, str]]:
    """Each setting's values, and their labels."""
    tables: dict[str, Mapping[str, str]] = {
        "pitch": words.PITCHES,
        "goal": words.GOALS,
        "crossing": _CROSSING,
        "series": {str(series): label for series, label in words.SERIES.items()},
        "pace": {str(pace): label for pace, label in words.PACES.items()},
        "look": _LOOKS,
    }
    spoken = {code: known.name for code, known in languages().items()}
    return {
        **{name: {key: t(label) for key, label in table.items()} for name, table in tables.items()},
        "language": {AUTOMATIC: t("Language: as the server's"), **spoken},
    }


def server_settings(t: Language, chat: Chat) -> Page:
    current = {
        **chat.terms.columns(),
        "crossing": int(chat.terms.pitch.crossing),
        "look": chat.look,
        "language": chat.language or AUTOMATIC,
    }
    labels = choices(t)

    def setting(name: str) -> Item | None:
        options = [
            discord.SelectOption(label=label, value=value, default=value == str(current[name]))
            for value, label in labels[name].items()
        ]
        return menu(ui.Select(custom_id=custom_id("setting", name), options=options))

    channels: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=custom_id("setting-channels"),
        channel_types=_CHANNEL_TYPES,
        placeholder=t("Every channel"),
        min_values=0,
        max_values=25,
        default_values=[snowflake(channel_id) for channel_id in chat.channels],
    )
    return card(
        text("### " + t("Server settings"), "-# " + t("Each change is saved at once.")),
        text("**" + t("Default rules and pace") + "**"),
        *map(setting, ("pitch", "goal", "crossing", "series", "pace")),
        text("**" + t("Boards") + "**"),
        *map(setting, ("look", "language")),
        text("**" + t("Channels where matches may start") + "**"),
        menu(channels),
    )


def preferences(t: Language, user: User) -> Page:
    def switch(name: str, on: bool, title: str, explanation: str) -> Item:
        state = t("on") if on else t("off")
        label = t("Switch off") if on else t("Switch on")
        return beside(
            text(f"**{title}: {state}**", f"-# {explanation}"),
            button(label, "prefer", name, not on),
        )

    return card(
        text("### " + t("Your preferences")),
        switch(
            "reminders",
            user.reminders,
            t("Reminders"),
            t("A ping when it is your turn in a slow game, and when your time runs short."),
        ),
        switch(
            "text_board",
            user.text_board,
            t("Text-only board"),
            t("Your boards say the position in words, for screen readers."),
        ),
        text("**" + t("Ask before playing: {when}", when=t(_CONFIRM[user.confirm])) + "**"),
        row(*(_confirm_button(t, each) for each in Confirm if each is not user.confirm)),
    )


def offer_confirming(t: Language) -> Page:
    return card(
        text(t("A red arrow loses at once. Shall I ask you first from now on?")),
        row(
            button(t("Ask me first"), "confirm-when", Confirm.LOSING, style=ButtonStyle.primary),
            button(t("No thanks"), "dismiss"),
        ),
    )


def _confirm_button(t: Language, confirm: Confirm) -> Item:
    label = t(_CONFIRM[confirm])
    return button(label[0].upper() + label[1:], "confirm-when", confirm)


def confirm_forgetting(t: Language, user_id: int) -> Page:
    return card(
        text(
            "**" + t("Erase everything that this bot knows about you?") + "**",
            t(
                "Your running matches are resigned, and your ratings, history, streaks and titles "
                "go, in every chat. Opponents keep their results, without your name. "
                "This cannot be undone."
            ),
        ),
        row(
            button(t("Forget me"), "forget", user_id, style=ButtonStyle.danger),
            button(t("Cancel"), "dismiss"),
        ),
    )
