"""The message on which two teams form."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.i18n import N_, Language, language
from rules import Side
from storage.lineups import Lineup
from storage.names import Names
from storage.teams import TeamMode

MODES = {
    TeamMode.VOTE: N_("Vote on each turn"),
    TeamMode.RELAY: N_("Relay: take turns in rotation"),
}
_JOIN = {Side.FIRST: N_("Join Blue"), Side.SECOND: N_("Join Orange")}


def lineup(forming: Lineup) -> Page:
    t = language(forming.language)
    organiser = words.listed(t, forming.names, forming.organiser_id)
    note = t(
        "{organiser} starts it once each side has someone. Expires {when}.",
        organiser=organiser,
        when=moment(forming.expires_at),
    )
    return card(
        text(
            "### ⚽ "
            + t("Team against team")
            + (" · " + t("Rematch") if forming.rematch_of else ""),
            f"{t(MODES[forming.mode])} · {words.terms(t, forming.terms)}",
            *(
                f"{words.BADGES[side]} {people(t, forming.names, forming.team(side), 25) or '…'}"
                for side in Side
            ),
            f"-# {note}",
        ),
        row(*(join_button(t, side, "lineup-join", forming.id) for side in Side)),
        row(
            button(t("Start"), "lineup-start", forming.id, style=ButtonStyle.success),
            button(t("Leave"), "lineup-leave", forming.id),
            button(t("Cancel"), "lineup-cancel", forming.id),
        ),
        colour=words.GREEN,
    )


def lineup_closed(t: Language) -> Page:
    return card(text(t("These teams are no longer being formed. Start anew with `/team`.")))


def left_out(t: Language, user_ids: Sequence[int]) -> str:
    return t("Left out, as they cannot play just now: {people}", people=people(t, {}, user_ids, 25))


def join_button(t: Language, side: Side, action: str, number: int) -> Item:
    return button(t(_JOIN[side]), action, number, side, emoji=words.BADGES[side])


def people(t: Language, names: Names, user_ids: Sequence[int], most: int) -> str:
    shown = ", ".join(words.listed(t, names, user_id, 24) for user_id in user_ids[:most])
    others = len(user_ids) - most
    return t("{people} and {count} more", people=shown, count=others) if others > 0 else shown
