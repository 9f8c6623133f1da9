"""What the chat and the touch board both say in Explore."""

from bot.core import limits
from bot.features.explore.advice import Choice
from bot.i18n import Language


def worth(t: Language, choice: Choice) -> str:
    """A proof, or else the mover's chance."""
    if choice.win_in == 1:
        said = t("wins at once")
    elif choice.win_in:
        said = t("proven win in {turns}", turns=choice.win_in)
    elif choice.loss_in:
        said = t("proven loss in {turns}", turns=choice.loss_in)
    elif choice.loss_in == 0:
        said = t("loses at once")
    else:
        said = t("about {percent}%", percent=min(max(round(100 * choice.win_chance), 1), 99))
    return f"{said} · " + t("as in the game") if choice.as_played else said


def worth_in_short(t: Language, choice: Choice) -> str:
    if choice.win_in:
        return t("win in {turns}", turns=choice.win_in)
    if choice.loss_in:
        return t("loss in {turns}", turns=choice.loss_in)
    return worth(t, choice._replace(as_played=False))


def made_room(t: Language) -> str:
    return t("I keep {limit} side lines, so the oldest has gone.", limit=limits.SIDE_LINES)
