"""A match as kurnik would save it: one record for each game."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from rules.game import Game
from rules.match import Match, Series
from rules.pitch import Side
from rules.records.headers import RESULTS, Headers, start_tags
from rules.records.record import Record, to_match
from rules.records.tags import RULE_NAMES, spell, write_tag

_WIDTH = 79
_DEFAULTS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "-",
    "Black": "?",
    "White": "?",
    "Result": "*",
}


def write_match(match: Match, tags: Mapping[str, str] = MappingProxyType({})) -> str:
    """The match's games, each with `tags`. `White` is `Side.FIRST` in every game.

    The result and the rules always come from the match: tags of those names are ignored.
    """
    forfeit = match.forfeit.termination.value if match.forfeit else ""
    return "".join(
        _write_game(match, number, tags, "" if game.outcome else forfeit)
        for number, game in enumerate(match.games, 1)
    )


def write_records(records: Sequence[Record]) -> str:
    """One match's games, each with its own tags. Raises `BrokenRecord` if they are not one match.

    A game has a `Termination` only if its record had one.
    """
    match = to_match(records)
    return "".join(
        _write_game(match, number, record.tags, _stated_termination(record))
        for number, record in enumerate(records, 1)
    )


def _stated_termination(record: Record) -> str:
    stated = record.tags.get("Termination", "")
    # Another program's word, such as `abandoned`, stays as it was.
    known = Headers(record.tags, 1).termination()
    return record.termination.value if known and record.termination else stated


def _write_game(match: Match, number: int, tags: Mapping[str, str], termination: str) -> str:
    game = match.games[number - 1]
    given = {spell(name): value for name, value in tags.items() if spell(name) not in RULE_NAMES}
    outcome = game.outcome or match.forfeit
    result = RESULTS[outcome.winner if outcome else None]
    headers = _DEFAULTS | given | {"Result": result} | start_tags(game.start)
    if match.series is not Series.SINGLE:
        headers |= {"Series": match.series.value, "Round": str(number)}
    if termination:
        headers["Termination"] = termination
    lines = [write_tag(name, value) for name, value in headers.items()]
    moves = " ".join([*_numbered_turns(game), result])
    lines += ["", *textwrap.wrap(moves, _WIDTH, break_long_words=False), ""]
    return "".join(f"{line}\r\n" for line in lines)


def _numbered_turns(game: Game) -> Iterator[str]:
    # As in chess, a number belongs to White's turn, and `1...` opens a game that Black starts.
    black_starts = game.start.to_move is Side.SECOND
    if black_starts and game.turns:
        yield "1..."
    for index, turn in enumerate(game.notation.split(), black_starts):
        if index % 2 == 0:
            yield f"{index // 2 + 1}."
        yield turn
