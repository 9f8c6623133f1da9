"""A game as a picture of the pitch."""

from collections.abc import Iterator, Sequence
from functools import partial

from PIL import Image

from rendering import sprites
from rendering.ground import Surround, ground, square_size
from rendering.looks import Look
from rendering.proposals import Proposals, proposal_marks
from rendering.sprites import Art, Paint
from rendering.tiles import Mosaic, Placed
from rules import Direction, Game, Position, Side, Termination, Turn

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
      letters (A to Z, or such as A2) to such turns. The colour follows from the letter.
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
    art = partial(sprites.sprite, look, square)
    position = game.position.play(trial)
    outcome = position.outcome
    ended = over or outcome is not None
    surround = Surround(planning or bool(trial), ended, outcome.winner if outcome else None)

    placed = [*_kept(art, game.start)]
    if game.turns and not (suggestion or trial or proposals):
        placed += _steps(art, sprites.line, game.turns[:-1])
        placed += _steps(art, sprites.latest, game.turns[-1:])
        placed.append((art(sprites.origin, game.turns[-1].side), game.turns[-1].start))
    else:
        placed += _steps(art, sprites.line, game.turns)
    if trial:
        placed += _steps(art, sprites.trial, Game(game.position).play(trial).turns)
        placed.append((art(sprites.real_ball), game.position.ball))
    if suggestion or reply:
        placed += _hint(art, Game(position).play(suggestion or reply))
    if proposals:
        placed += proposal_marks(art, position, proposals)
    if surround.planning:
        placed.append((art(sprites.pencil), (0, -1)))
    placed += _state(art, position, over)
    return Mosaic(look, square, ground(pitch, look, surround), placed)


def _kept(art: Art, start: Position) -> Iterator[Placed]:
    for point, end in start.lines:
        step = Direction(_OFFSETS.index((end.x - point.x, end.y - point.y)))
        yield art(sprites.line, None, step), point


def _steps(art: Art, paint: Paint, turns: Sequence[Turn]) -> Iterator[Placed]:
    for turn in turns:
        side, (x, y) = turn.side, turn.start
        for step in turn.steps:
            yield art(paint, side, step), (x, y)
            dx, dy = _OFFSETS[step]
            x, y = x + dx, y + dy


def _hint(art: Art, hinted: Game) -> Iterator[Placed]:
    for turn in hinted.turns:
        for point, step in zip(turn.points, turn.steps, strict=False):
            yield art(sprites.hint, step), point
    yield art(sprites.hint_end), hinted.position.ball


def _state(art: Art, position: Position, over: bool) -> Iterator[Placed]:
    """The ball, and outside the field who has won or which way the mover shoots."""
    pitch, mover = position.pitch, position.to_move
    if outcome := position.outcome:
        trapped = outcome.termination is Termination.TRAPPED
        yield art(sprites.trapped if trapped else sprites.scored), position.ball
        yield art(sprites.cup, outcome.winner), (pitch.width, -1)
        return
    yield art(sprites.ball, None if over else mover), position.ball
    if not over:
        beside, y = pitch.goal // 2 + 1, -1 if mover is Side.FIRST else pitch.length + 1
        for x in (pitch.centre.x - beside, pitch.centre.x + beside):
            if x or y > 0:  # The top left corner is for a plan's pencil or a comparison's verdict.
                yield art(sprites.aim, mover), (x, y)
