"""A puzzle's state for the touch board, as `page/puzzle/protocol.js` spells it."""

from enum import StrEnum

from bot.features.puzzles import attempts
from bot.features.puzzles.attempts import Solving
from bot.features.puzzles.views import wording
from bot.i18n import N_, Language
from bot.web import shapes
from bot.web.answers import in_words
from bot.web.visitor import plain
from rules import Game
from storage.puzzles import Stage


class Next(StrEnum):
    """Where the page can go on to."""

    PRACTICE = "practice"
    EASY = "easy"
    OWN = "own"


_LABELS = {
    Next.PRACTICE: N_("Another puzzle"),
    Next.EASY: N_("Easy puzzle"),
    Next.OWN: N_("My mistakes"),
}


def state(t: Language, solving: Solving) -> dict[str, object]:
    attempt = solving.attempt
    puzzle, failed = attempts.puzzle_of(attempt), attempt.stage is Stage.FAILED
    game = puzzle.game() if failed else attempts.game_of(attempt)
    status, *detail = _words(t, solving, game)
    giving_up = [t("Give up this puzzle?"), *wording.cost_of_giving_up(t, attempt)]
    return {
        "attempt": attempt.id,
        "version": attempt.version,
        "stage": attempt.stage,
        "pitch": shapes.pitch(game.pitch),
        "look": solving.look,
        "game": shapes.game(game),
        "solution": puzzle.solution if failed else "",
        "confirm": solving.confirm,
        "title": plain(wording.title(t, attempt)),
        "sides": wording.sides(t, puzzle),
        "status": plain(status),
        "detail": plain("\n".join(detail)),
        "score": wording.score(t, solving) if attempt.over else wording.progress(t, attempt, game),
        "givingUp": " ".join(giving_up),
        "next": _ways_on(t, solving) if attempt.over else [],
    }


def _words(t: Language, solving: Solving, game: Game) -> list[str]:
    """The status, and the lines under it."""
    attempt = solving.attempt
    puzzle = attempts.puzzle_of(attempt)
    if attempt.stage is Stage.SOLVING:
        return [wording.status(t, attempt, game), wording.task(t, puzzle)]
    if attempt.stage is Stage.MISSED:
        return [t("Not quite."), wording.why_missed(t, attempt, game)]
    headline = t("Solved!") if attempt.stage is Stage.SOLVED else wording.solution(t, puzzle)
    return [headline, *wording.outcome(t, solving, lambda at: in_words(t, at - solving.now))]


def _ways_on(t: Language, solving: Solving) -> list[dict[str, str]]:
    """At most two, since a phone has room for no more."""
    attempt, labels = solving.attempt, {kind: t(label) for kind, label in _LABELS.items()}
    kinds = [Next.PRACTICE]
    if solving.mistakes_due and attempt.own:
        kinds, labels[Next.OWN] = [Next.OWN, Next.PRACTICE], t("Next mistake")
    elif not attempt.own and (attempt.misses or attempt.stage is Stage.FAILED):
        kinds.append(Next.EASY)
    elif solving.mistakes_due:
        kinds.append(Next.OWN)
    return [{"which": kind, "label": labels[kind]} for kind in kinds]
