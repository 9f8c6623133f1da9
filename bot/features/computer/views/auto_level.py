"""A person's progress at the auto level."""

from bot.chat import words
from bot.features.computer.auto_level import STRONGEST
from bot.i18n import Language
from storage.auto_levels import AutoLevel
from storage.stored_match import PER_LEVEL

_BAR = 10


def ending(t: Language, before: int, after: int | None) -> list[str]:
    """For the final board of a match at the auto level."""
    if after is None:
        return ["-# " + t("It ended too early to change the auto level.")]
    if after == before:
        line = t("Auto level: **{level}**", level=words.strength(after))
    else:
        change = {"before": words.strength(before), "after": words.strength(after)}
        trend = "📈 " if after > before else "📉 "
        line = trend + t("Auto level: {before} → **{after}**", **change)
    return [line, _scale(t, after), "-# " + t("**Rematch** plays at that level.")]


def stats_lines(t: Language, level: AutoLevel | None) -> list[str]:
    if not level:
        return []
    record = words.record(t, level.wins, level.losses)
    if level.best_beaten is not None:
        record += " · " + t("best win: level {number}", number=words.strength(level.best_beaten))
    line = t("Auto level: **{level}**", level=words.strength(level.strength))
    return [line, _scale(t, level.strength), record]


def _scale(t: Language, strength: int) -> str:
    """A bar, and the level that comes next on it."""
    filled = _BAR * strength // STRONGEST
    bar = "🟩" * filled + "⬛" * (_BAR - filled)
    if (level := strength // PER_LEVEL + 1) not in words.LEVELS:
        return f"{bar} 👑"
    name, number = t(words.LEVELS[level]), words.strength(level * PER_LEVEL)
    return f"{bar} " + t("next: {name} at {number}", name=name, number=number)
