"""Keeps the engine's opinion away from running matches between people.

Games are compared by their lines, so the order of the steps does not matter. Each turn ends on a
new point inside the outline, so turns are counted without replaying a game by the rules.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from rules import Direction, Game, Match, Pitch, Point, Position, Series, format_path
from storage import match_lists
from storage.match_lists import Running

# A game's lines, a bit for each, at the kick-off and after each turn.
Trail = list[int]

# Many games share their first turns, and among all of a bot's matches, many more of them.
_COMMON_NEARBY, _COMMON_ANYWHERE = 6, 12
# A copy may take this many turns more to draw the same lines, or may differ in one line in so
# many: a change far behind the ball would hardly alter the engine's advice.
_DETOUR, _ONE_IN = 2, 6
_DIGITS = {str(step.value): step for step in Direction}


async def require_not_running(
    app: App, actor: Actor, game: Game, *, imported: bool = False, explored: bool = False
) -> None:
    """Refuses a game that leads to where a running match stands, however it is mirrored.

    One that was `imported` or `explored` can be anything, so it is refused sooner.
    """
    # One at a time, so that a crowd's checks leave gaps for clicks and the computer's turns.
    async with app.lock("fair play"):
        running = await match_lists.between_people(app.db, game.pitch, actor.user_id, actor.chat_id)
    ours = _in_every_mirror(game)
    for live in running:
        if _follows(ours, _kept_trail(app, live, game.pitch), live, imported, explored):
            raise Refusal("That game follows a match that people are still playing. Try later.")


async def require_no_copy(app: App, actor: Actor, game: Game, steps: Sequence[Direction]) -> None:
    """Refuses a turn against the computer whose reply could be copied into the person's own match.

    Only the turn that reaches that very position is refused, so another can always be tried.
    Raises `IllegalStep`.
    """
    if not (running := await match_lists.own_between_people(app.db, game.pitch, actor.user_id)):
        return
    game = game.play_turn(steps)
    if game.mid_turn or game.outcome:
        return
    reached = {trail[-1] for trail in _in_every_mirror(game)}
    for live in running:
        theirs = _kept_trail(app, live, game.pitch)
        if len(theirs) > _COMMON_NEARBY and theirs[-1] in reached:
            raise Refusal(
                "That turn follows a match that you are playing against a person. "
                "Play another, or finish that match first."
            )


def _in_every_mirror(game: Game) -> list[Trail]:
    digits = format_path(game.steps)
    return [_trail(game.start, digits, *mirror) for mirror in product((1, -1), repeat=2)]


def _kept_trail(app: App, live: Running, like: Pitch) -> Trail:
    trails = app.cache("trails", 2000)
    kept: tuple[str, Trail] | None = trails.get(live.id)
    if not kept or kept[0] != live.moves:
        kept = trails[live.id] = live.moves, _trail_of(live, like)
    return kept[1]


def _follows(
    ours: list[Trail], theirs: Trail, live: Running, imported: bool, explored: bool
) -> bool:
    reached, stands_at = len(ours[0]) - 1, len(theirs) - 1
    nearby = live.own or live.here
    common = _COMMON_NEARBY if nearby else _COMMON_ANYWHERE
    if explored and stands_at >= common // 2 and any(each[-1] == theirs[-1] for each in ours):
        return True  # This closes a single position, and not all that follow from it.
    # Too short to be a real game that happens to open in the same way.
    if reached < _COMMON_ANYWHERE and ((imported and nearby) or (explored and live.own)):
        common = max(1, min(common, stands_at))
    turn = max(common, min(stands_at, reached if imported else stands_at) - 1)
    if turn > stands_at:
        return False
    lines, detour = theirs[turn], _DETOUR if turn >= _COMMON_NEARBY else 0
    spare = lines.bit_count() // _ONE_IN if turn > _COMMON_ANYWHERE else 0
    for each in ours:
        missing = (lines & ~each[min(reached, turn + detour)]).bit_count()
        if not missing:
            return True
        about_then = each[turn - detour : turn + detour + 1] if missing <= spare else ()
        if any((lines ^ then).bit_count() <= spare for then in about_then):
            return True
    return False


def _trail_of(live: Running, like: Pitch) -> Trail:
    pitch = Pitch(like.width, like.length, live.goal, bool(live.crossing))
    if live.kick_off:
        start = Position.decode(live.kick_off)
    elif "/" in live.moves and live.series == Series.BEST_OF_3_KEEP_LINES:
        start = Match.from_notation(live.moves, pitch, Series(live.series)).game.start
    else:
        start = Position.kick_off(pitch)
    return _trail(start, live.moves.rpartition("/")[2])


def _trail(start: Position, digits: str, across: int = 1, along: int = 1) -> Trail:
    """In the mirror that multiplies distances from the centre by `across` and `along`.

    An unfinished turn is left out: its player can undo it.
    """
    pitch, kept = start.pitch, len(start.lines)
    centre, stride = pitch.centre, 2 * pitch.width + 1
    trail, lines, touched = [0], 0, {start.ball}
    for number, (one, other) in enumerate([*start.lines, *_lines(start.ball, digits)], 1):
        # A line is known by its middle, and a diagonal by its slope too.
        x, y = one.x + other.x - 2 * centre.x, one.y + other.y - 2 * centre.y
        middle = (y * along + 2 * centre.y + 1) * stride + x * across + 2 * centre.x
        slope = (one.x - other.x) * (one.y - other.y) * across * along
        lines |= 1 << (2 * middle + (slope > 0))
        touched |= {end for end in (one, other) if end in touched or not pitch.on_outline(end)}
        if number >= kept:  # They come all at once, and count as the turns that drew them.
            trail += [lines] * (len(touched) - len(trail))
    return trail


def _lines(ball: Point, digits: str) -> Iterator[tuple[Point, Point]]:
    for digit in digits:
        yield ball, (ball := ball.towards(_DIGITS[digit]))
