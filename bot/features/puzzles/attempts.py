"""Solving a puzzle: three tries, with the computer answering each turn."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import chats, people
from bot.core.app import Actor, App
from bot.core.events import Event
from bot.core.ranks import ranked
from bot.core.refusal import Refusal, outdated, stale
from bot.features.puzzles import day_results, mistakes, puzzle_book, ratings, streaks
from bot.match import fair_play
from rules import Direction, Game, format_path
from rules.mistakes import OwnPuzzle
from rules.puzzle import SOLVER, Puzzle
from rules.tactics import TooBig
from storage import match_lists, names, own_puzzles, puzzles
from storage.names import Names
from storage.puzzles import Attempt, Solver, Stage
from storage.session import Session
from storage.users import Confirm

TRIES = 3
# The kind of its room on the touch board.
ROOM = "puzzle"
_TABLE_ROWS = 10


@dataclass(frozen=True)
class AttemptChanged(Event):
    attempt_id: int


class Solving(NamedTuple):
    """An attempt, with all that its message shows."""

    attempt: Attempt
    solver: Solver
    now: float
    look: str
    text_only: bool
    # Yesterday's puzzle, if it was begun and can still be finished.
    unfinished: Attempt | None
    # Whether they have yet to solve any puzzle.
    newcomer: bool
    # One of their own has none.
    puzzle_rating: int | None
    # How many of their own puzzles wait, once this one is over.
    mistakes_due: int
    confirm: Confirm
    touch_board: bool


class Table(NamedTuple):
    """The first solvers of a chat and the person who asked, each with their rank."""

    rows: list[tuple[int, Solver]]
    names: Names
    now: float


async def solving(app: App, actor: Actor, attempt: Attempt) -> Solving:
    await _require_no_match_there(app, actor, puzzle_of(attempt))
    yesterdays, mistakes_due = None, 0
    if attempt.over:
        mistakes_due = (await mistakes.overview(app, actor)).puzzles.due
        yesterdays = await puzzles.of_day(app.db, actor.user_id, puzzle_book.day_of(actor.now) - 1)
    preferences = await people.preferences(app, actor)
    return Solving(
        attempt,
        await puzzles.solver(app.db, actor.user_id),
        actor.now,
        (await chats.chat_of(app, actor)).look,
        preferences.text_board,
        yesterdays if yesterdays and not yesterdays.over else None,
        not attempt.own and not await puzzles.has_solved(app.db, actor.user_id),
        None if attempt.own else await ratings.rating_of(app.db, attempt.puzzle_id),
        mistakes_due,
        preferences.confirm,
        app.touch_board,
    )


async def table(app: App, actor: Actor) -> Table:
    everyone = ranked(
        await puzzles.table(app.db, actor.chat_id, actor.now),
        lambda solver: (solver.streak_at(actor.now), solver.dailies, solver.rating),
    )
    own = [row for row in everyone[_TABLE_ROWS:] if row[1].user_id == actor.user_id]
    rows = everyone[:_TABLE_ROWS] + own
    known = await people.names_here(app, actor, (solver.user_id for _, solver in rows))
    return Table(rows, known, actor.now)


async def share(
    app: App, actor: Actor, attempt_id: int, post: Callable[[Solving], Awaitable[object]]
) -> None:
    """Once in each chat. It is noted before it is posted, so that a double click posts one."""
    attempt = await find(app, actor, attempt_id)
    if not attempt.over or attempt.own:
        raise outdated()
    result = await solving(app, actor, attempt)
    app.allowance.spend(actor.user_id, actor.now)
    await chats.register(app, actor)
    if not await puzzles.add_share(app.db, attempt_id, actor.chat_id):
        raise Refusal("You have already shared this result here.")
    try:
        await post(result)
    except Exception:
        await puzzles.drop_share(app.db, attempt_id, actor.chat_id)
        raise


def puzzle_of(attempt: Attempt) -> Puzzle:
    return attempt.own.puzzle if attempt.own else puzzle_book.puzzle(attempt.puzzle_id)


def game_of(attempt: Attempt) -> Game:
    return puzzle_of(attempt).game(attempt.steps)


async def solved_game(app: App, actor: Actor, attempt_id: int) -> tuple[Game, int]:
    """Of a puzzle that is over: its game with a solution, and the turns that led to the puzzle."""
    attempt = await find(app, actor, attempt_id)
    if not attempt.over:
        raise outdated()
    puzzle = puzzle_of(attempt)
    await _require_no_match_there(app, actor, puzzle)
    steps = attempt.steps if attempt.stage is Stage.SOLVED else puzzle.solution
    return puzzle.game(steps), len(puzzle.game().turns)


def turns_left(attempt: Attempt, game: Game) -> int:
    puzzle = puzzle_of(attempt)
    played = game.turns[len(puzzle.game().turns) :]
    return puzzle.kind.turns - sum(turn.complete and turn.side is SOLVER for turn in played)


async def open_daily(app: App, actor: Actor, day: int) -> Attempt:
    """An unfinished one is taken up where it stood."""
    user_id, puzzle = actor.user_id, await puzzle_book.daily(app, day)
    async with _enrolled(app, actor) as tx:
        if not (attempt := await puzzles.of_day(tx, user_id, day)):
            rated = puzzle.id not in await puzzles.seen(tx, user_id)
            return await puzzles.begin(tx, user_id, puzzle.id, day, rated)
        if attempt.stage is Stage.SOLVED:
            await streaks.note_visit(tx, user_id, day, actor.now)
        return attempt


async def open_practice(app: App, actor: Actor, easy: bool = False) -> Attempt:
    """An unfinished one comes first, so that no puzzle can be skipped for free."""
    user_id, today = actor.user_id, puzzle_book.day_of(actor.now)
    async with _enrolled(app, actor) as tx:
        for attempt in await puzzles.unfinished_practice(tx, user_id):
            if not easy or puzzle_book.puzzle(attempt.puzzle_id).easy:
                return attempt
        seen = await puzzles.seen(tx, user_id)
        puzzle = await ratings.practice(tx, user_id, seen, today, easy)
        return await puzzles.begin(tx, user_id, puzzle.id, None, rated=puzzle.id not in seen)


async def open_own(app: App, actor: Actor, match_id: int = 0) -> Attempt | None:
    """The next of their mistakes, from that match if it has any. It joins no chat's table."""
    refused = None
    for own in await mistakes.due(app, actor, match_id):
        try:
            await _require_no_match_there(app, actor, own.puzzle)
        except Refusal as refusal:
            refused = refusal
            continue
        async with app.db.transaction() as tx:
            return await puzzles.take_up_own(tx, own.id)
    if refused:
        raise refused
    return None


@asynccontextmanager
async def _enrolled(app: App, actor: Actor) -> AsyncIterator[Session]:
    await chats.register(app, actor)
    async with app.db.transaction() as tx:
        if await puzzles.enrol(tx, actor.chat_id, actor.user_id):
            await names.save(tx, actor.user_id, actor.chat_id, actor.name)
            await day_results.welcome(app, tx, actor.user_id, puzzle_book.day_of(actor.now))
        yield tx


async def find(app: App, actor: Actor, attempt_id: int) -> Attempt:
    attempt = await puzzles.get(app.db, actor.user_id, attempt_id)
    if not attempt:
        raise outdated()
    return attempt


async def move(
    app: App, actor: Actor, attempt_id: int, version: int, steps: Sequence[Direction]
) -> Attempt:
    """Raises `IllegalStep`."""
    async with _at(app, actor, attempt_id, version, Stage.SOLVING) as attempt:
        game = game_of(attempt).play_turn(steps)
        attempt = replace(attempt, steps=attempt.steps + format_path(steps))
        if not game.mid_turn:
            if attempt.own and attempt.own.puzzle.mistake.is_deep:
                app.allowance.spend(actor.user_id, actor.now)
            attempt = await asyncio.to_thread(_judged, attempt, game)
        return await _commit(app, attempt, actor.now)


async def undo(app: App, actor: Actor, attempt_id: int, version: int) -> Attempt:
    async with _at(app, actor, attempt_id, version, Stage.SOLVING) as attempt:
        if not game_of(attempt).mid_turn:
            raise Refusal("There is no step of this turn to undo.")
        return await _commit(app, replace(attempt, steps=attempt.steps[:-1]), actor.now)


async def try_again(app: App, actor: Actor, attempt_id: int, version: int) -> Attempt:
    async with _at(app, actor, attempt_id, version, Stage.MISSED) as attempt:
        return await _commit(app, replace(attempt, steps="", stage=Stage.SOLVING), actor.now)


async def still_open(app: App, actor: Actor, attempt_id: int, version: int) -> Attempt:
    async with _at(app, actor, attempt_id, version, Stage.SOLVING, Stage.MISSED) as attempt:
        return attempt


async def give_up(app: App, actor: Actor, attempt_id: int, version: int) -> Attempt:
    async with _at(app, actor, attempt_id, version, Stage.SOLVING, Stage.MISSED) as attempt:
        return await _commit(app, replace(attempt, stage=Stage.FAILED), actor.now)


@asynccontextmanager
async def _at(
    app: App, actor: Actor, attempt_id: int, version: int, *stages: Stage
) -> AsyncIterator[Attempt]:
    async with app.lock("puzzle", attempt_id):
        attempt = await find(app, actor, attempt_id)
        if attempt.version != version or attempt.stage not in stages:
            raise stale()
        await _require_no_match_there(app, actor, puzzle_of(attempt))
        yield attempt


async def _require_no_match_there(app: App, actor: Actor, puzzle: Puzzle) -> None:
    """For the book, only their own matches count, or any two people could close it for all."""
    if isinstance(puzzle, OwnPuzzle):
        await fair_play.require_not_running(app, actor, puzzle.game())
    for stored in await match_lists.playing_of(app.db, actor.user_id):
        if not stored.computer and puzzle.bears_on(stored.match.game):
            raise Refusal(
                "A match that you are playing has reached this puzzle's position. "
                "Finish the match first."
            )


def _judged(attempt: Attempt, game: Game) -> Attempt:
    left = turns_left(attempt, game)
    try:
        right, reply = puzzle_of(attempt).judge(game.position, left)
    except TooBig:
        raise Refusal(
            "That turn has too many answers for me to check. It costs no try: look for another."
        ) from None
    attempt = replace(attempt, steps=attempt.steps + format_path(reply))
    if not right:
        misses = attempt.misses + 1
        return replace(
            attempt, misses=misses, stage=Stage.MISSED if misses < TRIES else Stage.FAILED
        )
    done = not left or game.play(reply).outcome
    return replace(attempt, stage=Stage.SOLVED) if done else attempt


async def _commit(app: App, attempt: Attempt, now: float) -> Attempt:
    attempt = replace(attempt, version=attempt.version + 1)
    counts = attempt.stage is not Stage.SOLVING and not attempt.own
    async with app.db.transaction() as tx:
        if counts:
            solver = await puzzles.solver(tx, attempt.user_id)
            # The first try alone moves the rating.
            if attempt.rated and attempt.rating_change is None:
                solver, attempt = await ratings.rate_first_try(tx, solver, attempt)
            if attempt.stage is Stage.SOLVED and attempt.day:
                solver = await _with_daily(tx, solver, attempt.day, now)
                await day_results.follow(app, tx, attempt.user_id)
        elif attempt.own and attempt.over:
            due_at = mistakes.returns_at(now) if attempt.stage is Stage.FAILED else None
            await own_puzzles.set_due(tx, attempt.own.id, due_at)
            attempt = replace(attempt, own=attempt.own._replace(due_at=due_at))
        if not await puzzles.save(tx, attempt):
            raise stale()
        if counts:
            await puzzles.save_solver(tx, solver)
        app.announce_after(tx, AttemptChanged(attempt.id))
    return attempt


async def _with_daily(tx: Session, solver: Solver, day: int, now: float) -> Solver:
    solver = replace(solver, dailies=solver.dailies + 1)
    # A puzzle that was opened on its day may be finished on the next.
    if day < puzzle_book.day_of(now) - 1:
        return solver
    streak = await streaks.count(tx, solver.user_id, day, now)
    return replace(
        solver,
        streak=streak,
        streak_day=max(solver.streak_day, day),
        best_streak=max(solver.best_streak, streak),
    )
