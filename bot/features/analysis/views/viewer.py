"""The private viewer that steps through a game, with the review's comments if it has one."""

from collections.abc import Sequence

from bot.chat import words
from bot.chat.board.view import pitch_upload
from bot.chat.description import describe
from bot.chat.inputs import Option, menu
from bot.chat.page import Item, Page, button, card, picture, row, shorten, text
from bot.features.analysis.replays import Replay
from bot.features.analysis.reviews import Review
from bot.features.analysis.views import coach
from bot.features.analysis.views.replay import heading, player, result
from bot.features.analysis.views.try_again import try_again_button
from bot.i18n import Language

_MENU_LIMIT = 25


def viewer(
    t: Language,
    replay: Replay,
    number: int,
    turn: int,
    review: Review | None,
    *,
    text_only: bool,
    can_review: bool,
    notes: Sequence[str] = (),
    more: Sequence[Item] = (),
) -> Page:
    """Game `number` after that many turns."""
    game, here = replay.game(number), (*replay.key, number)
    shown, last = game.after_turn(turn), len(game.turns)
    upload = pitch_upload(t, shown, replay.look)
    lines = [_caption(t, replay, number, turn)]
    stops = review.stops if review else []
    if review and turn:
        if turn == review.turning_point:
            lines.append("🎯 **" + t("Turning point") + "**")
        lines += coach.turn_lines(t, review, turn, text_only)
        if turn in stops and not text_only:
            upload = coach.comparison(t, review, turn, replay.look)
            lines.append(coach.legend(t, review, turn))
    if turn == last and number == len(replay.games):
        lines.append(result(t, replay))

    def go(
        key: str, target: int | None, label: str | None = None, emoji: str | None = None
    ) -> Item:
        # Two buttons may lead to one turn, so `key` keeps their ids apart.
        idle = target is None or target == turn
        return button(label, "turn", *here, target or 0, key, emoji=emoji, disabled=idle)

    earlier = max((stop for stop in stops if stop < turn), default=None)
    later = min((stop for stop in stops if stop > turn), default=None)
    return card(
        text(*heading(t, replay, number), *notes),
        text(*describe(t, shown)) if text_only else picture(upload),
        # Above the words, whose height varies, so that the arrows stay under the thumb.
        row(
            go("first", 0, emoji="⏮️"),
            go("back", max(turn - 1, 0), emoji="◀️"),
            go("on", min(turn + 1, last), emoji="▶️"),
            go("last", last, emoji="⏭️"),
        ),
        row(
            go("earlier", earlier, t("Previous mistake")),
            go("later", later, t("Next mistake")),
            try_again_button(t, replay, number, turn) if turn in review.marks else None,
        )
        if review and stops
        else None,
        text(*lines),
        _jump_menu(t, here, last),
        row(
            *(
                button(t("Game {number}", number=other), "turn", *replay.key, other, 1, "game")
                for other in range(1, len(replay.games) + 1)
                if other != number
            ),
            button(t("Animation"), "animation", *replay.key),
            button(t("Review"), "review-game", *here) if can_review or review else None,
            *more,
        ),
        uploads=[] if text_only else [upload],
    )


def _caption(t: Language, replay: Replay, number: int, turn: int) -> str:
    turns = replay.game(number).turns
    if not turn:
        return "**" + t("Kick-off") + "**"
    played = turns[turn - 1]
    count = t("Turn {turn} of {turns}", turn=turn, turns=len(turns))
    return (
        f"**{count}** · {player(t, replay, played.side)} {shorten(words.arrows(played.steps), 201)}"
    )


def _jump_menu(t: Language, here: tuple[str, int, int], last: int) -> Item | None:
    stride = -(-last // _MENU_LIMIT)
    options = [Option(n, t("Turn {turn}", turn=n)) for n in range(stride, last + 1, stride)]
    return menu(t("Jump to a turn"), "jump", *here, options=options)
