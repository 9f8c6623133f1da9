"""A position in words, for alt text and the text-only board."""

from collections.abc import Mapping
from functools import lru_cache

from bot.chat import words
from bot.i18n import Language
from rules import Direction, Effect, Game, Pitch, Point, Position


@lru_cache(maxsize=1)
def step_effects(position: Position) -> Mapping[Direction, Effect]:
    """Of each legal step. One board asks three times: for its pad, legend and alt text."""
    return {step: position.effect(step) for step in position.legal_steps}


def describe(t: Language, game: Game, over: bool = False) -> list[str]:
    """Sentences for the ball's place, the legal steps and the last turn.

    `over` is for a game that was given up, where no step is legal any more.
    """
    position = game.position
    sentences = [_ball(t, position.pitch, position.ball)]
    if outcome := game.outcome:
        winner, ending = t(words.SIDES[outcome.winner]), t(words.ENDINGS[outcome.termination])
        sentences.append(t("{side} won: {ending}.", side=winner, ending=ending))
    elif not over:
        sentences.append(_legal_steps(t, position))
    # Last, because a very long turn is what the alt text's limit should cut.
    for turn in game.turns[-2:] if game.mid_turn else game.turns[-1:]:
        side, steps = t(words.SIDES[turn.side]), words.spoken(t, turn.steps)
        if turn.complete:
            values = {"side": side, "start": game.pitch.point_name(turn.start), "steps": steps}
            sentences.append(t("Last turn, by {side} from {start}: {steps}.", **values))
        else:
            sentences.append(t("This turn so far: {steps}.", steps=steps))
    return sentences


def lines_in_words(t: Language, game: Game) -> str:
    """For a position that the listener did not play their way into."""
    side = t(words.SIDES[game.start.to_move])
    return t(
        "The turns so far, as digits clockwise from 0 (up), with {side} first: {turns}",
        side=side,
        turns=game.notation,
    )


def alt_text(t: Language, game: Game, over: bool = False) -> str:
    pitch = t("Paper soccer, {size} pitch.", size=game.pitch.size)
    return " ".join([pitch, *describe(t, game, over)])


@lru_cache(maxsize=512)
def _ball(t: Language, pitch: Pitch, ball: Point) -> str:
    x, y = ball
    if y < 0:
        return t("The ball is in the top goal.")
    if y > pitch.length:
        return t("The ball is in the bottom goal.")
    offset = x - pitch.centre.x
    if offset < 0:
        across = t.plural("{n} square left of centre", "{n} squares left of centre", -offset)
    elif offset > 0:
        across = t.plural("{n} square right of centre", "{n} squares right of centre", offset)
    else:
        across = t("midway between the sides")
    return t(
        "The ball is on {point}: {across}, "
        "{top} from the top goal line and {bottom} from the bottom one.",
        point=pitch.point_name(ball),
        across=across,
        top=y,
        bottom=pitch.length - y,
    )


def _legal_steps(t: Language, position: Position) -> str:
    effects = step_effects(position)
    groups = [
        _steps_that(t, effect, tuple(steps))
        for effect in Effect
        if (steps := [step for step in effects if effects[step] is effect])
    ]
    side = t(words.SIDES[position.to_move])
    return t("{side} can step: {steps}.", side=side, steps="; ".join(groups))


@lru_cache(maxsize=512)
def _steps_that(t: Language, effect: Effect, steps: tuple[Direction, ...]) -> str:
    return f"{words.spoken(t, steps)} ({t(words.EFFECTS[effect])})"
