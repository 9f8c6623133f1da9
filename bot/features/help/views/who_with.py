"""Play asks who with. Rules and pace stay out of sight until they are asked for."""

from collections.abc import Collection, Mapping

from discord import ButtonStyle, ui

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.inputs import Option, menu, picker
from bot.chat.page import Item, Page, button, card, row, text
from bot.i18n import Language
from storage.values import Terms

# For each of `words.TERMS` that was changed, its value.
Chosen = Mapping[str, str]


def encode(chosen: Chosen) -> str:
    return ",".join(chosen.get(name, "") for name in words.TERMS)


def who_with(
    t: Language,
    commands: Collection[str],
    chosen: Chosen,
    custom: Terms | None,
    withheld: Collection[str],
) -> Page:
    """`commands` are those that work here. With `custom` terms, their menus are shown."""
    ids = encode(chosen)

    # A newcomer gets a small pitch against the computer, unless a menu shows them another.
    shown = encode({"pitch": custom.pitch.size, **chosen}) if custom else ids

    def offer(command: str, label: str, emoji: str, ids: str = ids) -> Item | None:
        way = button(label, "play-with", command, ids, style=ButtonStyle.primary, emoji=emoji)
        return way if command in commands else None

    friends = picker(ui.UserSelect, "👤 " + t("A friend"), "play-friend", ids)
    return card(
        text("### ⚽ " + t("Who with?")),
        friends if "challenge" in commands else None,
        row(offer("play", t("Computer"), "🤖", shown), offer("find", t("Anyone"), "🎲")),
        row(
            offer("team", t("The whole chat"), "👥"),
            None if custom else button(t("Custom"), "play-custom"),
        ),
        *(_menus(t, custom, ids, withheld) if custom else ()),
        colour=words.GREEN,
    )


def _menus(t: Language, terms: Terms, ids: str, withheld: Collection[str]) -> list[Item | None]:
    return [
        menu(
            None,
            "play-term",
            name,
            ids,
            options=[
                Option(value, t(label)) for value, label in labels.items() if value not in withheld
            ],
            chosen=terms.options()[name],
        )
        for name, labels in words.TERMS.items()
    ]


def friend_button(shown: Shown) -> Item | None:
    """For the final board of a match alone against the computer."""
    alone = shown.stored.stakes.allows_help
    return button(shown.t("Play a friend"), "help-topic", "play") if alone else None
