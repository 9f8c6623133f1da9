"""Reads the games in a file or a pasted text, one at a time."""

from collections.abc import Iterator

from rules.game import Game
from rules.pitch import Side
from rules.position import Termination
from rules.records.drafts import Draft, split_games
from rules.records.errors import MAX_RECORD_BYTES, BrokenRecord, Flaw
from rules.records.headers import Headers
from rules.records.moves import Moves
from rules.records.record import Record
from rules.text import decode_text, unify_line_ends

_FORFEITS = (Termination.RESIGNATION, Termination.TIMEOUT)


def read_records(source: str | bytes) -> Iterator[Record]:
    """Each game in turn. Raises `BrokenRecord` on reaching a broken one, or if there is none."""
    return map(_raise_if_broken, scan_records(source))


def scan_records(source: str | bytes) -> Iterator[Record | BrokenRecord]:
    """As `read_records`, but a broken game is yielded in its place and the others follow.

    Only a source over `MAX_RECORD_BYTES` raises, and does so at the call.
    """
    try:
        return _scan(to_text(source))
    except BrokenRecord as broken:
        if broken.flaw is Flaw.TOO_LARGE:
            raise
        return iter([broken])


def to_text(source: str | bytes) -> str:
    """The source with a line feed for every line end. Raises `BrokenRecord`."""
    if len(source) > MAX_RECORD_BYTES or (
        isinstance(source, str) and len(source.encode(errors="replace")) > MAX_RECORD_BYTES
    ):
        raise BrokenRecord(Flaw.TOO_LARGE)
    try:
        return unify_line_ends(source) if isinstance(source, str) else decode_text(source)
    except UnicodeError:
        raise BrokenRecord(Flaw.NOT_TEXT) from None


def _raise_if_broken(item: Record | BrokenRecord) -> Record:
    if isinstance(item, BrokenRecord):
        raise item
    return item


def _scan(text: str) -> Iterator[Record | BrokenRecord]:
    number = 0
    for number, draft in enumerate(split_games(text), 1):
        yield read_game(draft, number)
    if not number:
        yield BrokenRecord(Flaw.NO_GAME)


def read_game(draft: Draft, number: int) -> Record | BrokenRecord:
    try:
        return _replay(draft, number)
    except BrokenRecord as broken:
        return broken.with_traceback(None)


def _replay(draft: Draft, number: int) -> Record:
    if draft.bad_header:
        raise BrokenRecord(Flaw.HEADER, number, token=draft.bad_header)
    headers, moves = Headers(draft.tags, number), Moves(draft.lines, number)
    game = moves.play(headers.start(moves.kick_off))
    winner = game.outcome.winner if game.outcome else None
    for result in (draft.tags.get("Result", ""), draft.result):
        stated = headers.winner(result)
        if winner and stated and stated is not winner:
            raise BrokenRecord(Flaw.RESULT, number, len(game.turns) or None, result)
        winner = winner or stated
    tags = draft.descriptions | draft.tags
    return Record(game, winner, _termination(game, winner, headers), tags, headers.series())


def _termination(game: Game, winner: Side | None, headers: Headers) -> Termination | None:
    stated = headers.termination()
    if game.outcome:
        # People call an own goal a goal, but nobody resigns a game that is over.
        if stated in _FORFEITS:
            raise headers.broken("Termination")
        return game.outcome.termination
    if stated and (stated not in _FORFEITS or not winner):
        raise headers.broken("Termination")
    return stated
