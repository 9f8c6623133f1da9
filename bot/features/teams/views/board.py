"""Teams: the message on which they form, and their parts of a board."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Item, Page, button, card, moment, row, shorten, text
from bot.features.computer import opponent
from bot.i18n import N_, Language
from bot.match import relay, resigning, voting
from rules import Side
from storage.boards import Board
from storage.clocks import Alarm
from storage.lineups import Lineup
from storage.matches import Status, StoredMatch
from storage.names import Names
from storage.teams import Member, TeamMode

MODES = {
    TeamMode.VOTE: N_("Vote on each turn"),
    TeamMode.RELAY: N_("Relay: take turns in rotation"),
}
_JOIN = {Side.FIRST: N_("Join Blue"), Side.SECOND: N_("Join Orange")}
_LETTERS = "ABCD"


def lineup(t: Language, forming: Lineup) -> Page:
    organiser = words.listed(t, forming.names, forming.organiser_id)
    note = t(
        "{organiser} starts it once each side has someone. Expires {when}.",
        organiser=organiser,
        when=moment(forming.expires_at),
    )
    return card(
        text(
            "### ⚽ " + t("Team against team"),
            f"{t(MODES[forming.mode])} · {words.terms(t, forming.terms)}",
            *(
                f"{words.BADGES[side]} {_people(t, forming.names, forming.team(side), 25) or '…'}"
                for side in Side
            ),
            f"-# {note}",
        ),
        row(*(_join_button(t, side, "lineup-join", forming.id) for side in Side)),
        row(
            button(t("Start"), "lineup-start", forming.id, style=ButtonStyle.success),
            button(t("Leave"), "lineup-leave", forming.id),
            button(t("Cancel"), "lineup-cancel", forming.id),
        ),
        colour=words.GREEN,
    )


def lineup_closed(t: Language) -> Page:
    return card(text(t("These teams are no longer being formed. Start anew with `/team`.")))


def roster(t: Language, stored: StoredMatch, side: Side) -> str:
    """For a board's heading. Only a count, so that a growing team does not move the pad."""
    count = len(stored.seats[side].members)
    return "" if stored.seats[side].level else f" · 👥 {count}"


def status(t: Language, stored: StoredMatch, mover: str) -> list[str]:
    """The two lines above the pad."""
    assert stored.clock
    runs_out = t("Time runs out {when}", when=moment(stored.clock.deadline))
    if voting.standings(stored):
        closes = t("The vote closes {when}", when=moment(stored.clock.alarm_at))
        return [t("**{player}: vote now**", player=mover), f"-# {closes}"]
    if voting.is_by_vote(stored):
        return [t("**{player}: propose a turn**", player=mover), f"-# {runs_out}"]
    if not (member := relay.on_turn(stored)):
        return [t("**{player}: anyone may move**", player=mover), f"-# {runs_out}"]
    who = f"{words.BADGES[stored.match.to_move]} {words.person(t, member.user.id)}"
    turn = (
        N_("**{player}: bounce, go again**")
        if stored.match.game.mid_turn
        else N_("**{player} to move**")
    )
    if stored.clock.alarm is Alarm.SKIP:
        runs_out = t("Passes to the next in the team {when}", when=moment(stored.clock.alarm_at))
    return [t(turn, player=who), f"-# {runs_out}"]


def proposals_in_words(t: Language, stored: StoredMatch) -> list[str]:
    return [
        t("Proposal {letter}: {steps}.", letter=letter, steps=shorten(words.spoken(t, p.path), 200))
        for letter, (p, _) in zip(_LETTERS, voting.leading(stored), strict=False)
    ]


def ballot(t: Language, stored: StoredMatch) -> Item | None:
    """A button for each leading proposal."""
    if not voting.is_by_vote(stored):
        return None
    votes = [
        button(
            f"{letter} {words.arrows(p.path[:6])}{'…' * (len(p.path) > 6)} · {count}",
            "vote",
            stored.id,
            p.id,
            style=ButtonStyle.primary,
        )
        for letter, (p, count) in zip(_LETTERS, voting.leading(stored), strict=False)
    ]
    # The empty row keeps its place, so that the first vote does not move the pad.
    return row(*votes or [button(t("No proposals yet"), "vote", stored.id, 0, disabled=True)])


def way_in(t: Language, stored: StoredMatch) -> Item | None:
    """How a newcomer takes part."""
    if stored.computer and voting.is_by_vote(stored):
        return text("-# " + t("Anyone here can vote: press an arrow or a letter."))
    sides = [side for side in Side if side is not stored.computer]
    return row(*(_join_button(t, side, "team-join", stored.id) for side in sides))


def footer(t: Language, stored: StoredMatch, board: Board) -> Item | None:
    """Who is in each team, in a relay's order, and their votes to resign."""
    lines = _members(t, stored, 5)
    for side in Side:
        if wishing := resigning.wishing_to_resign(stored, side):
            votes = t("Votes to resign: {count}", count=len(wishing))
            lines.append(f"{words.BADGES[side]} {votes}")
    if not (board.place.reachable or stored.terms.pace.live):
        lines.append(t("Here the board cannot keep itself current. `/board` shows the latest."))
    return text(*(f"-# {line}" for line in lines)) if lines else None


def ending(t: Language, stored: StoredMatch) -> list[str]:
    """Who took part, whose turns were played most, and the chat's record."""
    assert stored.teams
    everyone = [member for seat in stored.seats.values() for member in seat.members]
    names, lines = _names(everyone), _members(t, stored, 25)
    if authors := _most_played(everyone):
        best = ", ".join(f"{words.listed(t, names, m.user.id)} ({m.played})" for m in authors)
        lines.append("⭐ " + t("Most turns played: {people}", people=best))
    if stored.level and stored.status is Status.FINISHED:
        level, record = t(words.LEVELS[stored.level]), words.record(t, *stored.teams.record)
        lines.append(t("This chat against {level}: {record}", level=level, record=record))
    return lines


def next_level(t: Language, stored: StoredMatch) -> Item | None:
    outcome = stored.match.outcome
    won = outcome and outcome.winner is not stored.computer
    if not (stored.level and won and stored.level + 1 in opponent.LEVELS):
        return None
    label = t("Next: {level}", level=t(words.LEVELS[stored.level + 1]))
    return button(label, "next-level", stored.id, style=ButtonStyle.success)


def _members(t: Language, stored: StoredMatch, most: int) -> list[str]:
    return [
        f"{words.BADGES[side]} {_people(t, _names(members), [m.user.id for m in members], most)}"
        for side, seat in stored.seats.items()
        if (members := seat.members)
    ]


def _names(members: Sequence[Member]) -> Names:
    return {member.user.id: member.name for member in members if member.name}


def _most_played(members: Sequence[Member]) -> list[Member]:
    return sorted((m for m in members if m.played), key=lambda m: -m.played)[:3]


def _join_button(t: Language, side: Side, action: str, number: int) -> Item:
    return button(t(_JOIN[side]), action, number, side, emoji=words.BADGES[side])


def _people(t: Language, names: Names, user_ids: Sequence[int], most: int) -> str:
    shown = ", ".join(words.listed(t, names, user_id, 24) for user_id in user_ids[:most])
    others = len(user_ids) - most
    return t("{people} and {count} more", people=shown, count=others) if others > 0 else shown
