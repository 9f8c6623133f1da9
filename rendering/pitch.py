"""A game as a picture of the pitch."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from PIL import Image

from rendering.ground import MARGIN_X, MARGIN_Y, Surround, ground, square_size
from rendering.looks import Look
from rendering.proposals import Proposals, lettered, proposal_letters, proposal_lines
from rendering.sprites import Sprites, Weight, sprites
from rendering.tiles import Mosaic, Placed
from rules import Direction, Game, Point, Position, Side, Termination, Turn

_OFFSETS = tuple((step.dx, step.dy) for step in Direction)


def pitch_png(
    game: Game,
    look: Look = Look.GREEN,
    *,
    suggestion: Sequence[Direction] = (),
    trial: Sequence[Direction] = (),
    planning: bool = False,
    over: bool = False,
    proposals: Proposals = (),
) -> bytes:
    """The game as it stands.

    - `trial` is a plan: steps by both sides, which move the ball. `planning` frames the picture
      as a plan even before its first step.
    - `suggestion` is dotted from the ball.
    - `proposals` are up to four turns from the ball, lettered A to D, or a mapping from
      letters (A to Z) to such turns. The colour follows from the letter.
    - `over` says that the match ended off the pitch, so nobody is to move.

    Any of these paths stands out instead of the last turn. Raises `IllegalStep` if one cannot be
    played, and `ValueError` for an empty proposal or too many.
    """
    return _mosaic(game, look, suggestion, trial, planning, over, proposals).png()


def pitch_image(game: Game, look: Look, reply: Sequence[Direction] = ()) -> Image.Image:
    """The same picture as a palette image. `reply` is dotted on from the last turn."""
    return _mosaic(game, look, reply=reply).image()


def _mosaic(
    game: Game,
    look: Look,
    suggestion: Sequence[Direction] = (),
    trial: Sequence[Direction] = (),
    planning: bool = False,
    over: bool = False,
    proposals: Proposals = (),
    reply: Sequence[Direction] = (),
) -> Mosaic:
    pitch, look = game.pitch, Look(look)
    square = square_size(pitch)
    art = sprites(look, square)
    position = game.position.play(trial)
    outcome = position.outcome
    ended = over or outcome is not None
    surround = Surround(planning or bool(trial), ended, outcome.winner if outcome else None)

    placed = [] if ended else _aim(art, position)
    if game.turns and not (suggestion or trial or proposals):
        placed += _lines(art, game.start, game.turns[:-1], bold_last=game.mid_turn)
        placed += _last_turn(art, game.turns[-1])
    else:
        placed += _lines(art, game.start, game.turns, bold_last=False)
    if trial:
        placed += _plan(art, Game(game.position).play(trial))
    if suggestion or reply:
        placed += _suggestion(art, position, suggestion or reply)
    if proposals:
        placed += proposal_lines(art, position, lettered(proposals))
    placed += _ball(art, position, over)
    if proposals:
        placed += proposal_letters(art, position, lettered(proposals))
    if surround.planning:
        placed.append((art.pencil(), (0, -1)))

    mosaic = Mosaic(look, square // 2, ground(pitch, look, surround))
    mosaic.add(placed, (MARGIN_X, MARGIN_Y))
    return mosaic


def _aim(art: Sprites, position: Position) -> list[Placed]:
    """Which way the mover shoots. It keeps to a few rows, since it changes every turn."""
    pitch, mover = position.pitch, position.to_move
    goal_line, forward = (0, -1) if mover is Side.FIRST else (pitch.length, 1)
    x = pitch.width // 2
    return [(art.way(mover), (x, goal_line - forward)), (art.target(forward), (x, goal_line))]


def _lines(art: Sprites, start: Position, turns: Sequence[Turn], bold_last: bool) -> list[Placed]:
    """The kept lines and those of `turns`, with the points that they touch."""
    # Each line's weight, side, direction and start, always running rightwards or down.
    strokes = [
        (Weight.KEPT, Side.FIRST, end_x - x, end_y - y, x, y)
        for (x, y), (end_x, end_y) in map(sorted, start.lines)
    ]
    weight = Weight.RECENT if bold_last else Weight.PLAYED
    for turn in reversed(turns):
        side, (x, y) = turn.side, turn.start
        for step in turn.steps:
            dx, dy = offset = _OFFSETS[step]
            if offset > (0, 0):
                strokes.append((weight, side, dx, dy, x, y))
            else:
                strokes.append((weight, side, -dx, -dy, x + dx, y + dy))
            x, y = x + dx, y + dy
        weight = Weight.PLAYED
    # Sorted, so that the same lines always make the same stack, whichever was drawn first.
    strokes.sort()
    line, joint = art.line, art.joint()
    placed = [(line(weight, side, dx, dy), (x, y)) for weight, side, dx, dy, x, y in strokes]
    touched = {point for _, point in placed}
    touched.update([(x + dx, y + dy) for _, _, dx, dy, x, y in strokes])
    return placed + [(joint, point) for point in touched]


def _last_turn(art: Sprites, turn: Turn) -> Iterator[Placed]:
    """One unbroken line, in which a later step passes over an earlier one."""
    points = turn.points
    for point, before, step in zip(points, (None, *turn.steps), turn.steps, strict=False):
        yield art.stride(turn.side, before, step), point
    yield art.origin(turn.side), turn.start
    for point, step in zip(points, turn.steps, strict=False):
        yield art.arrow(step), point


def _plan(art: Sprites, plan: Game) -> Iterator[Placed]:
    for turn in plan.turns:
        for point, step in zip(turn.points, turn.steps, strict=False):
            yield art.trial(turn.side, step), point
    for point in {point for turn in plan.turns for point in turn.points}:
        yield art.trial_joint(), point
    yield art.real_ball(), plan.start.ball


def _suggestion(art: Sprites, position: Position, steps: Sequence[Direction]) -> Iterator[Placed]:
    end = position.play(steps).ball
    path = accumulate(steps, Point.towards, initial=position.ball)
    for point, step in zip(path, steps, strict=False):
        yield art.hint(step.dx, step.dy), point
    yield art.hint_end(), end


def _ball(art: Sprites, position: Position, over: bool) -> Iterator[Placed]:
    if outcome := position.outcome:
        yield art.cup(outcome.winner), (position.pitch.width, -1)
        trapped = outcome.termination is Termination.TRAPPED
        yield art.trapped() if trapped else art.scored(), position.ball
    else:
        yield art.still_ball() if over else art.ball(position.to_move), position.ball
