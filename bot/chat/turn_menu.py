"""The turn menu: paths from the ball, each played with one pick."""

from collections.abc import Callable
from functools import lru_cache

from discord import ComponentType

from bot.chat import words
from bot.chat.ids import custom_id
from bot.chat.page import Item, row
from bot.i18n import Language
from rules import Pitch, Position, format_path
from rules.menu import MenuEntry, turn_menu

# In a label, the path comes before this.
LABEL_BREAK = " · "


def landing(t: Language, pitch: Pitch, entry: MenuEntry) -> str:
    """Where a path leads, and nothing about how good it is."""
    point = pitch.point_name(entry.end) if pitch.in_field(entry.end) else t("into the net")
    return t("{point}, go again", point=point) if entry.bounces else point


def paths(
    t: Language, position: Position, action: str, *arguments: int | str, enabled: bool = True
) -> Item | None:
    """Each option's value is its steps as digits. A disabled one keeps the pad from jumping."""
    option = _option_maker(t, position.pitch)
    options = list(map(option, turn_menu(position))) if enabled else []
    return row(
        {
            "type": ComponentType.string_select.value,
            "custom_id": custom_id(action, *arguments),
            "placeholder": t("Pick a whole path"),
            "options": options or [{"label": "–", "value": "-"}],
            "disabled": not options,
        }
    )


@lru_cache(maxsize=8)
def _option_maker(t: Language, pitch: Pitch) -> Callable[[MenuEntry], Item]:
    """Most entries are short, and are the same in many matches."""

    @lru_cache(maxsize=4000)
    def option(entry: MenuEntry) -> Item:
        label = words.arrows(entry.path) + LABEL_BREAK + landing(t, pitch, entry)
        return {"label": label, "value": format_path(entry.path)}

    return option
