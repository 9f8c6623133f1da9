"""The turn menu: paths from the ball, each played with one pick."""

from collections.abc import Callable
from functools import cache, lru_cache

from discord import ComponentType

from bot.chat import words
from bot.chat.description import step_effects
from bot.chat.ids import custom_id
from bot.chat.page import Item, row
from bot.i18n import Language
from rules import Effect, Pitch, Point, Position, format_path
from rules.menu import MenuEntry, turn_menu
from rules.tactics import Path

# In a label, the path comes before this.
LABEL_BREAK = " · "


def landing(t: Language, pitch: Pitch, entry: MenuEntry, loses: bool = False) -> str:
    """Where a path leads, and no more about how good it is than the pad's red says."""
    point = pitch.point_name(entry.end) if pitch.in_field(entry.end) else t("into the net")
    if loses:
        return f"{point} ⚠️ {t(words.EFFECTS[Effect.LOSES])}"
    return t("{point}, go again", point=point) if entry.bounces else point


def losing_paths(position: Position) -> list[Path]:
    """Of those in the menu, where only a single step can end the game."""
    return [(step,) for step, effect in step_effects(position).items() if effect is Effect.LOSES]


def paths(
    t: Language, position: Position, action: str, *arguments: int | str, enabled: bool = True
) -> Item | None:
    """Each option's value is its steps as digits. A disabled one keeps the pad from jumping."""
    option = _option_maker(t, position.pitch)
    entries, losing = (turn_menu(position), losing_paths(position)) if enabled else ([], [])
    options = [option(entry, entry.path in losing) for entry in entries]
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
def _option_maker(t: Language, pitch: Pitch) -> Callable[[MenuEntry, bool], Item]:
    @cache
    def leads_to(end: Point, bounces: bool, loses: bool) -> str:
        return LABEL_BREAK + landing(t, pitch, MenuEntry((), end, bounces), loses)

    def option(entry: MenuEntry, loses: bool) -> Item:
        arrows, digits = _spelled(entry.path)
        return {"label": arrows + leads_to(entry.end, entry.bounces, loses), "value": digits}

    return option


# Most paths are short, and are the same in many matches.
@lru_cache(maxsize=1500)
def _spelled(path: Path) -> tuple[str, str]:
    return words.arrows(path), format_path(path)
