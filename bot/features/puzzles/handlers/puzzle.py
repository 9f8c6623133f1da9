"""/puzzle, and its pad."""

from collections.abc import Awaitable, Sequence

from discord import app_commands

from bot.chat import places, positions
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices
from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.refusal import Refusal
from bot.features.puzzles import attempts, mistakes, puzzle_book, streaks
from bot.features.puzzles.daily_post import day_to_open
from bot.features.puzzles.handlers import daily_post
from bot.features.puzzles.views import mistakes as own_view
from bot.features.puzzles.views import puzzle as view
from bot.i18n import N_
from bot.match import lost_time
from rules import Direction
from storage.puzzles import Attempt

feature = Feature()
feature.hook(lost_time.OUTAGE_ENDS, streaks.excuse_outage)

_KINDS = {
    "daily": N_("Today's puzzle"),
    "easy": N_("An easy puzzle"),
    "practice": N_("Another puzzle, near my strength"),
    "mistakes": N_("Puzzles from my own games"),
    "table": N_("This chat's puzzle table"),
}


@feature.command("puzzle", N_("Solve the puzzle of the day, or practise"))
@app_commands.describe(
    show=N_("Today's puzzle (the default), another one, or the table"),
    post=N_("For managers: whether to post each day's puzzle in this channel"),
)
@app_commands.choices(show=choices(_KINDS))
async def puzzle(ctx: Context, show: str = "daily", post: bool | None = None) -> None:
    if post is not None:
        await daily_post.switch(ctx, post)
    elif show == "table":
        table = await attempts.table(ctx.app, ctx.actor)
        await ctx.share(view.table(await places.chat_language(ctx), table))
    elif show == "mistakes":
        await open_own(ctx, 0)
    elif show == "daily":
        await _open_daily(ctx, puzzle_book.day_of(ctx.actor.now))
    else:
        await _open_practice(ctx, easy=show == "easy")


@feature.duty
async def take_in_new_puzzles(services: Services) -> None:
    await puzzle_book.take_in_new_puzzles(services.app, now())


async def _open_daily(ctx: Context, day: int) -> None:
    await ctx.tell(await _board(ctx, await attempts.open_daily(ctx.app, ctx.actor, day)))


async def _open_practice(ctx: Context, easy: bool) -> None:
    await ctx.tell(await _board(ctx, await attempts.open_practice(ctx.app, ctx.actor, easy)))


async def _board(ctx: Context, attempt: Attempt, asking: bool = False) -> Page:
    more = positions.buttons(ctx.app, ctx.t, "puzzle", attempt.id)
    return view.board(ctx.t, await attempts.solving(ctx.app, ctx.actor, attempt), asking, more)


async def _show(
    ctx: Context, attempt_id: int, change: Awaitable[Attempt], asking: bool = False
) -> None:
    """Also after a refusal, since the same puzzle may be open in two messages."""
    async with ctx.app.lock("puzzle message", attempt_id):
        try:
            await ctx.update(await _board(ctx, await change, asking))
        except Refusal:
            attempt = await attempts.find(ctx.app, ctx.actor, attempt_id)
            await ctx.update(await _board(ctx, attempt))
            raise


@feature.action("puzzle-day", command="puzzle")
async def open_from_post(ctx: Context, day: int) -> None:
    opened = await day_to_open(ctx.app, ctx.actor, day)
    await _open_daily(ctx, opened)
    if opened != day:
        await ctx.tell(ctx.t("That day is over, so this is today's puzzle."))


@feature.action("puzzle-more", command="puzzle")
async def practise(ctx: Context) -> None:
    await _open_practice(ctx, easy=False)


@feature.action("puzzle-easy", command="puzzle")
async def practise_easy(ctx: Context) -> None:
    await _open_practice(ctx, easy=True)


@feature.action("puzzle-own", command="puzzle")
async def open_own(ctx: Context, match_id: int) -> None:
    """`match_id` is the match to begin with, or 0."""
    if attempt := await attempts.open_own(ctx.app, ctx.actor, match_id):
        await ctx.tell(await _board(ctx, attempt))
    else:
        overview = await mistakes.overview(ctx.app, ctx.actor)
        await ctx.tell(own_view.overview(ctx.t, overview, ctx.app.computer_works))


@feature.action("puzzle-resume")
async def resume(ctx: Context, attempt_id: int) -> None:
    await ctx.tell(await _board(ctx, await attempts.find(ctx.app, ctx.actor, attempt_id)))


@feature.pad(view.PAD)
async def move(ctx: Context, attempt_id: int, version: int, steps: Sequence[Direction]) -> None:
    await _show(ctx, attempt_id, attempts.move(ctx.app, ctx.actor, attempt_id, version, steps))


@feature.action("puzzle-undo", private=True)
async def undo(ctx: Context, attempt_id: int, version: int) -> None:
    await _show(ctx, attempt_id, attempts.undo(ctx.app, ctx.actor, attempt_id, version))


@feature.action("puzzle-again", private=True)
async def try_again(ctx: Context, attempt_id: int, version: int) -> None:
    await _show(ctx, attempt_id, attempts.try_again(ctx.app, ctx.actor, attempt_id, version))


@feature.action("puzzle-quit", private=True)
async def ask_before_giving_up(ctx: Context, attempt_id: int, version: int) -> None:
    attempt = attempts.still_open(ctx.app, ctx.actor, attempt_id, version)
    await _show(ctx, attempt_id, attempt, asking=True)


@feature.action("puzzle-stay", private=True)
async def keep_trying(ctx: Context, attempt_id: int) -> None:
    await _show(ctx, attempt_id, attempts.find(ctx.app, ctx.actor, attempt_id))


@feature.action("puzzle-reveal", private=True)
async def give_up(ctx: Context, attempt_id: int, version: int) -> None:
    await _show(ctx, attempt_id, attempts.give_up(ctx.app, ctx.actor, attempt_id, version))


@feature.action("puzzle-share")
async def share(ctx: Context, attempt_id: int) -> None:
    t = await places.chat_language(ctx)
    await attempts.share(
        ctx.app, ctx.actor, attempt_id, lambda solving: ctx.post(view.shared(t, solving))
    )


@feature.action("puzzle-table", command="puzzle")
async def show_table(ctx: Context) -> None:
    await ctx.tell(view.table(ctx.t, await attempts.table(ctx.app, ctx.actor)))
