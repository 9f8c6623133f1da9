"""A server's settings."""

from collections.abc import Collection, Mapping

import discord
from discord import ui

from bot.chat import words
from bot.chat.inputs import Option, menu, picker
from bot.chat.page import Item, Page, card, text
from bot.i18n import N_, Language, languages
from storage.chats import Chat

AUTOMATIC = "auto"
_ANY_PACE = N_("Normal, or daily for a challenge that is accepted late")
_LOOKS = {"green": N_("Look: green pitch"), "paper": N_("Look: squared paper")}
_ANYWHERE = {"1": N_("Matches with other servers: on"), "0": N_("Matches with other servers: off")}
_ROLE_MINUTES = {
    "10": N_("Ping it at most every 10 minutes"),
    "60": N_("Ping it at most once an hour"),
    "360": N_("Ping it at most every 6 hours"),
    "1440": N_("Ping it at most once a day"),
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
        **words.TERMS,
        "pace": {AUTOMATIC: _ANY_PACE, **words.TERMS["pace"]},
        "look": _LOOKS,
        "anywhere": _ANYWHERE,
        "role-minutes": _ROLE_MINUTES,
    }
    spoken = {code: known.name for code, known in languages().items()}
    return {
        **{name: {key: t(label) for key, label in table.items()} for name, table in tables.items()},
        "language": {AUTOMATIC: t("Language: as the server's"), **spoken},
    }


def server_settings(
    t: Language, chat: Chat, role_warning: str | None, withheld: Collection[str]
) -> Page:
    current = {
        **chat.terms.options(),
        "pace": chat.terms.pace if chat.pace_chosen else AUTOMATIC,
        "look": chat.look,
        "anywhere": int(chat.anywhere),
        "role-minutes": chat.role_minutes,
        "language": chat.language or AUTOMATIC,
    }
    labels = choices(t)

    def setting(name: str) -> Item | None:
        options = [Option(*each) for each in labels[name].items() if each[0] not in withheld]
        return menu(None, "setting", name, options=options, chosen=str(current[name]))

    channels = picker(
        ui.ChannelSelect,
        t("Every channel"),
        "setting-channels",
        chosen=chat.channels,
        channel_types=_CHANNEL_TYPES,
        min_values=0,
        max_values=25,
    )
    no_role, role_id = t("No role is pinged when someone is waiting"), chat.role and chat.role.id
    about_role = t(
        "The role must be mentionable. People can take it by a button if it grants no permissions, "
        "and both you and I may manage it."
    )
    return card(
        text("### " + t("Server settings"), "-# " + t("Each change is saved at once.")),
        text("**" + t("Default rules and pace") + "**"),
        *map(setting, words.TERMS),
        text("**" + t("Boards") + "**"),
        *map(setting, ("look", "language")),
        text("**" + t("Channels where matches may start") + "**"),
        channels,
        text("**" + t("Finding opponents") + "**"),
        setting("anywhere"),
        picker(ui.RoleSelect, no_role, "setting-role", chosen=[role_id], min_values=0),
        setting("role-minutes") if chat.role else None,
        text(role_warning and f"⚠️ {role_warning}", f"-# {about_role}") if chat.role else None,
    )
