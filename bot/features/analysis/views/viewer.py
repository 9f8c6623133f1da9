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
from bot.features.analysis.views.try_again import lesson_buttons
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

    # The computer's mistakes are in the menu.
    computer = replay.stored and replay.stored.computer
    route = [stop for stop in stops if game.turns[stop - 1].side is not computer] or stops
    earlier = max((stop for stop in route if stop < turn), default=None)
    later = min((stop for stop in route if stop > turn), default=None)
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
        )
        if review and stops
        else None,
        text(*lines),
        row(*lesson_buttons(t, replay, number, review, turn)) if review and turn in stops else None,
        _jump_menu(t, replay, number, review),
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
    who = player(t, replay, played.side) if turn > replay.given_turns else words.BADGES[played.side]
    return f"**{count}** · {who} {shorten(words.arrows(played.steps), 201)}"


def _jump_menu(t: Language, replay: Replay, number: int, review: Review | None) -> Item | None:
    """Where not every turn fits: the review's stops, and an even spread of the person's own."""
    turns = dict(enumerate(replay.game(number).turns, 1))
    listed = list(turns)
    if len(listed) > _MENU_LIMIT:
        stops = _spread(review.stops if review else [], _MENU_LIMIT // 2)
        rest = [n for n in turns if n not in stops and replay.own_side in (None, turns[n].side)]
        listed = sorted(stops + _spread(rest, _MENU_LIMIT - len(stops), not replay.own_side))
    options = [
        Option(
            turn,
            f"{words.BADGES[turns[turn].side]} {t('Turn {turn}', turn=turn)}",
            coach.mark(t, review, turn) if review else None,
        )
        for turn in listed
    ]
    return menu(t("Jump to a turn"), "jump", *replay.key, number, options=options)


def _spread(turns: list[int], most: int, both_sides: bool = False) -> list[int]:
    """For both sides the stride is odd, since an even one would meet only one side's turns."""
    stride = max(-(-len(turns) // most), 1)
    return turns[:: stride | both_sides]
