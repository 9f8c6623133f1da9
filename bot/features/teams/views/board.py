"""What teams add to a board."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.confirming import confirmation
from bot.chat.page import Item, Page, beside, button, moment, row, text
from bot.features.computer import LEVELS
from bot.features.teams.views.lineup import join_button, people
from bot.i18n import Language
from bot.match import relay, resigning, voting
from rules import Side
from storage.clocks import Alarm
from storage.names import Names
from storage.stored_match import Status, StoredMatch
from storage.teams import Member


def status(shown: Shown) -> str | None:
    is_teams_turn = shown.stored.teams and shown.stored.clock
    return "\n".join(_status(shown.t, shown.stored)) if is_teams_turn else None


def _status(t: Language, stored: StoredMatch) -> list[str]:
    assert stored.clock
    mover = words.badged(t, stored, stored.match.to_move)
    runs_out = t("Time runs out {when}", when=moment(stored.clock.deadline))
    if voting.standings(stored):
        closes = t("The vote closes {when}", when=moment(stored.clock.alarm_at))
        return [t("**{player}: vote now**", player=mover), f"-# {closes}"]
    if voting.is_by_vote(stored):
        return [t("**{player}: propose a turn**", player=mover), f"-# {runs_out}"]
    if not (member := relay.on_turn(stored)):
        return [t("**{player}: anyone may move**", player=mover), f"-# {runs_out}"]
    who = f"{words.BADGES[stored.match.to_move]} {words.person(t, member.user.id)}"
    if stored.clock.alarm is Alarm.SKIP:
        runs_out = t("Passes to the next in the team {when}", when=moment(stored.clock.alarm_at))
    return [words.to_move(t, stored, who), f"-# {runs_out}"]


def way_in(shown: Shown) -> Item | None:
    """How a newcomer takes part, and how a member leaves."""
    t, stored = shown.t, shown.stored
    if not stored.teams:
        return None
    leave = button(t("Leave"), "team-leave", stored.id)
    if stored.computer and voting.is_by_vote(stored):
        return beside(text("-# " + t("Anyone here can vote: press an arrow or a letter.")), leave)
    sides = [side for side in Side if side is not stored.computer]
    return row(*(join_button(t, side, "team-join", stored.id) for side in sides), leave)


def last_to_leave(t: Language, stored: StoredMatch) -> Page:
    return confirmation(
        t("You are the last in your team, so to leave is to resign."),
        yes=(t("Resign"), "resign-at", stored.id, resigning.cost(stored)),
        no=t("Cancel"),
    )


def footer(shown: Shown) -> str | None:
    """Who is in each team, in a relay's order, and their votes to resign."""
    t, stored = shown.t, shown.stored
    if not stored.teams:
        return None
    lines = _members(t, stored, 5)
    for side in Side:
        if wishing := resigning.wishing_to_resign(stored, side):
            votes = t("Votes to resign: {count}", count=len(wishing))
            lines.append(f"{words.BADGES[side]} {votes}")
    if not (shown.board.place.reachable or stored.terms.pace.live):
        lines.append(t("Here the board cannot keep itself current. `/board` shows the latest."))
    return "\n".join(f"-# {line}" for line in lines)


def ending(shown: Shown) -> str | None:
    """Who took part, whose turns were played most, and the chat's record."""
    t, stored = shown.t, shown.stored
    if not stored.teams:
        return None
    everyone = [member for seat in stored.seats.values() for member in seat.members]
    names, lines = _names(everyone), _members(t, stored, 25)
    if authors := _most_played(everyone):
        best = ", ".join(f"{words.listed(t, names, m.user.id)} ({m.played})" for m in authors)
        lines.append("⭐ " + t("Most turns played: {people}", people=best))
    if stored.level and stored.status is Status.FINISHED:
        level, record = t(words.LEVELS[stored.level]), words.record(t, *stored.teams.record)
        lines.append(t("This chat against {level}: {record}", level=level, record=record))
    return "\n".join(lines)


def next_level(shown: Shown) -> Item | None:
    t, stored = shown.t, shown.stored
    if not (stored.teams and stored.status is Status.FINISHED and shown.computer_works):
        return None
    won = stored.result and stored.result.winner is not stored.computer
    if not (stored.level and won and stored.level + 1 in LEVELS):
        return None
    label = t("Next: {level}", level=t(words.LEVELS[stored.level + 1]))
    return button(label, "next-level", stored.id, style=ButtonStyle.success)


def _members(t: Language, stored: StoredMatch, most: int) -> list[str]:
    return [
        f"{words.BADGES[side]} {people(t, _names(members), [m.user.id for m in members], most)}"
        for side, seat in stored.seats.items()
        if (members := seat.members)
    ]


def _names(members: Sequence[Member]) -> Names:
    return {member.user.id: member.name for member in members if member.name}


def _most_played(members: Sequence[Member]) -> list[Member]:
    return sorted((m for m in members if m.played), key=lambda m: -m.played)[:3]
