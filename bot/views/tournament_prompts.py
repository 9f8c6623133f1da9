"""The messages around a tournament: a fixture's ready check, its rules, and managing it."""

from discord import ButtonStyle, ui

from bot.i18n import Language, language
from bot.ids import custom_id
from bot.usecases.model import Board, StoredFixture, Tournament, TournamentStage
from bot.usecases.tournaments import progress
from bot.views import words
from bot.views.page import Page, button, card, link, menu, moment, row, text
from bot.views.tournament import name, round_name
from rules.tournament import Decision, Format


def ready_check(tournament: Tournament, stored: StoredFixture) -> Page:
    """It becomes the board when both are ready, or says why there will be none."""
    t, fixture = language(tournament.language), stored.fixture
    people = {seed: words.person(t, tournament.user_id(seed)) for seed in fixture.players}
    first, second = people.values()
    heading = [
        f"🏆 {name(t, tournament)} · **{round_name(t, tournament, fixture.round)}**",
        t("{first} vs {second}", first=f"🔵 {first}", second=f"🟠 {second}"),
    ]
    if tournament.stage is TournamentStage.CANCELLED:
        return card(text(*heading, t("This tournament was cancelled.")))
    if fixture.decision:
        if not fixture.winner:
            result = t("Neither came, so both forfeit.")
        elif fixture.decision is Decision.NO_SHOW:
            result = t("{winner} wins: the opponent did not come.", winner=people[fixture.winner])
        else:
            result = t("{winner} wins: the opponent is out.", winner=people[fixture.winner])
        return card(text(*heading, result))
    return card(
        text(
            *heading,
            "✅ " + t("{player} is ready.", player=people[stored.ready]) if stored.ready else None,
            "-# "
            + t("The clock starts when both are ready.")
            + " "
            + t("Whoever is not ready {when} forfeits.", when=moment(stored.deadline)),
        ),
        row(
            button(t("I'm ready"), "ready", tournament.id, stored.id, style=ButtonStyle.success),
            link(t("Tournament"), tournament.place.link),
        ),
        colour=words.GREEN,
        pings=map(tournament.user_id, fixture.players),
    )


def private_ready_check(t: Language, tournament: Tournament, stored: StoredFixture) -> Page:
    """Its button names no fixture: that would make this message the board."""
    first, second = (words.person(t, tournament.user_id(s)) for s in stored.fixture.players)
    return card(
        text(
            f"🏆 {name(t, tournament)} · " + t("{first} vs {second}", first=first, second=second),
            "-# " + t("Whoever is not ready {when} forfeits.", when=moment(stored.deadline)),
        ),
        row(button(t("I'm ready"), "ready", tournament.id, 0, style=ButtonStyle.success)),
        colour=words.GREEN,
    )


def kick_off(board: Board, user_id: int) -> Page:
    t = language(board.language)
    line = t("⚽ {player}, your tournament match has started.", player=words.person(t, user_id))
    return Page(content=f"{line} {board.place.link}", pings=[user_id])


def explanation(t: Language, tournament: Tournament) -> Page:
    minutes = progress.wait(tournament.terms.pace) // 60
    if minutes < 60:
        wait = t.plural("{n} minute", "{n} minutes", minutes)
    else:
        wait = t.plural("{n} hour", "{n} hours", minutes // 60)
    if tournament.format is Format.KNOCKOUT:
        pairing = [
            t("Lose once and you are out. The best seeds meet last, and get the byes."),
            t("Whoever has kicked off less kicks off; if that is level, the weaker seed does."),
        ]
    else:
        pairing = [
            t("Everyone meets everyone once, and kicks off in half of their matches."),
            t("With an odd number of players, each has one bye, which scores nothing."),
            t(
                "Most wins comes first. Ties go by wins among the tied, then by the wins of the "
                "players that each has beaten, then by seed."
            ),
        ]
    points = [
        t("Seeds follow this server's ratings, and then the order of joining. #1 is the best."),
        *pairing,
        t(
            "Each round opens by itself and calls you. You have {wait} to press **I'm ready**.",
            wait=wait,
        ),
        t("Not ready in time loses, and if neither is, both do. A second no-show puts you out."),
    ]
    return card(text("### " + t("How it works"), *(f"- {point}" for point in points)))


def confirm_leaving(t: Language, tournament: Tournament) -> Page:
    return card(
        text(t("Leave this tournament? You forfeit your remaining matches and cannot come back.")),
        row(
            button(t("Leave"), "cup-quit", tournament.id, style=ButtonStyle.danger),
            button(t("Keep playing"), "dismiss"),
        ),
    )


def management(t: Language, tournament: Tournament) -> Page:
    picker: ui.UserSelect[ui.LayoutView] = ui.UserSelect(
        custom_id=custom_id("cup-remove", tournament.id), placeholder=t("Remove a player")
    )
    return card(
        text(
            f"### {name(t, tournament)}",
            t("Removing and cancelling are final. A running match goes on as an ordinary one."),
        ),
        menu(picker),
        row(
            button(
                t("Cancel the tournament"), "cup-cancel", tournament.id, style=ButtonStyle.danger
            )
        ),
    )
