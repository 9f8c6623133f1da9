"""What only a person's own puzzles have: their ending, and the overview of their mistakes."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.features.puzzles.mistakes import ENOUGH_GAMES, Overview
from bot.features.puzzles.views.wording import waiting
from bot.i18n import N_, Language
from rules.mistakes import Mistake
from storage.own_puzzles import Own
from storage.replays import Source

_NAMES = {
    Mistake.MISSED_GOAL: N_("missing a goal"),
    Mistake.LOST_AT_ONCE: N_("an own goal or a trap"),
    Mistake.ALLOWED_GOAL: N_("allowing a goal"),
    Mistake.MISSED_WIN: N_("missing a win in 2"),
    Mistake.ALLOWED_WIN: N_("allowing a win in 2"),
}


def mistakes_button(t: Language, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return button(t("My mistakes"), "puzzle-own", 0, style=style, emoji="🎯")


def ending(t: Language, own: Own, above: Sequence[str], due: int) -> list[Item | None]:
    at = Source.MATCH, own.match_id, own.game, own.puzzle.turn
    return [
        text(*above),
        row(
            button(t("Next mistake"), "puzzle-own", own.match_id, style=ButtonStyle.primary)
            if due
            else button(t("Another puzzle"), "puzzle-more", style=ButtonStyle.primary),
            button(t("See the game"), "viewer", *at),
        ),
    ]


def overview(t: Language, found: Overview, can_review: bool) -> Page:
    due, later, solved, next_at = found.puzzles
    about = t(
        "Goals that you missed or allowed in your reviewed games become puzzles that only you see."
    )
    returning = t.plural(
        "{n} that you failed comes back {when}.",
        "{n} that you failed come back, the first {when}.",
        later,
        when=moment(next_at or 0),
    )
    return card(
        text("### 🎯 " + t("My mistakes"), _commonest(t, found)),
        text(
            waiting(t, due),
            returning if later else None,
            t("Solved so far: {count}", count=solved) if solved else None,
            f"-# {about}",
        ),
        row(
            mistakes_button(t, ButtonStyle.primary) if due else None,
            button(t("Review"), "help-run", "review") if can_review and not due else None,
            button(t("Another puzzle"), "puzzle-more"),
        ),
        colour=words.GREEN,
    )


def _commonest(t: Language, found: Overview) -> str | None:
    if found.games < ENOUGH_GAMES:
        return "-# " + t(
            "Reviewed games: {count}. From {enough} on, I name your commonest mistake.",
            count=found.games,
            enough=ENOUGH_GAMES,
        )
    if not found.commonest:
        return None
    kinds = " · ".join(t(_NAMES[mistake]) for mistake in found.commonest)
    how_often = t.plural(
        "{n} time in your last {games} reviewed games",
        "{n} times in your last {games} reviewed games",
        found.times,
        games=found.games,
    )
    return t("Your commonest mistake: **{kinds}**", kinds=kinds) + f"\n-# {how_often}"
