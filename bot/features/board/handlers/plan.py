"""The Plan button, a plan's own controls, and prepared replies."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.chat import words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.chat.page import Page
from bot.features.board.handlers.turns import show_steps
from bot.features.board.views import buttons
from bot.features.board.views import plan as view
from bot.match import plans, prepared
from bot.match.plans import CannotSubmit, PlanKey
from bot.match.turns import Played
from rules import Direction

feature = Feature()
feature.hook(hooks.TOOLS, buttons.plan)


@feature.action("plan")
async def begin(ctx: Context, match_id: int) -> None:
    """On a private message, this starts afresh in its place."""
    async with ctx.boards.repairing(ctx, match_id, None):
        plan = await plans.begin(ctx.app, ctx.actor, match_id)
    await ctx.conclude(view.plan_board(ctx.t, plan))


@feature.pad(view.PAD)
async def extend(
    ctx: Context,
    match_id: int,
    length: int,
    seen: int,
    line: PackedSteps,
    steps: Sequence[Direction],
) -> None:
    key = PlanKey(match_id, length, seen, line.steps)
    await ctx.update(view.plan_board(ctx.t, await plans.extend(ctx.app, ctx.actor, key, steps)))


@feature.action("plan-undo", private=True)
async def undo(ctx: Context, match_id: int, length: int, seen: int, line: PackedSteps) -> None:
    key = PlanKey(match_id, length, seen, line.steps)
    await ctx.update(view.plan_board(ctx.t, await plans.undo(ctx.app, ctx.actor, key)))


@asynccontextmanager
async def _explaining_on_the_plan(ctx: Context) -> AsyncIterator[None]:
    try:
        yield
    except CannotSubmit as refusal:
        await ctx.update(view.plan_board(ctx.t, refusal.plan, words.refusal(ctx.t, refusal)))


@feature.action("plan-play", private=True)
async def submit(ctx: Context, match_id: int, length: int, seen: int, line: PackedSteps) -> None:
    key = PlanKey(match_id, length, seen, line.steps)
    async with _explaining_on_the_plan(ctx):
        result, rest = await plans.submit(ctx.app, ctx.actor, key)
        if not isinstance(result, Played):
            await show_steps(ctx, result)
            return

        def confirmation(link: str) -> Page:
            said = ctx.t("Played {path}.", path=words.arrows(result.path))
            if rest:
                return view.plan_board(ctx.t, rest, said)
            return view.submitted(ctx.t, match_id, f"{said} {link}", result.stored.playing)

        await ctx.boards.show(ctx, result.stored, confirmation)


@feature.action("plan-save", private=True)
async def save(ctx: Context, match_id: int, length: int, seen: int, line: PackedSteps) -> None:
    key = PlanKey(match_id, length, seen, line.steps)
    async with _explaining_on_the_plan(ctx):
        plan, count = await prepared.save(ctx.app, ctx.actor, key)
        saved = ctx.t.plural("Saved {n} reply.", "Saved {n} replies.", count)
        await ctx.update(view.plan_board(ctx.t, plan, saved))


@feature.action("replies")
async def list_replies(ctx: Context, match_id: int) -> None:
    """In a message of its own, since a plan lives only in its message."""
    page = view.replies(ctx.t, await prepared.listed(ctx.app, ctx.actor, match_id))
    await ctx.tell_instead(("replies", ctx.actor.user_id), page)


@feature.action("reply-delete", private=True)
async def delete_reply(ctx: Context, match_id: int) -> None:
    left = await prepared.delete(ctx.app, ctx.actor, match_id, ctx.chosen_number)
    await ctx.update(view.replies(ctx.t, left))


@feature.action("replies-delete", private=True)
async def delete_replies(ctx: Context, match_id: int) -> None:
    await ctx.update(view.replies(ctx.t, await prepared.delete(ctx.app, ctx.actor, match_id, None)))
