"""A game's review: its progress, and its summary."""

from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, Page, Upload, beside, button, card, picture, row, shorten, text
from bot.features.analysis.replays import Replay
from bot.features.analysis.reviews import Review
from bot.features.analysis.views import coach
from bot.features.analysis.views.replay import heading, player
from bot.features.analysis.views.try_again import try_again_button
from bot.i18n import Language
from rendering import chances_chart_png
from rules import Side
from storage.stored_match import Status

_BAR = 10


def review_button(shown: Shown) -> Item | None:
    offered = shown.stored.status is Status.FINISHED and shown.computer_works
    return button(shown.t("Review"), "review", shown.stored.id) if offered else None


def progress(t: Language, replay: Replay, number: int, done: int) -> Page:
    """It has a way on, since a bot that is killed leaves it as it stands."""
    turns = len(replay.game(number).turns)
    filled = _BAR * done // turns
    line = t("Reviewing: {done} of {turns} turns", done=done, turns=turns)
    return card(
        text(f"🔎 {line}", "🟩" * filled + "⬛" * (_BAR - filled)),
        beside(
            text("-# " + t("If this stops moving, I was restarted. Ask again.")),
            button(t("Review"), "review-game", *replay.key, number),
        ),
    )


def interrupted(t: Language, replay: Replay, number: int) -> Page:
    again = button(t("Review"), "review-game", *replay.key, number, style=ButtonStyle.primary)
    return card(text(t("I was interrupted before I finished. Ask again.")), row(again))


def summary(
    t: Language,
    replay: Replay,
    number: int,
    review: Review,
    *,
    text_only: bool,
    can_review: bool,
    is_mine: bool,
) -> Page:
    turning_point, marks, here = review.turning_point, review.marks, (*replay.key, number)
    chart = Upload(
        "chances.png",
        partial(chances_chart_png, review.chances, marks, turning_point),
        t(
            "Blue's winning chances, turn by turn: {chances}",
            chances=", ".join(f"{chance:.0%}" for chance in review.chances),
        ),
        slow=True,
    )
    uploads, first_stop = [chart], min(review.stops, default=1)
    decisive = [text(t("No single turn decided this game."))]
    if turning_point:
        who = player(t, replay, review.side(turning_point))
        title = t("**Turning point: turn {turn}**, by {player}", turn=turning_point, player=who)
        decisive = [text(title, *coach.turn_lines(t, review, turning_point, text_only))]
    if turning_point and not text_only:
        uploads.append(coach.comparison(t, review, turning_point, replay.look))
        decisive += [picture(uploads[-1]), text(coach.legend(t, review, turning_point))]
    to_retry = turning_point if turning_point in marks else min(marks, default=None)
    label = t("Go through the mistakes") if review.stops else t("Turn by turn")
    return card(
        text("### 🔎 " + t("Review"), *heading(t, replay, number)),
        picture(chart),
        text(
            "-# " + t("Winning chances by turn: the more of your colour, the better you stood."),
            *(_errors(t, replay, review, side) for side in Side),
        ),
        *decisive,
        row(
            button(label, "viewer", *here, first_stop, style=ButtonStyle.primary),
            try_again_button(t, replay, number, to_retry) if to_retry else None,
            button(t("Review more deeply"), "review-again", *here)
            if review.is_outdated and can_review
            else None,
            *(
                button(t("Game {number}", number=other), "review-game", *replay.key, other)
                for other in range(1, len(replay.games) + 1)
                if other != number
            ),
        ),
        row(button(t("My mistakes"), "puzzle-own", replay.id, emoji="🎯")) if is_mine else None,
        colour=words.GREEN,
        uploads=uploads,
    )


def _errors(t: Language, replay: Replay, review: Review, side: Side) -> str:
    own = {turn: label for turn, label in review.marks.items() if review.side(turn) is side}
    blunders = list(own.values()).count("blunder")
    counts = (
        t.plural("{n} mistake", "{n} mistakes", len(own) - blunders),
        t.plural("{n} blunder", "{n} blunders", blunders),
    )
    turns = ", ".join(f"{turn}{'??' if own[turn] == 'blunder' else '?'}" for turn in own)
    line = f"{player(t, replay, side)}: {', '.join(counts)}"
    if own:
        line += f" ({shorten(turns, 300)})"
    if not review.is_outdated and (accuracy := review.accuracy(side)) is not None:
        line += " · " + t("accuracy **{percent}%**", percent=accuracy)
    return line
