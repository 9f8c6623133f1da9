"""A game as read from a record, and the match that several of them make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.game import Game
from rules.match import Match, Series
from rules.pitch import Side
from rules.position import Outcome, Termination
from rules.records.errors import BrokenRecord, Flaw


@dataclass(frozen=True, slots=True)
class Record:
    """One game. A game that stopped early may have a `winner` and no known `termination`."""

    game: Game
    winner: Side | None
    termination: Termination | None
    tags: Mapping[str, str] = field(hash=False)
    series: Series = Series.SINGLE


def to_match(records: Iterable[Record]) -> Match:
    """Rebuild one match from its games, in order. Raises `BrokenRecord` if they are not one.

    A game that was won early for no stated reason counts as resigned. A finished game that was
    cut out of its series is a single game.
    """
    match = None
    for number, record in enumerate(records, 1):
        if match is None:
            match = Match(record.series, (Game(record.game.start),))
        follows = len(match.games) == number and match.game.start == record.game.start
        if match.outcome or not follows or record.series is not match.series:
            raise BrokenRecord(Flaw.SERIES, number)
        match = match._with(record.game)
        if record.winner and not record.game.outcome:
            termination = record.termination or Termination.RESIGNATION
            match = replace(match, forfeit=Outcome(record.winner, termination))
    if match is None:
        raise BrokenRecord(Flaw.NO_GAME)
    if number == 1 and len(match.games) > 1:
        return Match(Series.SINGLE, match.games[:1])
    return match
