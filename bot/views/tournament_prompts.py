"""The messages around a tournament: the call to a match, its rules, and managing it."""

from discord import ButtonStyle, ui

from bot.i18n import Language, language
from bot.ids import custom_id
from bot.usecases import rounds
from bot.views import words
from bot.views.page import Page, button, card, link, menu, moment, row, text
from bot.views.tournament import name, round_name
from rules.tournament import Decision, Format
from storage.matches import StoredMatch
from storage.tournaments import Meeting, Stage, Tournament


def call_to_play(tournament: Tournament, meeting: Meeting) -> Page:
    """It becomes the board when both are ready, or says why there will be none."""
    t, fixture = language(tournament.language), meeting.fixture
    people = {seed: words.person(t, tournament.user_id(seed)) for seed in fixture.players}
    first, second = people.values()
    heading = [
        f"🏆 {name(t, tournament)} · **{round_name(t, tournament, fixture.round)}**",
        t("{first} vs {second}", first=f"🔵 {first}", second=f"🟠 {second}"),
    ]
    if tournament.stage is Stage.CANCELLED:
        return card(text(*heading, t("This tournament was cancelled.")))
    if fixture.decision:
        if not fixture.winner:
            verdict = t("Neither came, so both forfeit.")
        elif fixture.decision is Decision.NO_SHOW:
            verdict = t("{winner} wins: the opponent did not come.", winner=people[fixture.winner])
        else:
            verdict = t("{winner} wins: the opponent is out.", winner=people[fixture.winner])
        return card(text(*heading, verdict))
    return card(
        text(
            *heading,
            "✅ " + t("{player} is ready.", player=people[meeting.ready])
            if meeting.ready
            else None,
            "-# "
            + t("The clock starts when both are ready.")
            + " "
            + t("Whoever is not ready {when} forfeits.", when=moment(meeting.deadline)),
        ),
        row(
            button(t("I'm ready"), "ready", tournament.id, meeting.id, style=ButtonStyle.success),
            link(t("Tournament"), tournament.place.link),
        ),
        colour=words.GREEN,
        pings=map(tournament.user_id, fixture.players),
    )


def call_again(t: Language, tournament: Tournament, meeting: Meeting) -> Page:
    """Private, so its button names no meeting: that would make this message the board."""
    first, second = (words.person(t, tournament.user_id(s)) for s in meeting.fixture.players)
    return card(
        text(
            f"🏆 {name(t, tournament)} · " + t("{first} vs {second}", first=first, second=second),
            "-# " + t("Whoever is not ready {when} forfeits.", when=moment(meeting.deadline)),
        ),
        row(button(t("I'm ready"), "ready", tournament.id, 0, style=ButtonStyle.success)),
        colour=words.GREEN,
    )


def kick_off(stored: StoredMatch, user_id: int) -> Page:
    t = language(stored.language)
    line = t("⚽ {player}, your tournament match has started.", player=words.person(t, user_id))
    return Page(content=f"{line} {stored.place.link}", pings=[user_id])


def explanation(t: Language, tournament: Tournament) -> Page:
    minutes = rounds.wait(tournament.terms.pace) // 60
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
