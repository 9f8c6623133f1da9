"""/puzzle, and its pad."""

from collections.abc import Awaitable

from discord import app_commands

from bot.handlers import daily_post
from bot.handlers.options import choices
from bot.i18n import N_
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.usecases import puzzle_book, puzzles
from bot.usecases.refusal import Refusal, outdated
from bot.views import puzzle as view
from bot.views.pad import path_box
from bot.views.page import Page
from rules import Direction, parse_path
from storage import puzzles as stored_puzzles
from storage import users
from storage.puzzles import Attempt

feature = Feature()

_KINDS = {
    "daily": N_("Today's puzzle"),
    "practice": N_("Another puzzle, near my strength"),
    "table": N_("This chat's puzzle table"),
}


@feature.command
@app_commands.command(description=N_("Solve the puzzle of the day, or practise"))
@app_commands.describe(
    show=N_("Today's puzzle (the default), another one, or the table"),
    post=N_("For managers: whether to post each day's puzzle in this channel"),
)
@app_commands.choices(show=choices(_KINDS))
@answered
async def puzzle(call: Call, show: str = "daily", post: bool | None = None) -> None:
    if post is not None:
        await daily_post.switch(call, post)
    elif show == "table":
        t, today = await places.chat_language(call), puzzle_book.day_of(call.now)
        solvers = await stored_puzzles.table(call.app.db, call.chat_id, today)
        await call.share(view.table(t, solvers, call.user_id, today))
    else:
        await _open(call, daily=show == "daily")


async def _open(call: Call, daily: bool) -> None:
    await places.register(call)
    await call.tell(await _board(call, await puzzles.open_puzzle(call.app, call.actor, daily)))


async def _board(call: Call, attempt: Attempt) -> Page:
    return view.board(
        call.t,
        attempt,
        await stored_puzzles.solver(call.app.db, call.user_id),
        puzzle_book.day_of(call.now),
        (await places.chat_of(call)).look,
        (await users.get(call.app.db, call.user_id)).text_board,
    )


async def _show(call: Call, attempt_id: int, change: Awaitable[Attempt]) -> None:
    """Also after a refusal, since the same puzzle may be open in two messages."""
    async with call.app.lock("puzzle-board", attempt_id):
        try:
            await call.update(await _board(call, await change))
        except Refusal:
            attempt = await puzzles.find(call.app, call.actor, attempt_id)
            await call.update(await _board(call, attempt))
            raise


@feature.action("puzzle-day")
async def open_from_post(call: Call, day: int) -> None:
    await _open(call, daily=True)
    if day != puzzle_book.day_of(call.now):
        await call.tell(call.t("That day is over, so this is today's puzzle."))


@feature.action("puzzle-more")
async def practise(call: Call) -> None:
    await _open(call, daily=False)


@feature.action("puzzle-step")
async def step(call: Call, attempt_id: int, version: int, direction: Direction) -> None:
    call.require_private_message()
    move = puzzles.move(call.app, call.actor, attempt_id, version, [direction])
    await _show(call, attempt_id, move)


@feature.action("puzzle-type")
async def open_path_box(call: Call, attempt_id: int, version: int) -> None:
    await puzzles.find(call.app, call.actor, attempt_id)
    await call.ask(path_box(call.t, "puzzle-typed", attempt_id, version))


@feature.action("puzzle-typed")
async def play_typed_path(call: Call, attempt_id: int, version: int) -> None:
    call.require_private_message()
    steps = parse_path(call.field("path"))
    await _show(call, attempt_id, puzzles.move(call.app, call.actor, attempt_id, version, steps))


@feature.action("puzzle-undo")
async def undo(call: Call, attempt_id: int, version: int) -> None:
    call.require_private_message()
    await _show(call, attempt_id, puzzles.undo(call.app, call.actor, attempt_id, version))


@feature.action("puzzle-again")
async def try_again(call: Call, attempt_id: int, version: int) -> None:
    call.require_private_message()
    await _show(call, attempt_id, puzzles.try_again(call.app, call.actor, attempt_id, version))


@feature.action("puzzle-quit")
async def give_up(call: Call, attempt_id: int, version: int) -> None:
    call.require_private_message()
    await _show(call, attempt_id, puzzles.give_up(call.app, call.actor, attempt_id, version))


@feature.action("puzzle-share")
async def share(call: Call, attempt_id: int) -> None:
    attempt = await puzzles.find(call.app, call.actor, attempt_id)
    if not attempt.over:
        raise outdated()
    call.app.heavy.spend(call.user_id, call.now)
    solver = await stored_puzzles.solver(call.app.db, call.user_id)
    t = await places.chat_language(call)
    await call.post(view.shared(t, attempt, solver, puzzle_book.day_of(call.now)))


@feature.action("puzzle-table")
async def show_table(call: Call) -> None:
    today = puzzle_book.day_of(call.now)
    solvers = await stored_puzzles.table(call.app.db, call.chat_id, today)
    await call.tell(view.table(call.t, solvers, call.user_id, today))
