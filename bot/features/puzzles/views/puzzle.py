"""A puzzle on its private pad, and what a chat sees of puzzles."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.confirming import confirmation
from bot.chat.description import lines_in_words
from bot.chat.page import Item, Page, beside, button, card, moment, row, text
from bot.chat.private_pad import PadActions
from bot.features.puzzles import attempts, puzzle_book
from bot.features.puzzles.attempts import Solving, Table
from bot.features.puzzles.views import mistakes
from bot.i18n import N_, Language
from rendering import Look
from rendering.worker import PitchPicture
from rules import Game
from rules.puzzle import GRADES, SOLVER, Kind, Puzzle
from storage.puzzles import Attempt, Solver, Stage

PAD = PadActions("puzzle-step", "puzzle-undo", "puzzle-pick", "puzzle-type", "puzzle-typed")
_TASKS = {
    Kind.SCORE: N_("Score in this turn: find the chain of bounces."),
    Kind.DEFEND: N_("Orange threatens to score. Find the one defence."),
    Kind.WIN_IN_2: N_("Force a win in 2 turns. The computer answers."),
    Kind.WIN_IN_3: N_("Force a win in 3 turns. The computer answers."),
}


def board(t: Language, solving: Solving, asking: bool = False, more: Sequence[Item] = ()) -> Page:
    """`asking` puts the question of giving up in its place. `more` is offered once it is over."""
    attempt = solving.attempt
    if asking and not attempt.over:
        return _confirm_giving_up(t, attempt)
    puzzle, game = attempts.puzzle_of(attempt), attempts.game_of(attempt)
    solution = puzzle.game(puzzle.solution).turns[len(puzzle.game().turns) :]
    if attempt.stage is Stage.FAILED:
        pitch = PitchPicture(puzzle.game(), Look(solving.look), solution[0].steps)
        line = " ".join(
            f"{words.BADGES[turn.side]} {words.arrows(turn.steps)}" for turn in solution
        )
        below = _ending(t, solving, t("**A solution:** {line}", line=line))
    else:
        pitch = PitchPicture(game, Look(solving.look))
        if attempt.stage is Stage.SOLVED:
            below = _ending(t, solving, "### 🎉 " + t("Solved!"))
        elif attempt.stage is Stage.MISSED:
            below = _miss(t, attempt, game)
        else:
            below = _controls(t, attempt, game)
    newcomers = _for_newcomers(t, puzzle) if solving.newcomer and not attempt.over else None
    above = mistakes.heading(t, attempt.own) if attempt.own else heading(t, puzzle, attempt.day)
    return private_pad.frame(
        t,
        [newcomers, text(*above)],
        pitch,
        [*below, row(*more) if attempt.over else None],
        colour=words.GOLD if attempt.stage is Stage.SOLVED else words.COLOURS[SOLVER],
        text_only=solving.text_only,
        lines_in_words=[lines_in_words(t, pitch.game)],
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


def easy_button(t: Language, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return button(t("Easy puzzle"), "puzzle-easy", style=style, emoji="🌱")


def _for_newcomers(t: Language, puzzle: Puzzle) -> Item:
    if not puzzle.easy:
        offer = text("**" + t("New to puzzles? Start with an easy one.") + "**")
        return beside(offer, easy_button(t, ButtonStyle.success))
    rule = t("Step onto a point that a line or the outline touches, and you bounce: you go again.")
    return text(f"💡 {rule}")


def _title(t: Language, puzzle: Puzzle, day: int | None) -> str:
    if day:
        date = f"{datetime.fromtimestamp(day * puzzle_book.DAY, UTC):%Y-%m-%d}"
        name = t("Puzzle of the day, {date}", date=date)
    else:
        name = t("Puzzle #{number}", number=puzzle.id)
    stars = "★" * puzzle.grade + "☆" * (GRADES[-1] - puzzle.grade)
    return f"🧩 **{name}** " + ("🌱 " + t("For beginners") if puzzle.easy else stars)


def heading(t: Language, puzzle: Puzzle, day: int | None) -> list[str]:
    return [
        _title(t, puzzle, day),
        t(_TASKS[puzzle.kind]),
        "-# " + t("You are 🔵 and attack ▲ up."),
    ]


def _tries(attempt: Attempt) -> str:
    last = "🟩" if attempt.stage is Stage.SOLVED else "🏳️" * (attempt.misses < attempts.TRIES)
    return "🟥" * attempt.misses + last


def _streak(t: Language, solver: Solver, now: float) -> str:
    days = solver.streak_at(now)
    return "🔥 " + t.plural("{n} day in a row", "{n} days in a row", days) if days else ""


def _tries_left(t: Language, attempt: Attempt) -> str:
    return t.plural("{n} try left", "{n} tries left", attempts.TRIES - attempt.misses)


def _controls(t: Language, attempt: Attempt, game: Game) -> list[Item | None]:
    ids = attempt.id, attempt.version
    if game.mid_turn:
        status = t("Bounce, go again")
    elif attempt.steps:
        status = t("Right! Orange answered {steps}", steps=words.arrows(game.turns[-1].steps))
    else:
        status = t("Your move")
    turns = t.plural("{n} turn to go", "{n} turns to go", attempts.turns_left(attempt, game))
    return private_pad.controls(
        t,
        PAD,
        ids,
        game.position,
        status=[f"**{status}**", f"-# {turns} · {_tries_left(t, attempt)}"],
        can_undo=game.mid_turn,
        buttons=[button(t("Give up"), "puzzle-quit", *ids)],
    )


def _miss(t: Language, attempt: Attempt, game: Game) -> list[Item | None]:
    ids, last = (attempt.id, attempt.version), game.turns[-1]
    if last.side is SOLVER:
        why = t("That loses at once.") if game.outcome else t("That ends your turn without a goal.")
    elif game.outcome:
        why = t("Orange scores with {steps}", steps=words.arrows(last.steps))
    elif attempts.puzzle_of(attempt).kind is Kind.DEFEND:
        why = t("Orange forces a win with {steps}", steps=words.arrows(last.steps))
    else:
        why = t("Orange holds out with {steps}", steps=words.arrows(last.steps))
    return [
        text("❌ **" + t("Not quite.") + f"** {why}", f"-# {_tries_left(t, attempt)}"),
        row(
            button(t("Try again"), "puzzle-again", *ids, style=ButtonStyle.primary),
            button(t("Give up"), "puzzle-quit", *ids),
        ),
    ]


def _confirm_giving_up(t: Language, attempt: Attempt) -> Page:
    costs_rating = attempt.rated and attempt.rating_change is None
    return confirmation(
        "### " + t("Give up this puzzle?"),
        t("You will see a solution, and it comes back on a later day.")
        if attempt.own
        else t("You will see a solution, and cannot try it again."),
        t("For your puzzle rating, it counts as a miss.") if costs_rating else None,
        t("It will not count for your streak.") if attempt.day else None,
        yes=(t("Give up"), "puzzle-reveal", attempt.id, attempt.version),
        no=(t("Keep trying"), "puzzle-stay", attempt.id),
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


def _ending(t: Language, solving: Solving, headline: str) -> list[Item | None]:
    attempt, solver, now, *_ = solving
    if attempt.own:
        return mistakes.ending(t, attempt.own, [headline, _tries(attempt)], solving.mistakes_due)
    today = puzzle_book.day_of(now)
    meaning = t(
        "This puzzle is rated {rating}. As your rating grows, you get harder ones.",
        rating=solving.puzzle_rating,
    )
    too_hard = attempt.misses or attempt.stage is Stage.FAILED
    tomorrow = t("The next daily puzzle comes {when}.", when=moment((today + 1) * puzzle_book.DAY))
    return [
        text(
            headline,
            f"{_tries(attempt)} {_streak(t, solver, now)}",
            t("Your puzzle rating is **{rating}**.", rating=solver.rating),
            _rating_change(t, attempt),
            f"-# {meaning}",
            f"-# {tomorrow}" if attempt.day == today else None,
        ),
        row(
            button(t("Finish yesterday's puzzle"), "puzzle-resume", solving.unfinished.id)
            if solving.unfinished
            else None,
            mistakes.mistakes_button(t) if solving.mistakes_due else None,
        ),
        row(
            button(t("Another puzzle"), "puzzle-more", style=ButtonStyle.primary),
            easy_button(t) if too_hard else None,
            button(t("Share"), "puzzle-share", attempt.id),
            button(t("Puzzle table"), "puzzle-table"),
        ),
    ]
