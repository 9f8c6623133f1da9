"""A game as a picture of the pitch."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from PIL import Image

from rendering.ground import MARGIN_X, MARGIN_Y, ground, square_size
from rendering.looks import Look
from rendering.sprites import Weight, sprites
from rendering.tiles import Mosaic, Sprite
from rules import Direction, Game, Point, Side, Termination

_OFFSETS = tuple((step.dx, step.dy) for step in Direction)


def pitch_png(
    game: Game,
    look: Look = Look.GREEN,
    *,
    suggestion: Sequence[Direction] = (),
    trial: Sequence[Direction] = (),
    planning: bool = False,
    over: bool = False,
    proposals: Sequence[Sequence[Direction]] = (),
) -> bytes:
    """The game as it stands.

    A `suggestion` is dotted from the ball, and stands out instead of the last turn.
    Raises `IllegalStep` if the suggestion cannot be played.
    """
    return _mosaic(game.play(trial), look, suggestion, arrows=False).png()


def pitch_image(game: Game, look: Look, *, arrows: bool = False) -> Image.Image:
    """The same picture as a palette image, where `arrows` show the way the last turn went."""
    return _mosaic(game, look, (), arrows).image()


def _mosaic(game: Game, look: Look, suggestion: Sequence[Direction], arrows: bool) -> Mosaic:
    pitch, look = game.pitch, Look(look)
    square = square_size(pitch)
    art = sprites(look, square)
    mosaic = Mosaic(look, square // 2, ground(pitch.width, pitch.length, pitch.goal, square, look))

    def put(sprite: Sprite, x: int, y: int) -> None:
        mosaic.add(sprite, 2 * (x + MARGIN_X), 2 * (y + MARGIN_Y))

    # Sorted, so that the same lines always make the same stack, whichever was drawn first.
    touched = set()
    for weight, side, dx, dy, x, y in sorted(_strokes(game, highlight=not suggestion)):
        put(art.line(weight, side, dx, dy), x, y)
        touched.add((x, y))
        touched.add((x + dx, y + dy))
    joint = art.joint()
    for x, y in touched:
        put(joint, x, y)
    if game.turns and not suggestion:
        latest = game.turns[-1]
        put(art.origin(latest.side), *latest.start)
        if arrows:
            for point, step in zip(latest.points, latest.steps, strict=False):
                put(art.arrow(latest.side, step.dx, step.dy), *point)

    ball, outcome = game.position.ball, game.outcome
    if suggestion:
        game.position.play(suggestion)
        path = list(accumulate(suggestion, Point.towards, initial=ball))
        for point, step in zip(path, suggestion, strict=False):
            put(art.hint(step.dx, step.dy), *point)
        put(art.hint_end(), *path[-1])

    if outcome is None:
        put(art.ball(game.position.to_move), *ball)
    else:
        beside_goal = min(pitch.width, (pitch.width + pitch.goal) // 2 + 2)
        goal_row = -1 if outcome.winner is Side.FIRST else pitch.length + 1
        put(art.cup(outcome.winner), beside_goal, goal_row)
        put(art.trapped() if outcome.termination is Termination.TRAPPED else art.scored(), *ball)
    return mosaic


def _strokes(game: Game, *, highlight: bool) -> Iterator[tuple[Weight, Side, int, int, int, int]]:
    """Each line's weight, side, direction and start, always running rightwards or down."""
    for (x, y), (end_x, end_y) in map(sorted, game.start.lines):
        yield Weight.KEPT, Side.FIRST, end_x - x, end_y - y, x, y
    for age, turn in enumerate(reversed(game.turns)):
        weight = Weight.PLAYED
        if highlight and age == 0:
            weight = Weight.LATEST
        elif highlight and age == 1 and game.mid_turn:
            weight = Weight.RECENT
        x, y = turn.start
        for step in turn.steps:
            dx, dy = offset = _OFFSETS[step]
            line = (dx, dy, x, y) if offset > (0, 0) else (-dx, -dy, x + dx, y + dy)
            yield weight, turn.side, *line
            if weight is Weight.LATEST:
                yield Weight.HALO, Side.FIRST, *line
            x, y = x + dx, y + dy
