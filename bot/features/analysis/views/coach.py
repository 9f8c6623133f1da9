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
from rules import Direction, Game, Termination
from rules.notation import read_steps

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
_PATH_ROOM, _ENDING_ROOM = 201, 400


def turn_lines(t: Language, review: Review, turn: int, text_only: bool) -> list[str]:
    reviewed, lines = review.turns[turn], []
    if turn in review.stops:
        lines.append(reason(t, review, turn))
        if reviewed.reply:
            lines.append(best_reply(t, reviewed, text_only))
        lines.append(better(t, reviewed, text_only))
    lines.append(chances(t, reviewed))
    proven = reviewed.chance_before == 1 or reviewed.win_chance == 0
    if turn in review.stops and review.has_reasons and not proven:
        if _fact(t, reviewed):
            lines.append("-# " + t("The chances are my estimate."))
        else:
            lines.append("-# " + t("Nothing is proven here. This is my estimate."))
    return lines


def reason(t: Language, review: Review, turn: int) -> str:
    """The label, and what has been checked. It may be empty."""
    reviewed = review.turns[turn]
    said = [f"**{t(_LABELS[reviewed.label])}**"] if reviewed.label else []
    if reviewed.is_about_as_good:
        return ""
    if turn == len(review.game.turns) and (outcome := review.game.outcome):
        said.append(loses_at_once(t, outcome.termination))
    if reviewed.missed or reviewed.had_win_in == 1:
        said.append(t(_MISSED[reviewed.missed or "goal"]))
    elif reviewed.had_win_in:
        said.append(
            t.plural(
                "Missed a forced win in {n} turn.",
                "Missed a forced win in {n} turns.",
                reviewed.had_win_in,
            )
        )
    return " ".join(filter(None, [*said, allowed(t, reviewed), _fact(t, reviewed)]))


def mark(t: Language, review: Review, turn: int) -> str | None:
    if turn == review.turning_point:
        return t("Turning point")
    label = review.marks.get(turn)
    return t(_LABELS[label]) if label else None


def loses_at_once(t: Language, termination: Termination) -> str:
    return f"{t('That loses at once.')} {t(_OWN_DOING[termination])}"


def allowed(t: Language, reviewed: TurnReview) -> str | None:
    if reviewed.allowed:
        return t(_ALLOWED[reviewed.allowed])
    if reviewed.allowed_win_in == 1:
        return t("Let the opponent win at once.")
    if turns := reviewed.allowed_win_in:
        return t.plural(
            "The opponent can then win in {n} turn, against any defence.",
            "The opponent can then win in {n} turns, against any defence.",
            turns,
        )
    return None


def played(t: Language, steps: Sequence[Direction], text_only: bool) -> str:
    return t("In the game: {steps}", steps=path(t, steps, text_only))


def best_reply(t: Language, reviewed: TurnReview, text_only: bool) -> str:
    steps = path(t, read_steps(reviewed.reply or ""), text_only)
    return t("The opponent's best reply: {steps}", steps=steps)


def better(t: Language, reviewed: TurnReview, text_only: bool) -> str:
    steps = path(t, read_steps(reviewed.best), text_only)
    if reviewed.is_about_as_good:
        return t("About as good: {steps}", steps=steps)
    return t("Better: {steps}", steps=steps)


def chances(t: Language, reviewed: TurnReview) -> str:
    before, after = chance(t, reviewed.chance_before), chance(t, reviewed.win_chance)
    return t("Winning chances: {before} → {after}", before=before, after=after)


def ending(t: Language, line: Game, settled: int, drawn: int, text_only: bool) -> str:
    """Of a forced win that has been played out, the turns after `settled` and up to `drawn`."""
    shown = line.after_turn(drawn)
    turns = (
        f"{words.BADGES[turn.side]} {path(t, turn.steps, text_only)}"
        for turn in shown.turns[settled:]
    )
    lines = shorten("\n".join(turns), _ENDING_ROOM)
    end = f" ({t(words.ENDINGS[shown.outcome.termination])})" if shown.outcome else ""
    return f"{t('For example:')}\n{lines}{end}"


def comparison(t: Language, review: Review, turn: int, look: str) -> Upload:
    reviewed, before = review.turns[turn], review.game.after_turn(turn - 1)
    steps, best = review.game.turns[turn - 1].steps, read_steps(reviewed.best)
    alt_text = t(
        "Left, the turn played: {played}. Right, my choice: {better}.",
        played=words.spoken(t, steps),
        better=words.spoken(t, best),
    )
    reply, judged = read_steps(reviewed.reply or ""), not reviewed.is_about_as_good
    draw = partial(comparison_png, before, steps, best, Look(look), reply=reply, judged=judged)
    return Upload("comparison.png", draw, alt_text, slow=True)


def legend(t: Language, review: Review, turn: int) -> str:
    """For under the comparison."""
    dots = " " + t("The dots are the opponent's best reply.") if review.turns[turn].reply else ""
    return "-# " + t("Left: the turn played. Right: my choice.") + dots


def path(t: Language, steps: Sequence[Direction], text_only: bool) -> str:
    return shorten(words.spoken(t, steps) if text_only else words.arrows(steps), _PATH_ROOM)


def chance(t: Language, value: float) -> str:
    if value in (0, 1):
        return t("a proven win") if value else t("a proven loss")
    return t("about {percent}%", percent=min(max(round(100 * value), 1), 99))


def _fact(t: Language, reviewed: TurnReview) -> str | None:
    if reviewed.way_back:
        return t.plural(
            "It leaves a way back open, {n} row long. The better turn does not.",
            "It leaves a way back open, {n} rows long. The better turn does not.",
            reviewed.way_back,
        )
    match reviewed.fact, *reviewed.numbers:
        case ("cut-off",):
            return t(
                "After the best reply, every way to the opponent's goal is closed for good. "
                "The better turn keeps one open."
            )
        case "danger", losing, turns:
            return t(
                "After the best reply, {losing} of the {turns} possible turns lose or give away "
                "a goal. The better turn allows no such danger.",
                losing=losing,
                turns=turns,
            )
        case "pressure", losing, turns:
            return t(
                "It lets the opponent off. After the better turn, {losing} of their {turns} "
                "possible turns would lose or give away a goal.",
                losing=losing,
                turns=turns,
            )
        case "ground", int(rows):
            return t.plural(
                "It gives up ground: the best reply gets {n} row further than any reply to the "
                "better turn.",
                "It gives up ground: the best reply gets {n} rows further than any reply to the "
                "better turn.",
                rows,
            )
        case "shut-in", row:
            return t(
                "The best reply blocks the way: no turn then gets past row {row}. After the "
                "better turn, no reply can do that.",
                row=row,
            )
        case "long-reply", int(rows):
            return t.plural(
                "The best reply gains {n} row. After the better turn, no reply gains as much.",
                "The best reply gains {n} rows. After the better turn, no reply gains as much.",
                rows,
            )
    return None
