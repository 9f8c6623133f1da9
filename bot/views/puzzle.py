"""A puzzle on its private pad, and what a chat sees of puzzles."""

from datetime import UTC, datetime

from discord import ButtonStyle

from bot.i18n import N_, Language
from bot.usecases import puzzle_book, puzzles
from bot.usecases.model import Attempt, AttemptStage, Solver
from bot.usecases.puzzles import Solving, Table
from bot.views import words
from bot.views.board import pitch_upload
from bot.views.description import describe, lines_in_words
from bot.views.pad import legend, pad
from bot.views.page import Item, Page, button, card, moment, picture, row, text
from rules import Game
from rules.puzzle import GRADES, SOLVER, Kind, Puzzle

_TASKS = {
    Kind.SCORE: N_("Score in this turn: find the chain of bounces."),
    Kind.DEFEND: N_("Orange threatens to score. Find the one defence."),
    Kind.WIN_IN_2: N_("Force a win in 2 turns. The computer answers."),
    Kind.WIN_IN_3: N_("Force a win in 3 turns. The computer answers."),
}


def board(t: Language, solving: Solving) -> Page:
    attempt, look, text_only = solving.attempt, solving.look, solving.text_only
    puzzle, game = puzzle_book.puzzle(attempt.puzzle_id), puzzles.game_of(attempt)
    solution = puzzle.game(puzzle.solution).turns[len(puzzle.game().turns) :]
    if attempt.stage is AttemptStage.FAILED:
        game = puzzle.game()
        upload = pitch_upload(t, game, look, solution[0].steps)
        line = " ".join(
            f"{words.BADGES[turn.side]} {words.arrows(turn.steps)}" for turn in solution
        )
        below = _ending(t, solving, t("**A solution:** {line}", line=line))
    else:
        upload = pitch_upload(t, game, look)
        if attempt.stage is AttemptStage.SOLVED:
            below = _ending(t, solving, "### 🎉 " + t("Solved!"))
        elif attempt.stage is AttemptStage.MISSED:
            below = _miss(t, attempt, game)
        else:
            below = _controls(t, attempt, game)
    return card(
        text(*_heading(t, puzzle, attempt.day)),
        text(*describe(t, game), lines_in_words(t, game)) if text_only else picture(upload),
        *below,
        colour=words.GOLD if attempt.stage is AttemptStage.SOLVED else words.COLOURS[SOLVER],
        uploads=[] if text_only else [upload],
    )


def daily_post(t: Language, day: int, look: str) -> Page:
    puzzle = puzzle_book.of_the_day(day)
    upload = pitch_upload(t, puzzle.game(), look)
    return card(
        text(*_heading(t, puzzle, day)),
        picture(upload),
        row(
            button(t("Solve it"), "puzzle-day", day, style=ButtonStyle.success),
            button(t("Puzzle table"), "puzzle-table"),
        ),
        colour=words.COLOURS[SOLVER],
        uploads=[upload],
    )


def shared(t: Language, solving: Solving) -> Page:
    """It gives nothing away."""
    attempt, solver, now, *_ = solving
    title = _title(t, puzzle_book.puzzle(attempt.puzzle_id), attempt.day)
    return card(
        text(
            title,
            f"{words.person(t, attempt.user_id)} {_tries(attempt)} {_streak(t, solver, now)}",
        ),
        row(button(t("Try today's puzzle"), "puzzle-day", puzzle_book.day_of(now))),
    )


def table(t: Language, solvers: Table) -> Page:
    rows, names, now = solvers
    lines = [
        f"**{rank}.** {words.MEDALS.get(rank, '')} {words.listed(t, names, solver.user_id)} "
        f"🔥 **{solver.streak_at(now)}** · 🧩 {solver.dailies} · {solver.rating}"
        for rank, solver in rows
    ]
    key = "-# " + t("🔥 days in a row · 🧩 daily puzzles solved · puzzle rating")
    return card(
        text("### 🧩 " + t("Puzzle table")),
        text(*lines, key) if lines else text(t("Nobody here has tried a puzzle yet.")),
        row(button(t("Try today's puzzle"), "puzzle-day", puzzle_book.day_of(now))),
        colour=words.GOLD,
    )


def _title(t: Language, puzzle: Puzzle, day: int | None) -> str:
    if day:
        date = f"{datetime.fromtimestamp(day * puzzle_book.DAY, UTC):%Y-%m-%d}"
        name = t("Puzzle of the day, {date}", date=date)
    else:
        name = t("Puzzle #{number}", number=puzzle.id)
    return f"🧩 **{name}** {'★' * puzzle.grade}{'☆' * (GRADES[-1] - puzzle.grade)}"


def _heading(t: Language, puzzle: Puzzle, day: int | None) -> list[str]:
    return [
        _title(t, puzzle, day),
        t(_TASKS[puzzle.kind]),
        "-# " + t("You are 🔵 and attack ▲ up."),
    ]


def _tries(attempt: Attempt) -> str:
    last = "🟩" if attempt.stage is AttemptStage.SOLVED else "🏳️" * (attempt.misses < puzzles.TRIES)
    return "🟥" * attempt.misses + last


def _streak(t: Language, solver: Solver, now: float) -> str:
    days = solver.streak_at(now)
    return "🔥 " + t.plural("{n} day in a row", "{n} days in a row", days) if days else ""


def _tries_left(t: Language, attempt: Attempt) -> str:
    return t.plural("{n} try left", "{n} tries left", puzzles.TRIES - attempt.misses)


def _controls(t: Language, attempt: Attempt, game: Game) -> list[Item | None]:
    ids = attempt.id, attempt.version
    if game.mid_turn:
        status = t("Bounce, go again")
    elif attempt.steps:
        status = t("Right! Orange answered {steps}", steps=words.arrows(game.turns[-1].steps))
    else:
        status = t("Your move")
    turns = t.plural("{n} turn to go", "{n} turns to go", puzzles.turns_left(attempt, game))
    return [
        text(f"**{status}**", f"-# {turns} · {_tries_left(t, attempt)}"),
        *pad(game.position, "puzzle-step", "puzzle-undo", *ids, can_undo=game.mid_turn),
        row(
            button(t("Type a path"), "puzzle-type", *ids),
            button(t("Give up"), "puzzle-quit", *ids),
        ),
        text(f"-# {legend(t, game.position)}"),
    ]


def _miss(t: Language, attempt: Attempt, game: Game) -> list[Item | None]:
    ids, last = (attempt.id, attempt.version), game.turns[-1]
    if last.side is SOLVER:
        why = t("That loses at once.") if game.outcome else t("That ends your turn without a goal.")
    elif game.outcome:
        why = t("Orange scores with {steps}", steps=words.arrows(last.steps))
    else:
        why = t("Orange holds out with {steps}", steps=words.arrows(last.steps))
    return [
        text("❌ **" + t("Not quite.") + f"** {why}", f"-# {_tries_left(t, attempt)}"),
        row(
            button(t("Try again"), "puzzle-again", *ids, style=ButtonStyle.primary),
            button(t("Give up"), "puzzle-quit", *ids),
        ),
    ]


def _ending(t: Language, solving: Solving, headline: str) -> list[Item | None]:
    attempt, solver, now, *_ = solving
    today = puzzle_book.day_of(now)
    change = f" ({attempt.rating_change:+d})" if attempt.rating_change is not None else ""
    rating = t("Puzzle rating **{rating}**", rating=solver.rating) + change
    tomorrow = t("The next daily puzzle comes {when}.", when=moment((today + 1) * puzzle_book.DAY))
    return [
        text(
            headline,
            f"{_tries(attempt)} {_streak(t, solver, now)}",
            rating,
            f"-# {tomorrow}" if attempt.day == today else None,
        ),
        row(button(t("Finish yesterday's puzzle"), "puzzle-resume", solving.unfinished.id))
        if solving.unfinished
        else None,
        row(
            button(t("Another puzzle"), "puzzle-more", style=ButtonStyle.primary),
            button(t("Share"), "puzzle-share", attempt.id),
            button(t("Puzzle table"), "puzzle-table"),
        ),
    ]
