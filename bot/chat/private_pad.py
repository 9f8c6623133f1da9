"""The frame of every private pad: a plan, a puzzle, a lesson, Try again, Explore."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat import words
from bot.chat.description import alt_text, describe
from bot.chat.pad import legend, pad
from bot.chat.page import Item, Page, Upload, button, card, picture, row, shorten, text
from bot.chat.turn_menu import paths
from bot.i18n import N_, Language
from rendering.worker import PitchPicture
from rules import Game, Position

# A message holds 4,000 characters.
_DESCRIPTION_ROOM = 3000


class PadActions(NamedTuple):
    """The names of one pad's actions. `Feature.pad` handles all but `undo`."""

    step: str
    undo: str
    pick: str
    type: str
    typed: str


def frame(
    t: Language,
    above: Sequence[Item | None],
    pitch: PitchPicture,
    below: Sequence[Item | None],
    *,
    colour: int,
    text_only: bool,
    lines_in_words: Sequence[str] = (),
) -> Page:
    """`lines_in_words` is for a listener who did not play their way into the position."""
    game = pitch.game.play(pitch.trial)
    if text_only:
        described = "\n".join([*describe(t, game, pitch.over), *lines_in_words])
        return card(*above, text(shorten(described, _DESCRIPTION_ROOM)), *below, colour=colour)
    upload = Upload("pitch.png", pitch, alt_text(t, game, pitch.over))
    return card(*above, picture(upload), *below, colour=colour, uploads=[upload])


def whose_move(t: Language, game: Game, *, happened: bool = False) -> str:
    """For a pad that moves both sides. `happened` is for a game that was really played."""
    side = game.outcome.winner if game.outcome else game.position.to_move
    name = t(words.SIDES[side])
    if game.outcome:
        ending = t(words.ENDINGS[game.outcome.termination])
        said = N_("{side} won: {ending}.") if happened else N_("{side} would win: {ending}")
        state = t(said, side=name, ending=ending)
    elif game.mid_turn:
        state = t("{side}: bounce, go again", side=name)
    else:
        state = t("{side} to move", side=name)
    return f"{words.BADGES[side]} **{state}**"


def controls(
    t: Language,
    actions: PadActions,
    arguments: Sequence[int | str],
    position: Position,
    *,
    status: Sequence[str],
    can_undo: bool,
    buttons: Sequence[Item | None],
    more_buttons: Sequence[Item | None] = (),
    arrows_only: bool = False,
) -> list[Item | None]:
    """The pad, the turn menu and a typed path, as on a board, and then the pad's own buttons."""
    over = bool(position.outcome)
    typing = button(t("Type a path"), actions.type, *arguments, disabled=over)
    return [
        text(*status),
        *pad(position, actions.step, actions.undo, *arguments, can_undo=can_undo),
        None if arrows_only else paths(t, position, actions.pick, *arguments),
        row(None if arrows_only else typing, *buttons),
        row(*more_buttons),
        None if over else text(f"-# {legend(t, position)}"),
    ]
