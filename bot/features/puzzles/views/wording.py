"""What is said of a puzzle, in the chat and on the touch board alike."""

from collections.abc import Callable
from datetime import UTC, datetime

from bot.chat import words
from bot.features.puzzles import attempts, puzzle_book
from bot.features.puzzles.attempts import Solving
from bot.i18n import N_, Language
from rules import Game, parse_path
from rules.mistakes import Mistake, OwnPuzzle
from rules.puzzle import GRADES, SOLVER, Kind, Puzzle
from storage.puzzles import Attempt, Stage

_TASKS = {
    Kind.SCORE: N_("Score in this turn: find the chain of bounces."),
    Kind.DEFEND: N_("Orange threatens to score. Find the one defence."),
    Kind.WIN_IN_2: N_("Force a win in 2 turns. The computer answers."),
    Kind.WIN_IN_3: N_("Force a win in 3 turns. The computer answers."),
}
_OWN_TASKS = {
    Mistake.MISSED_GOAL: N_("You missed a goal here. Score in this turn."),
    Mistake.LOST_AT_ONCE: N_("You lost at once here. Find a turn after which Orange cannot score."),
    Mistake.ALLOWED_GOAL: N_(
        "You allowed a goal here. Find a turn after which Orange cannot score."
    ),
    Mistake.MISSED_WIN: N_("You missed a win here. Force it in 2 turns. The computer answers."),
    Mistake.ALLOWED_WIN: N_(
        "You allowed a forced win here. Find a turn after which Orange cannot win in 2 turns."
    ),
}


def _book_title(t: Language, puzzle: Puzzle, day: int | None) -> str:
    if day:
        date = f"{datetime.fromtimestamp(day * puzzle_book.DAY, UTC):%Y-%m-%d}"
        name = t("Puzzle of the day, {date}", date=date)
    else:
        name = t("Puzzle #{number}", number=puzzle.id)
    stars = "★" * puzzle.grade + "☆" * (GRADES[-1] - puzzle.grade)
    return f"🧩 **{name}** " + ("🌱 " + t("For beginners") if puzzle.easy else stars)


def title(t: Language, attempt: Attempt) -> str:
    if not (own := attempt.own):
        return _book_title(t, attempts.puzzle_of(attempt), attempt.day)
    name = t("Your match #{number}, turn {turn}", number=own.match_id, turn=own.puzzle.turn)
    game = " · " + t("Game {number}", number=own.game) if own.game > 1 else ""
    return f"🎯 **{name}**{game}"


def task(t: Language, puzzle: Puzzle) -> str:
    return t(_OWN_TASKS[puzzle.mistake] if isinstance(puzzle, OwnPuzzle) else _TASKS[puzzle.kind])


def sides(t: Language, puzzle: Puzzle) -> str:
    line = t("You are 🔵 and attack ▲ up.")
    if isinstance(puzzle, OwnPuzzle) and puzzle.turned:
        line += " " + t("You were 🟠 in the game, so the pitch is turned round.")
    return line


def heading(t: Language, puzzle: Puzzle, day: int | None) -> list[str]:
    """Of a puzzle from the book."""
    return [_book_title(t, puzzle, day), task(t, puzzle), f"-# {sides(t, puzzle)}"]


def status(t: Language, attempt: Attempt, game: Game) -> str:
    if game.mid_turn:
        return t("Bounce, go again")
    if attempt.steps:
        return t("Right! Orange answered {steps}", steps=words.arrows(game.turns[-1].steps))
    return t("Your move")


def progress(t: Language, attempt: Attempt, game: Game) -> str:
    tries = t.plural("{n} try left", "{n} tries left", attempts.TRIES - attempt.misses)
    if attempt.stage is Stage.MISSED:
        return tries
    turns = t.plural("{n} turn to go", "{n} turns to go", attempts.turns_left(attempt, game))
    return f"{turns} · {tries}"


def why_missed(t: Language, attempt: Attempt, game: Game) -> str:
    last = game.turns[-1]
    if last.side is SOLVER:
        return (
            t("That loses at once.") if game.outcome else t("That ends your turn without a goal.")
        )
    steps = words.arrows(last.steps)
    if game.outcome:
        return t("Orange scores with {steps}", steps=steps)
    if attempts.puzzle_of(attempt).kind is Kind.DEFEND:
        return t("Orange forces a win with {steps}", steps=steps)
    return t("Orange holds out with {steps}", steps=steps)


def cost_of_giving_up(t: Language, attempt: Attempt) -> list[str]:
    if attempt.own:
        return [t("You will see a solution, and it comes back on a later day.")]
    lines = [t("You will see a solution, and cannot try it again.")]
    if attempt.rated and attempt.rating_change is None:
        lines.append(t("For your puzzle rating, it counts as a miss."))
    if attempt.day:
        lines.append(t("It will not count for your streak."))
    return lines


def solution(t: Language, puzzle: Puzzle) -> str:
    turns = puzzle.solving_turns
    line = " ".join(f"{words.BADGES[turn.side]} {words.arrows(turn.steps)}" for turn in turns)
    return t("**A solution:** {line}", line=line)


def score(t: Language, solving: Solving) -> str:
    """The tries as squares, and the streak."""
    attempt, days = solving.attempt, solving.solver.streak_at(solving.now)
    last = "🟩" if attempt.stage is Stage.SOLVED else "🏳️" * (attempt.misses < attempts.TRIES)
    squares = "🟥" * attempt.misses + last
    if attempt.own or not days:
        return squares
    return f"{squares} 🔥 " + t.plural("{n} day in a row", "{n} days in a row", days)


def outcome(t: Language, solving: Solving, when: Callable[[float], str]) -> list[str]:
    """Of an attempt that is over. `when` words a time."""
    if own := solving.attempt.own:
        played = words.arrows(parse_path(own.puzzle.played))
        if own.due_at:
            then = t("It comes back {when}, until you solve it.", when=when(own.due_at))
        else:
            then = waiting(t, solving.mistakes_due)
        return [t("In the game you played {steps}", steps=played), then]
    rating = t("Your puzzle rating is **{rating}**.", rating=solving.solver.rating)
    return [rating, _rating_change(t, solving.attempt)]


def waiting(t: Language, due: int) -> str:
    if not due:
        return t("No puzzle from your games is waiting.")
    return t.plural(
        "{n} puzzle from your games is waiting.", "{n} puzzles from your games are waiting.", due
    )


def _rating_change(t: Language, attempt: Attempt) -> str:
    change = attempt.rating_change
    if change is None:
        return t("No change, because you have had this puzzle before.")
    if not change:
        return t("No change, because this puzzle is far from your strength.")
    if change > 0:
        return "📈 " + t("Up by {points}, because your first try was right.", points=change)
    if attempt.misses:
        return "📉 " + t("Down by {points}, because your first try missed.", points=-change)
    return "📉 " + t("Down by {points}, because you gave up.", points=-change)
