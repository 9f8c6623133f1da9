"""A puzzle on its private pad, and what a chat sees of puzzles."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.confirming import confirmation
from bot.chat.description import lines_in_words
from bot.chat.page import Item, Page, beside, button, card, moment, row, text
from bot.chat.private_pad import PadActions
from bot.features.puzzles import attempts, puzzle_book
from bot.features.puzzles.attempts import Solving, Table
from bot.features.puzzles.views import mistakes, wording
from bot.i18n import Language
from rendering import Look
from rendering.worker import PitchPicture
from rules import Game
from rules.puzzle import SOLVER, Puzzle
from storage.puzzles import Attempt, Stage

PAD = PadActions("puzzle-step", "puzzle-undo", "puzzle-pick", "puzzle-type", "puzzle-typed")


def board(t: Language, solving: Solving, asking: bool = False, more: Sequence[Item] = ()) -> Page:
    """`asking` puts the question of giving up in its place. `more` is offered once it is over."""
    attempt = solving.attempt
    if asking and not attempt.over:
        return _confirm_giving_up(t, attempt)
    puzzle, game = attempts.puzzle_of(attempt), attempts.game_of(attempt)
    touch = None
    if solving.touch_board:
        touch = button(t("Touch board"), "puzzle-touch", attempt.id, emoji="👆")
    if attempt.stage is Stage.FAILED:
        pitch = PitchPicture(puzzle.game(), Look(solving.look), puzzle.solving_turns[0].steps)
        below = _ending(t, solving, wording.solution(t, puzzle))
    else:
        pitch = PitchPicture(game, Look(solving.look))
        if attempt.stage is Stage.SOLVED:
            below = _ending(t, solving, "### 🎉 " + t("Solved!"))
        elif attempt.stage is Stage.MISSED:
            below = _miss(t, attempt, game, touch)
        else:
            below = _controls(t, attempt, game, touch)
    newcomers = _for_newcomers(t, puzzle) if solving.newcomer and not attempt.over else None
    above = wording.title(t, attempt), wording.task(t, puzzle), f"-# {wording.sides(t, puzzle)}"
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
    attempt, _, now, *_ = solving
    result = f"{words.person(t, attempt.user_id)} {wording.score(t, solving)}"
    return card(
        text(wording.title(t, attempt), result),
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


def _controls(t: Language, attempt: Attempt, game: Game, touch: Item | None) -> list[Item | None]:
    ids = attempt.id, attempt.version
    return private_pad.controls(
        t,
        PAD,
        ids,
        game.position,
        status=[
            f"**{wording.status(t, attempt, game)}**",
            f"-# {wording.progress(t, attempt, game)}",
        ],
        can_undo=game.mid_turn,
        buttons=[button(t("Give up"), "puzzle-quit", *ids)],
        more_buttons=[touch],
    )


def _miss(t: Language, attempt: Attempt, game: Game, touch: Item | None) -> list[Item | None]:
    ids, why = (attempt.id, attempt.version), wording.why_missed(t, attempt, game)
    return [
        text("❌ **" + t("Not quite.") + f"** {why}", f"-# {wording.progress(t, attempt, game)}"),
        row(
            button(t("Try again"), "puzzle-again", *ids, style=ButtonStyle.primary),
            button(t("Give up"), "puzzle-quit", *ids),
            touch,
        ),
    ]


def _confirm_giving_up(t: Language, attempt: Attempt) -> Page:
    return confirmation(
        "### " + t("Give up this puzzle?"),
        *wording.cost_of_giving_up(t, attempt),
        yes=(t("Give up"), "puzzle-reveal", attempt.id, attempt.version),
        no=(t("Keep trying"), "puzzle-stay", attempt.id),
    )


def _ending(t: Language, solving: Solving, headline: str) -> list[Item | None]:
    attempt, today = solving.attempt, puzzle_book.day_of(solving.now)
    said = [headline, wording.score(t, solving), *wording.outcome(t, solving, moment)]
    if attempt.own:
        return mistakes.ending(t, attempt.own, said, solving.mistakes_due)
    meaning = t(
        "This puzzle is rated {rating}. As your rating grows, you get harder ones.",
        rating=solving.puzzle_rating,
    )
    too_hard = attempt.misses or attempt.stage is Stage.FAILED
    tomorrow = t("The next daily puzzle comes {when}.", when=moment((today + 1) * puzzle_book.DAY))
    return [
        text(*said, f"-# {meaning}", f"-# {tomorrow}" if attempt.day == today else None),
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
