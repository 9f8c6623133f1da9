"""Keeps the engine's opinion away from running matches between people."""

from itertools import product

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from rules import Game
from storage import match_lists
from storage.stored_match import StoredMatch

Move = tuple[int, int]

# Many games share their first turns, and among all of a bot's matches, many more of them.
_COMMON_NEARBY, _COMMON_ANYWHERE = 6, 12


async def require_not_running(
    app: App, actor: Actor, game: Game, *, imported: bool = False
) -> None:
    """Refuses a game that leads to where a running match stands, or an import of a part of one."""
    # No bounce comes before the third step, so the first two can be looked up as they are.
    openings = [
        "".join(str((turned + sign * step) % 8) for step in game.steps[:2])
        for turned, sign in product((0, 4), (1, -1))
    ]
    for stored in await match_lists.playing_like(app.db, openings):
        if not stored.computer and _follows(game, stored, actor, imported):
            raise Refusal("That game follows a match that people are still playing. Try later.")


def _follows(game: Game, stored: StoredMatch, actor: Actor, imported: bool) -> bool:
    live = stored.match.game
    if live.pitch != game.pitch:
        return False
    ours, theirs = _moves(game), _moves(live)
    shared = _shared_turns(ours, theirs)
    nearby = bool(stored.side_of(actor.user_id) or stored.board_in(actor.chat_id))
    if imported and nearby and len(ours) < _COMMON_ANYWHERE and 0 < shared == len(theirs):
        return True  # Too short to be a real game that happens to open in the same way.
    reaches_it = shared >= len(theirs) - 1 or (imported and shared >= len(ours) - 1)
    return reaches_it and shared >= (_COMMON_NEARBY if nearby else _COMMON_ANYWHERE)


def _moves(game: Game) -> list[Move]:
    """How far each turn took the ball, so that a loop may go either way round.

    The steps of an unfinished turn can be undone, so they do not count.
    """
    turns = (turn.steps for turn in game.turns if turn.complete)
    return [(sum(step.dx for step in turn), sum(step.dy for step in turn)) for turn in turns]


def _shared_turns(ours: list[Move], theirs: list[Move]) -> int:
    """In whichever mirror they are most alike."""
    most = 0
    for across, along in product((1, -1), repeat=2):
        pairs = zip(ours, theirs, strict=False)
        alike = [(dx * across, dy * along) == other for (dx, dy), other in pairs]
        most = max(most, [*alike, False].index(False))
    return most
