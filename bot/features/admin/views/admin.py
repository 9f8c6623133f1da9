"""The managers' panel: what they can put right, the question before each act, and the log."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ui

from bot.chat import words
from bot.chat.confirming import confirmation
from bot.chat.inputs import Field, Option, menu, picker, text_box
from bot.chat.page import Item, Page, button, card, moment, row, shorten, text
from bot.features.admin.acts import LogPage, Panel, PlayerCard, Question
from bot.features.ladder.views import season_summary
from bot.i18n import N_, Language
from rules import Side
from storage.admin_log import Act
from storage.ledger import Reset
from storage.names import Names
from storage.stored_match import StoredMatch

_LABELS = {
    Act.END: N_("End a match"),
    Act.VOID: N_("Void a result"),
    Act.RESET_PLAYER: N_("Reset their rating"),
    Act.RESET_LADDER: N_("Reset the ladder"),
    Act.UNDO_PLAYER: N_("Undo a reset"),
    Act.UNDO_LADDER: N_("Undo a reset"),
    Act.BAN: N_("Bar from play"),
    Act.READMIT: N_("Readmit"),
}
_QUESTIONS = {
    Act.END: N_(
        "**End match #{number}?** Its board will say that a manager made it void. Nobody wins "
        "and no rating moves. This cannot be undone."
    ),
    Act.VOID: N_(
        "**Void the result of match #{number}?** Ratings, records and season titles will be "
        "worked out again as if it had never been played. This cannot be undone."
    ),
    Act.RESET_PLAYER: N_(
        "**Reset {player}, who is rated {rating}?** They will start afresh on the ladder, this "
        "month and this season. Their opponents keep their ratings. You can undo this."
    ),
    Act.RESET_LADDER: N_(
        "**Reset the ladder?** Its players ({count}) will start afresh, this month and this "
        "season too. Records and closed seasons stay. You can undo this."
    ),
    Act.UNDO_PLAYER: N_(
        "**Undo the reset of {player}, made {when}?** Their earlier matches will count again, "
        "and so will those played since."
    ),
    Act.UNDO_LADDER: N_(
        "**Undo the reset of the ladder, made {when}?** Earlier matches will count again, and "
        "so will those played since."
    ),
    Act.BAN: N_(
        "**Bar {player}?** They will not be able to start or join a match or a tournament in this "
        "server, and their challenges are withdrawn. What they are already playing in goes on."
    ),
    Act.READMIT: N_("**Readmit {player}?** They will be able to play in this server again."),
}
_DONE = {
    Act.END: N_("{manager} ended match #{number}."),
    Act.VOID: N_("{manager} voided the result of match #{number}."),
    Act.RESET_PLAYER: N_("{manager} reset the rating of {player}."),
    Act.RESET_LADDER: N_("{manager} reset the ladder."),
    Act.UNDO_PLAYER: N_("{manager} undid the reset of {player}."),
    Act.UNDO_LADDER: N_("{manager} undid the reset of the ladder."),
    Act.BAN: N_("{manager} barred {player}."),
    Act.READMIT: N_("{manager} readmitted {player}."),
    Act.SEASONS: N_("{manager} changed the settings of seasons."),
    Act.CHANNEL_DELETED: N_("A channel was deleted, so I took it out of the settings."),
    Act.LAST_CHANNEL_DELETED: N_(
        "The only allowed channel was deleted, so matches may now start in every channel."
    ),
    Act.ROLE_DELETED: N_("A role was deleted, so I took it out of the settings."),
}


def panel(t: Language, state: Panel, added: Item | None) -> Page:
    banned = words.several([words.listed(t, state.names, each) for each in state.banned], 20)
    resets = [_reset_option(t, reset, state.names) for reset in state.resets]
    return card(
        text(
            "### 🛠️ " + t("Running the club"),
            *season_summary(t, state.seasons),
            t("Barred: {people}", people=banned) if banned else None,
            "⏳ " + t("The ratings are being worked out again.") if state.recounting else None,
        ),
        row(*(button(t(_LABELS[act]), "admin-matches", act) for act in (Act.END, Act.VOID))),
        picker(ui.UserSelect, t("Reset, bar or readmit a player"), "admin-player"),
        menu(t("Undo a reset"), "admin-pick", Act.UNDO_LADDER, options=resets),
        row(
            button(t("Seasons"), "admin-seasons"),
            button(t("Log"), "admin-log", 0),
            button(t(_LABELS[Act.RESET_LADDER]), "admin-ask", Act.RESET_LADDER, 0),
        ),
        added,
    )


def _reset_option(t: Language, reset: Reset, names: Names) -> Option:
    label = _name(t, names, reset.player_id) if reset.player_id else t("The whole ladder")
    return Option(reset.id, label, _utc(reset.made_at))


def _name(t: Language, names: Names, user_id: int | None) -> str:
    """For a menu, which shows neither mentions nor formatting."""
    if not user_id or user_id < 0:
        return t("a former player")
    return shorten(names.get(user_id) or str(user_id), 32)


def _utc(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def _back(t: Language) -> Item:
    return button(t("Back"), "admin-home")


def which_match(t: Language, act: Act, found: Sequence[StoredMatch], names: Names) -> Page:
    def name(stored: StoredMatch, side: Side) -> str:
        user_id = stored.user_id(side)
        return _name(t, names, user_id) if user_id else words.player(t, stored, side)

    def option(stored: StoredMatch) -> Option:
        versus = t("{first} vs {second}", **{side.value: name(stored, side) for side in Side})
        when = _utc(stored.ended_at or stored.started_at)
        return Option(stored.id, f"#{stored.id} {versus}", when)

    options = list(map(option, found))
    return card(
        text("### " + t(_LABELS[act])),
        menu(t("The newest matches"), "admin-pick", act, options=options)
        or text(t("This server has no such match just now.")),
        row(button(t("Type its number"), "admin-type", act) if options else None, _back(t)),
    )


def number_box(t: Language, act: Act) -> ui.Modal:
    number = Field("number", t("The match's number"), t("Its players find it in /history"))
    return text_box(t("Which match?"), "admin-typed", act, fields=[number])


def player(t: Language, state: PlayerCard) -> Page:
    standing, switch = state.standing, Act.READMIT if state.banned else Act.BAN
    acts = [Act.RESET_PLAYER, switch] if standing else [switch]
    return card(
        text(
            f"### {words.listed(t, state.names, state.user_id)}",
            f"**{standing.shown}** · {words.record(t, standing.wins, standing.losses)}"
            if standing
            else t("No rating here"),
            "⛔ " + t("Barred from play") if state.banned else None,
        ),
        row(*(button(t(_LABELS[act]), "admin-ask", act, state.user_id) for act in acts), _back(t)),
    )


def question(t: Language, asked: Question, *, again: bool = False) -> Page:
    wording = t(
        _QUESTIONS[asked.act],
        number=asked.target,
        player=words.listed(t, asked.names, asked.user_id),
        rating=asked.standing.shown if asked.standing else 0,
        count=asked.players,
        when=moment(asked.reset.made_at) if asked.reset else "",
    )
    return confirmation(
        "⚠️ " + t("Things have changed since I asked, so I did nothing.") if again else None,
        wording,
        *(_match(t, asked.stored, asked.names) if asked.stored else ()),
        yes=(t("Yes, do it"), "admin-do", asked.act, asked.target, asked.stamp),
        no=(t("Back"), "admin-home"),
    )


def _match(t: Language, stored: StoredMatch, names: Names) -> list[str]:
    who = {
        side.value: words.listed(t, names, user_id)
        if (user_id := stored.user_id(side))
        else words.player(t, stored, side)
        for side in Side
    }
    if result := stored.result:
        state = t("{winner} wins", winner=who[result.winner.value])
        state += f" · {words.ending(t, stored)}"
    else:
        state = t("**{player} to move**", player=who[stored.match.to_move.value])
    when = moment(stored.ended_at or stored.started_at)
    lines = [t("{first} vs {second}", **who), f"{state} · {when}"]
    if stored.tournament_id:
        lines.append("-# " + t("Its tournament's table stays as it is."))
    return lines


def done(t: Language, act: Act) -> Page:
    recounts = act not in (Act.END, Act.BAN, Act.READMIT)
    later = t("The tables follow in a moment, or in a few minutes if the server is very large.")
    return card(text("✅ " + t("Done, and logged."), later if recounts else None), row(_back(t)))


def log(t: Language, page: LogPage) -> Page:
    lines = [
        f"{moment(entry.made_at, 'f')}: "
        + t(
            _DONE[entry.act],
            manager=words.listed(t, page.names, entry.manager_id),
            player=words.listed(t, page.names, entry.user_id),
            number=entry.number,
        )
        for entry in page.entries
    ]
    return card(
        text("### " + t("Log"), *lines or [t("Nothing has been done yet.")]),
        row(
            button(t("Previous"), "admin-log", page.number - 1) if page.number else None,
            button(t("Next"), "admin-log", page.number + 1) if page.more else None,
            _back(t),
        ),
    )
