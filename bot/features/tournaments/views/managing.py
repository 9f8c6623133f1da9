"""What a tournament's organiser or a moderator is shown, and asked before anything is done."""

from functools import partial

from discord import ButtonStyle, ui

from bot.chat.confirming import confirmation
from bot.chat.inputs import Field, picker, text_box
from bot.chat.page import Page, Upload, button, card, download, moment, row, text
from bot.core.typed_times import zone_name
from bot.features.tournaments import export
from bot.features.tournaments.schedule import Start
from bot.features.tournaments.views.league import extension_menu
from bot.features.tournaments.views.overview import listed, name
from bot.i18n import Language
from storage.stored_tournament import Stage, Tournament


def management(t: Language, tournament: Tournament) -> Page:
    is_open = tournament.stage is Stage.OPEN
    return card(
        text(
            f"### {name(t, tournament)}",
            t("Removing and cancelling ask first, and are announced with your name."),
        ),
        picker(ui.UserSelect, t("Remove a player"), "cup-remove", tournament.id),
        extension_menu(t, tournament) if tournament.days and not is_open else None,
        row(
            None if is_open else button(t("Export"), "cup-export", tournament.id),
            button(t("Set the start"), "cup-when", tournament.id) if is_open else None,
            button(t("Stop repeating"), "cup-once", tournament.id) if tournament.weekly else None,
            button(
                t("Cancel the tournament"), "cup-cancel", tournament.id, style=ButtonStyle.danger
            ),
        ),
    )


def files(t: Language, tournament: Tournament) -> Page:
    uploads = [
        Upload(f"tournament-{tournament.id}-{part}.csv", partial(write, tournament))
        for part, write in (("table", export.table_csv), ("results", export.results_csv))
    ]
    return card(text(f"### {name(t, tournament)}"), *map(download, uploads), uploads=uploads)


def confirm_removal(t: Language, tournament: Tournament, user_id: int) -> Page:
    player = listed(t, tournament, user_id, 32)
    final = t("They cannot come back. A match under way goes on outside the tournament.")
    return confirmation(
        t("Remove {player}? The channel will be told that you did.", player=player),
        final if tournament.started else t("They cannot join it again."),
        yes=(t("Remove"), "cup-remove-yes", tournament.id, user_id),
        no=t("Leave it as it is"),
    )


def confirm_cancelling(t: Language, tournament: Tournament) -> Page:
    results = t("Nobody wins it. The results so far stay, and matches under way go on.")
    return confirmation(
        t("Cancel {name}? Its players will be told that you did.", name=name(t, tournament)),
        results if tournament.started else None,
        t("It will not repeat.") if tournament.weekly else None,
        yes=(t("Cancel the tournament"), "cup-cancel-yes", tournament.id),
        no=t("Leave it as it is"),
    )


def start_box(t: Language, tournament: Tournament, zone: str) -> ui.Modal:
    when = Field("when", t("When it starts"), placeholder=t("Friday 20:00"))
    example = "Europe/Warsaw, UTC+2"
    where = Field("zone", t("Your time zone"), None, example, zone or None, required=False)
    return text_box(t("Set the start"), "cup-typed", tournament.id, fields=[when, where])


def confirm_start(t: Language, tournament: Tournament, start: Start) -> Page:
    chosen = ("cup-at", tournament.id, int(start.at), start.zone_key or "")
    when = {"date": moment(start.at, "F"), "when": moment(start.at)}
    return confirmation(
        t("Start {name} on {date} ({when})?", name=name(t, tournament), **when),
        f"-# {_how_it_was_read(t, start)}",
        yes=(t("Yes, once"), *chosen, False),
        other_yes=(t("Yes, every week"), *chosen, True),
        no=(t("Another time"), "cup-when", tournament.id),
        harmless=True,
    )


def _how_it_was_read(t: Language, start: Start) -> str:
    if not start.zone:
        return t(
            "That is on your own clock. With no time zone, a weekly start ignores summer time. "
            "Nothing is set until you choose."
        )
    return t(
        "That is on your own clock. I read what you typed as {zone} time. "
        "Nothing is set until you choose.",
        zone=f"`{zone_name(start.zone.key)}`",
    )
