"""A match as kurnik would save it: one record for each game."""

import textwrap
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from rules.game import Game
from rules.match import Match, Series
from rules.pitch import Side
from rules.records.headers import RESULTS, start_tags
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
    given = {spell(name): value for name, value in tags.items() if spell(name) not in RULE_NAMES}
    lines = []
    for number, game in enumerate(match.games, 1):
        outcome = game.outcome or match.forfeit
        result = RESULTS[outcome.winner if outcome else None]
        headers = _DEFAULTS | given | {"Result": result} | start_tags(game.start)
        if match.series is not Series.SINGLE:
            headers |= {"Series": match.series.value, "Round": str(number)}
        if outcome and not game.outcome:
            headers["Termination"] = outcome.termination.value
        lines += [write_tag(name, value) for name, value in headers.items()]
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
