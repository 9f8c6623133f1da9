"""The 3x3 pad of arrows, its legend, and the text box that stands in for it."""

from functools import cache

from discord import ButtonStyle, ui

from bot.chat import words
from bot.chat.description import step_effects
from bot.chat.ids import custom_id
from bot.chat.inputs import Field, text_box
from bot.chat.page import Item, button, row
from bot.i18n import N_, Language
from rules import Direction, Effect, Position

_LAYOUT = (
    (Direction.NW, Direction.N, Direction.NE),
    (Direction.W, None, Direction.E),
    (Direction.SW, Direction.S, Direction.SE),
)
_STYLES = {
    Effect.BOUNCES: ButtonStyle.primary,
    Effect.SCORES: ButtonStyle.success,
    Effect.LOSES: ButtonStyle.danger,
}
_LEGEND = {
    Effect.SCORES: N_("Goal (green): {arrows}"),
    Effect.BOUNCES: N_("Bounce (blue): {arrows}"),
    Effect.LOSES: N_("Instant loss (red): {arrows}"),
}


def pad(
    position: Position,
    step_action: str,
    undo_action: str,
    *arguments: int | str,
    can_undo: bool,
    enabled: bool = True,
) -> list[Item | None]:
    """Three rows. An arrow calls `step_action` with the arguments and then its direction."""
    effects = step_effects(position) if enabled else {}
    undo = button(None, undo_action, *arguments, emoji="↩️", disabled=not (enabled and can_undo))
    action = custom_id(step_action, *arguments)

    def key(step: Direction | None) -> Item:
        if step is None:
            return undo
        return {**_arrow(step, effects.get(step)), "custom_id": f"{action}:{step:d}"}

    return [row(*map(key, line)) for line in _LAYOUT]


@cache
def _arrow(step: Direction, effect: Effect | None) -> Item:
    """Without its id. A step that is not legal has no effect."""
    style = _STYLES.get(effect or Effect.ENDS_TURN, ButtonStyle.secondary)
    return button(None, "", emoji=words.ARROWS[step], style=style, disabled=not effect)


def legend(t: Language, position: Position) -> str:
    """What the pad's colours mean here, so that colour is never the only cue."""
    effects = step_effects(position)
    parts = [
        t(template, arrows=words.arrows(steps))
        for effect, template in _LEGEND.items()
        if (steps := [step for step in effects if effects[step] is effect])
    ]
    if Effect.ENDS_TURN in effects.values():
        parts.append(t("Grey ends the turn"))
    return " · ".join(parts)


def path_box(t: Language, action: str, *arguments: int | str) -> ui.Modal:
    hint = t("Compass points (n ne e), words (up right), arrows, or digits clockwise from 0 = up")
    path = Field("path", t("Path"), hint, placeholder="n ne e", max_length=1000)
    return text_box(t("Play a whole turn"), action, *arguments, fields=[path])
