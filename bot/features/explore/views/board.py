"""Explore's private board."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.board.hooks import Shown
from bot.chat.description import lines_in_words
from bot.chat.ids import pack_steps
from bot.chat.page import Item, Page, button, row, shorten, text
from bot.chat.private_pad import PadActions
from bot.core import limits
from bot.features.explore.advice import Choice
from bot.features.explore.exploring import OWN_LINE, Key, Spot
from bot.features.explore.origins import Origin
from bot.features.explore.views.words import made_room, worth
from bot.i18n import Language
from rendering import Look
from rendering.worker import PitchPicture
from storage.stored_match import Status

PAD = PadActions("explore-go", "explore-undo", "explore-pick", "explore-type", "explore-path")
COLOUR = 0x1ABC9C
_PATH_ROOM = 201


class Setting(NamedTuple):
    """How this person is shown a position, and what this bot can offer them."""

    look: Look
    text_only: bool
    computer_works: bool
    touch_board: bool


def explore_button(t: Language, origin: str, origin_id: int, number: int, turn: int) -> Item:
    return button(t("Explore"), "explore", Origin(origin), origin_id, number, turn)


def on_a_final_board(shown: Shown) -> Item | None:
    games = [game for game in shown.stored.match.games if game.turns]
    if shown.stored.status is not Status.FINISHED:
        return None
    return explore_button(shown.t, Origin.MATCH, shown.stored.id, len(games), len(games[-1].turns))


def ids(key: Key) -> tuple[int | str, ...]:
    return *key[:-1], pack_steps(key.steps)


def board(t: Language, spot: Spot, setting: Setting, choices: Sequence[Choice] = ()) -> Page:
    """The choices stand close under the picture, so that a phone shows both."""
    game, here = spot.game, ids(spot.key)
    over, mid_turn = bool(game.outcome), game.mid_turn
    ask = button(t("Best turns"), "explore-best", *here, style=ButtonStyle.primary, disabled=over)
    controls = private_pad.controls(
        t,
        PAD,
        here,
        game.position,
        status=[
            private_pad.whose_move(t, game, happened=spot.fork == spot.key.turn),
            f"-# {_whereabouts(t, spot)}",
        ],
        can_undo=bool(game.turns),
        buttons=[_back_to_the_game(t, spot)],
        more_buttons=[
            button(t("Share"), "explore-share", *here, disabled=mid_turn),
            button(
                t("Play from here"),
                "explore-play",
                *spot.key[:-1],
                game.position.to_move,
                disabled=over or mid_turn,
            ),
            button(t("Touch board"), "explore-touch", *spot.key[:-1], emoji="👆")
            if setting.touch_board
            else None,
        ],
    )
    return private_pad.frame(
        t,
        [text("🔭 **" + t("Explore") + "** · " + t("move for both sides"))],
        PitchPicture(game, setting.look, proposals=[choice.turn for choice in choices]),
        [
            _stepping(spot),
            row(ask if setting.computer_works else None, *_choice_buttons(spot, choices)),
            _choices(t, spot, choices, setting.text_only),
            *controls,
            text(f"**{made_room(t)}**") if spot.made_room else None,
        ],
        colour=COLOUR,
        text_only=setting.text_only,
        lines_in_words=in_words(t, spot),
    )


def in_words(t: Language, spot: Spot) -> list[str]:
    """With the lines that a series has kept, since no turn of this game drew them."""
    game, name = spot.game, spot.game.pitch.point_name
    kept = ", ".join(f"{name(one)}–{name(other)}" for one, other in game.start.lines)
    return [
        *([lines_in_words(t, game)] if game.turns else []),
        *([t("Lines from earlier games: {lines}", lines=kept)] if kept else []),
    ]


def _whereabouts(t: Language, spot: Spot) -> str:
    turn, fork = spot.key.turn, spot.fork
    if turn > fork:
        tried = words.turns(spot.game.turns[max(fork, turn - 3) : turn], 30)
        if not spot.own_line:
            return t("Turn {turn}", turn=turn) + f" · {tried}"
        return t("Side line from turn {turn}", turn=fork + 1) + f" · {tried}"
    return (
        t("After turn {turn} of {turns}", turn=turn, turns=len(spot.own_line))
        if turn
        else t("Kick-off")
    )


def _stepping(spot: Spot) -> Item | None:
    turn, last = spot.key.turn, len(spot.line)
    back = turn if spot.key.steps else max(turn - 1, 0)
    targets = {"⏮️": 0, "◀️": back, "▶️": min(turn + 1, last), "⏭️": last}
    return row(
        *(
            _go(spot, spot.at(target), place, emoji=emoji)
            for place, (emoji, target) in enumerate(targets.items())
        )
    )


def _back_to_the_game(t: Language, spot: Spot) -> Item | None:
    fork = spot.at(spot.fork, OWN_LINE)
    return _go(spot, fork, 4, label=t("Back to the game")) if spot.own_line else None


def _go(
    spot: Spot, to: Key, place: int, label: str | None = None, emoji: str | None = None
) -> Item:
    """Two buttons may lead to one turn, so `place` keeps their ids apart."""
    return button(label, "explore-at", *to[:-1], place, emoji=emoji, disabled=to == spot.key)


def _choice_buttons(spot: Spot, choices: Sequence[Choice]) -> list[Item]:
    """A turn that is too long for an id is played as far as it fits."""
    return [
        button(letter, "explore-turn", *spot.key[:-1], pack_steps(steps[: limits.PLAN_STEPS]), at)
        for at, (letter, choice) in enumerate(zip(ascii_uppercase, choices, strict=False))
        for steps in [(*spot.key.steps, *choice.turn)]
    ]


def _choices(t: Language, spot: Spot, choices: Sequence[Choice], text_only: bool) -> Item | None:
    if not choices:
        return None
    lines = []
    for letter, choice in zip(ascii_uppercase, choices, strict=False):
        path = words.spoken(t, choice.turn) if text_only else words.arrows(choice.turn)
        lines.append(f"**{letter}** · **{worth(t, choice)}** · {shorten(path, _PATH_ROOM)}")
    side = t(words.SIDES[spot.game.position.to_move])
    return text(*lines, "-# " + t("For {side}. Press a letter to play that turn.", side=side))
