"""The lobby: who is waiting, teams forming, matches, open tournaments and today's puzzle."""

from collections.abc import Sequence
from enum import Enum, auto

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Item, Page, beside, button, card, link, moment, row, text
from bot.features.lobby.listing import Lobby
from bot.features.puzzles import of_the_day
from bot.features.teams.views import MODES
from bot.features.tournaments.views import FORMATS
from bot.i18n import Language
from rules import Side
from rules.puzzle import GRADES
from storage.challenges import Challenge, Scope
from storage.lineups import Lineup
from storage.stored_match import StoredMatch
from storage.stored_tournament import Tournament
from storage.values import Place

# Discord allows 40 components, and an entry with a button takes three. Teams that are forming
# and running team matches share these buttons.
_TEAM_BUTTONS = 2
_NAME_LIMIT = 24


class Keeping(Enum):
    """Whether the message keeps itself up to date."""

    ON = auto()
    OFF = auto()
    IMPOSSIBLE = auto()


def page(t: Language, lobby: Lobby, keeping: Keeping) -> Page:
    nobody = t("Nobody is waiting for a match. Look for one, and the next to come plays you.")
    if keeping is Keeping.ON:
        note = t("This lobby keeps itself up to date.")
        controls = [button(t("Stop updating"), "lobby-stop")]
    else:
        note = t("Updated {when}", when=moment(lobby.read_at))
        controls = [button(t("Refresh"), "lobby-refresh")]
    if keeping is Keeping.OFF:
        controls.append(button(t("Keep up to date"), "lobby-keep", emoji="📌"))
    return card(
        text("### ⚽ " + t("Lobby"), None if lobby.waiting.listed else nobody),
        *_waiting(t, lobby),
        *_lineups(t, lobby),
        *_matches(t, lobby),
        *_tournaments(t, lobby),
        _puzzle(t, lobby.day),
        row(
            button(t("Look for a match"), "find", Scope.HERE.value, style=ButtonStyle.primary),
            *controls,
        ),
        text(f"-# {note}"),
        colour=words.GREEN,
    )


def moved(t: Language, to: Place) -> Page:
    return card(text(t("The lobby has moved: {link}", link=to.link)))


def choice_of_side(t: Language, stored: StoredMatch) -> Page:
    """The buttons are those of the board."""
    labels = {Side.FIRST: t("Join Blue"), Side.SECOND: t("Join Orange")}
    sizes = (f"{words.badged(t, stored, s)} · 👥 {len(stored.seats[s].members)}" for s in Side)
    return card(
        text(*sizes),
        row(*(button(labels[s], "team-join", stored.id, s, emoji=words.BADGES[s]) for s in Side)),
        colour=words.GREEN,
    )


def _waiting(t: Language, lobby: Lobby) -> list[Item]:
    def entry(challenge: Challenge) -> tuple[str, Item]:
        name = words.listed(t, lobby.names, challenge.challenger_id, _NAME_LIMIT)
        stakes = t("rated") if challenge.rated else t("unrated")
        if challenge.played_on_from:
            stakes += " · " + t("played on from a position")
        accept = button(t("Accept"), "lobby-accept", challenge.id, style=ButtonStyle.success)
        terms = words.terms(t, challenge.terms, pace=not challenge.any_pace)
        return f"{name}\n-# {terms} · {stakes}", accept

    entries = list(map(entry, lobby.waiting.listed))
    return _section(t, "⏳ " + t("Waiting for a match"), entries, [], lobby.waiting.more)


def _lineups(t: Language, lobby: Lobby) -> list[Item]:
    def entry(lineup: Lineup) -> tuple[str, Item]:
        name = words.listed(t, lineup.names, lineup.organiser_id, _NAME_LIMIT)
        sizes = " ".join(f"{words.BADGES[side]} {len(lineup.team(side))}" for side in Side)
        how = f"{t(MODES[lineup.mode])} · {t(words.PACES[lineup.terms.pace])}"
        return f"{name} · {sizes}\n-# {how}", link(t("Join in"), lineup.place.link)

    entries = list(map(entry, lobby.lineups.listed))
    return _section(t, "👥 " + t("Teams forming"), entries, [], lobby.lineups.more)


def _matches(t: Language, lobby: Lobby) -> list[Item]:
    entries: list[tuple[str, Item]] = []
    lines = []
    for stored in lobby.matches.listed:
        board = stored.board_in(lobby.chat_id)
        assert board
        first, second = (_player(t, lobby, stored, side) for side in Side)
        versus = t("{first} vs {second}", first=first, second=second)
        line = f"{versus} · [{t('Watch')}]({board.place.link})"
        if not stored.teams or len(entries) + len(lobby.lineups.listed) >= _TEAM_BUTTONS:
            lines.append(line)
            continue
        how = f"-# {t(MODES[stored.teams.mode])}"
        if stored.computer:  # Anyone takes part just by playing on its board.
            entries.append((f"{versus}\n{how}", link(t("Join in"), board.place.link)))
        else:
            join = button(t("Join in"), "lobby-team", stored.id, style=ButtonStyle.success)
            entries.append((f"{line}\n{how}", join))
    return _section(t, "🥅 " + t("Playing now"), entries, lines, lobby.matches.more)


def _player(t: Language, lobby: Lobby, stored: StoredMatch, side: Side) -> str:
    seat = stored.seats[side]
    if seat.user and not seat.nickname:
        return words.listed(t, lobby.names, seat.user.id, _NAME_LIMIT)
    return words.player(t, stored, side)


def _tournaments(t: Language, lobby: Lobby) -> list[Item]:
    def entry(tournament: Tournament) -> tuple[str, Item]:
        name = words.tournament_name(t, tournament.id, tournament.name)
        entered = len(tournament.entrants)
        count = t(
            "Players: {count} of up to {most}", count=entered, most=tournament.format.players[-1]
        )
        join = button(
            t("Join"),
            "lobby-enter",
            tournament.id,
            style=ButtonStyle.success,
            disabled=entered >= tournament.format.players[-1],
        )
        details = f"{t(FORMATS[tournament.format])} · {t(words.PACES[tournament.terms.pace])}"
        return f"{name} · [{t('Details')}]({tournament.place.link})\n-# {details} · {count}", join

    entries = list(map(entry, lobby.tournaments.listed))
    return _section(t, "🏆 " + t("Open tournaments"), entries, [], lobby.tournaments.more)


def _section(
    t: Language, title: str, entries: Sequence[tuple[str, Item]], lines: Sequence[str], more: int
) -> list[Item]:
    """`entries` have a button beside them, and `lines` do not."""
    if not (entries or lines):
        return []
    rest = [*lines, "-# " + t("and {count} more", count=more)] if more else lines
    if not entries:
        return [text(f"**{title}**", *rest)]
    # The title shares the first entry's component.
    items = [
        beside(text(None if number else f"**{title}**", said), control)
        for number, (said, control) in enumerate(entries)
    ]
    return [*items, text(*rest)] if rest else items


def _puzzle(t: Language, day: int) -> Item:
    grade = of_the_day(day).grade
    title = t("Today's puzzle")
    stars = "★" * grade + "☆" * (GRADES[-1] - grade)
    return beside(text(f"**🧩 {title}** {stars}"), button(t("Solve it"), "puzzle-day", day))
