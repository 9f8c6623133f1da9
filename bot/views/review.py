"""A game's review. A chance of exactly 0 or 1 is proven, and is worded as such."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import N_, Language
from bot.usecases.replays import Replay
from bot.usecases.reviews import Review, TurnReview
from bot.views import words
from bot.views.page import Page, Upload, beside, button, card, picture, row, shorten, text
from bot.views.replay import heading, player
from bot.views.try_again import try_again_button
from rendering import Look, chances_chart_png, comparison_png
from rules import Side, parse_path

_LABELS = {"mistake": N_("Mistake (?)"), "blunder": N_("Blunder (??)")}
_BAR = 10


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


def summary(t: Language, replay: Replay, number: int, review: Review) -> Page:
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
    uploads, first_stop = [chart], min(marks, default=1)
    if turning_point:
        uploads.append(comparison(t, replay, review, turning_point))
        who = player(t, replay, review.side(turning_point))
        title = t("**Turning point: turn {turn}**, by {player}", turn=turning_point, player=who)
        decisive = [
            text(title, *turn_lines(t, review, turning_point, show_better=True)),
            picture(uploads[-1]),
            text("-# " + t("Left: the turn played. Right: a better one.")),
        ]
    else:
        decisive = [text(t("No single turn decided this game."))]
    to_retry = turning_point if turning_point and turning_point in marks else first_stop
    label = t("Go through the mistakes") if marks else t("Turn by turn")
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
            try_again_button(t, replay, number, to_retry) if marks else None,
            *(
                button(t("Game {number}", number=other), "review-game", *replay.key, other)
                for other in range(1, len(replay.games) + 1)
                if other != number
            ),
        ),
        colour=words.GREEN,
        uploads=uploads,
    )


def comparison(t: Language, replay: Replay, review: Review, turn: int) -> Upload:
    played, better = review.game.turns[turn - 1].steps, parse_path(review.turns[turn].best)
    before = review.game.after_turn(turn - 1)
    alt_text = t(
        "Left, the turn played: {played}. Right, a better one: {better}.",
        played=words.spoken(t, played),
        better=words.spoken(t, better),
    )
    draw = partial(comparison_png, before, played, better, Look(replay.look))
    return Upload("comparison.png", draw, alt_text, slow=True)


def turn_lines(t: Language, review: Review, turn: int, show_better: bool = False) -> list[str]:
    reviewed = review.turns[turn]
    lines = []
    if reviewed.label:
        ends_it = turn == len(review.game.turns) and review.game.outcome
        why = t("That loses at once.") if ends_it else _proof(t, reviewed)
        lines.append(f"**{t(_LABELS[reviewed.label])}** {why}".strip())
    if reviewed.label or show_better:
        better = shorten(words.arrows(parse_path(reviewed.best)), 201)
        lines.append(t("Better: {steps}", steps=better))
    before, after = _chance(t, reviewed.chance_before), _chance(t, reviewed.win_chance)
    return [*lines, t("Winning chances: {before} → {after}", before=before, after=after)]


def _proof(t: Language, reviewed: TurnReview) -> str:
    if reviewed.had_win_in == 1:
        return t("Missed a goal.")
    if reviewed.had_win_in:
        return t("Missed a forced win in {turns}.", turns=reviewed.had_win_in)
    if reviewed.allowed_win_in == 1:
        return t("Let the opponent win at once.")
    if reviewed.allowed_win_in:
        return t("Allowed a forced win in {turns}.", turns=reviewed.allowed_win_in)
    return ""


def _chance(t: Language, chance: float) -> str:
    if chance in (0, 1):
        return t("a proven win") if chance else t("a proven loss")
    return t("about {percent}%", percent=min(max(round(100 * chance), 1), 99))


def _errors(t: Language, replay: Replay, review: Review, side: Side) -> str:
    own = {turn: label for turn, label in review.marks.items() if review.side(turn) is side}
    blunders = list(own.values()).count("blunder")
    counts = (
        t.plural("{n} mistake", "{n} mistakes", len(own) - blunders),
        t.plural("{n} blunder", "{n} blunders", blunders),
    )
    turns = ", ".join(f"{turn}{'??' if own[turn] == 'blunder' else '?'}" for turn in own)
    line = f"{player(t, replay, side)}: {', '.join(counts)}"
    return f"{line} ({shorten(turns, 300)})" if own else line
