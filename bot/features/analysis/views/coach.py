"""What the coach says and draws about one turn of a review.

A chance of exactly 0 or 1 is proven, and is worded as such.
"""

from collections.abc import Sequence
from functools import partial

from bot.chat import words
from bot.chat.page import Upload, shorten
from bot.features.analysis.reviews import Review, TurnReview
from bot.i18n import N_, Language
from rendering import Look, comparison_png
from rules import Direction, Termination, parse_path

_LABELS = {"mistake": N_("Mistake (?)"), "blunder": N_("Blunder (??)")}
_MISSED = {
    "goal": N_("Missed a goal."),
    "trap": N_("Missed a turn that leaves the opponent nothing but a trap or an own goal."),
    "sure-goal": N_("Missed a turn that sets up a goal which cannot be stopped."),
}
_ALLOWED = {
    "goal": N_("It lets the opponent score."),
    "trap": N_("The opponent has a reply that leaves nothing but a trap or an own goal."),
    "sure-goal": N_("The opponent has a reply that sets up a goal which cannot be stopped."),
}
_OWN_DOING = {
    Termination.OWN_GOAL: N_("It is an own goal."),
    Termination.TRAPPED: N_("The ball has no way out."),
}
_PATH_ROOM = 201


def turn_lines(t: Language, review: Review, turn: int, text_only: bool) -> list[str]:
    reviewed, lines = review.turns[turn], []
    if reviewed.label:
        lines.append(f"**{t(_LABELS[reviewed.label])}** {_why(t, review, turn)}".strip())
    if reply := _reply(reviewed):
        lines.append(t("The opponent's reply: {steps}", steps=_path(t, reply, text_only)))
    if turn in review.stops:
        lines.append(t("Better: {steps}", steps=_path(t, parse_path(reviewed.best), text_only)))
    before, after = _chance(t, reviewed.chance_before), _chance(t, reviewed.win_chance)
    lines.append(t("Winning chances: {before} → {after}", before=before, after=after))
    proven = reviewed.chance_before == 1 or reviewed.win_chance == 0
    if turn in review.stops and not proven and not review.is_outdated:
        lines.append("-# " + t("Nothing is proven here. This is my estimate."))
    return lines


def comparison(t: Language, review: Review, turn: int, look: str) -> Upload:
    played, better = review.game.turns[turn - 1].steps, parse_path(review.turns[turn].best)
    before, reply = review.game.after_turn(turn - 1), _reply(review.turns[turn])
    alt_text = t(
        "Left, the turn played: {played}. Right, a better one: {better}.",
        played=words.spoken(t, played),
        better=words.spoken(t, better),
    )
    draw = partial(comparison_png, before, played, better, Look(look), reply=reply)
    return Upload("comparison.png", draw, alt_text, slow=True)


def legend(t: Language, review: Review, turn: int) -> str:
    """For under the comparison."""
    dots = " " + t("The dots are the opponent's reply.") if review.turns[turn].reply else ""
    return "-# " + t("Left: the turn played. Right: a better one.") + dots


def _why(t: Language, review: Review, turn: int) -> str:
    reviewed, said = review.turns[turn], []
    if turn == len(review.game.turns) and (outcome := review.game.outcome):
        said += [t("That loses at once."), t(_OWN_DOING[outcome.termination])]
    if reviewed.missed or reviewed.had_win_in == 1:
        said.append(t(_MISSED[reviewed.missed or "goal"]))
    elif reviewed.had_win_in:
        said.append(t("Missed a forced win in {turns}.", turns=reviewed.had_win_in))
    if reviewed.allowed:
        said.append(t(_ALLOWED[reviewed.allowed]))
    elif reviewed.allowed_win_in == 1:
        said.append(t("Let the opponent win at once."))
    elif reviewed.allowed_win_in:
        said.append(t("Allowed a forced win in {turns}.", turns=reviewed.allowed_win_in))
    if reviewed.way_back:
        said.append(
            t.plural(
                "It leaves a way back open, {n} row long. The better turn does not.",
                "It leaves a way back open, {n} rows long. The better turn does not.",
                reviewed.way_back,
            )
        )
    return " ".join(said)


def _reply(reviewed: TurnReview) -> tuple[Direction, ...]:
    return parse_path(reviewed.reply) if reviewed.reply else ()


def _path(t: Language, steps: Sequence[Direction], text_only: bool) -> str:
    return shorten(words.spoken(t, steps) if text_only else words.arrows(steps), _PATH_ROOM)


def _chance(t: Language, chance: float) -> str:
    if chance in (0, 1):
        return t("a proven win") if chance else t("a proven loss")
    return t("about {percent}%", percent=min(max(round(100 * chance), 1), 99))
