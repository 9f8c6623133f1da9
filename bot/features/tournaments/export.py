"""A tournament's table and results as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bot.core.app import Actor, App
from bot.core.refusal import outdated
from bot.features.tournaments import actions, guards
from rules.tournament import Format
from storage.stored_tournament import Tournament

# A spreadsheet would take these for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)


async def to_export(app: App, actor: Actor, tournament_id: int, moderator: bool) -> Tournament:
    tournament = await actions.find(app, actor, tournament_id)
    guards.require_official(tournament, actor, moderator)
    if not tournament.started:
        raise outdated()
    return tournament


def table_csv(tournament: Tournament) -> bytes:
    draw, names = tournament.draw, _names(tournament)
    swiss, buchholz, places = draw.format is Format.SWISS, draw.buchholz(), draw.places()
    tie_breaks = ["buchholz" if swiss else "wins_among_tied", "wins_of_the_beaten"]
    rows = []
    for row in draw.table():
        who = places.get(row.seed), names[row.seed], row.seed
        ties = buchholz[row.seed] if swiss else row.wins_among_tied, row.wins_of_the_beaten
        rows.append([*who, row.wins, row.losses, *ties, int(row.seed in draw.out)])
    return _csv(["place", "player", "seed", "wins", "losses", *tie_breaks, "withdrawn"], rows)


def results_csv(tournament: Tournament) -> bytes:
    names, rows = _names(tournament), []
    for stored in tournament.fixtures:
        fixture = stored.fixture
        people = [names.get(seed or 0) for seed in (fixture.first, fixture.second, fixture.winner)]
        result = fixture.decision or ("playing" if stored.match_id else "open")
        rows.append([fixture.round, *people, result, stored.match_id])
    return _csv(["round", "first", "second", "winner", "result", "match"], rows)


def _names(tournament: Tournament) -> dict[int, str]:
    """By seed. Someone who has been forgotten has only that."""
    return {
        each.seed: as_text(tournament.names.get(each.user_id or 0) or f"seed {each.seed}")
        for each in tournament.entrants
        if each.seed
    }


def as_text(name: str) -> str:
    """An apostrophe keeps a cell text. In much of Europe, a semicolon begins another cell."""
    parts = "".join(c if c.isprintable() else " " for c in name).split(";")
    return ";".join("'" + part if _NOT_TEXT.match(part) else part for part in parts)


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows([header, *rows])
    return written.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
