"""/learn, and its pad."""

import asyncio
from collections.abc import Sequence

from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.core.refusal import outdated
from bot.features.learn import learning
from bot.features.learn.views import lessons as view
from bot.i18n import N_
from rules import Direction

feature = Feature()

# Long enough to see where the ball went.
_PRAISE_SECONDS = 1.5


@feature.command("learn", N_("Learn by playing: ten tiny lessons, in private"))
async def learn(ctx: Context) -> None:
    await carry_on(ctx)


@feature.action("learn", command="learn")
async def carry_on(ctx: Context) -> None:
    if lesson := learning.first_left(await learning.passed_by(ctx.app, ctx.actor)):
        await _show(ctx, lesson.name, False, ())
    else:
        await show_contents(ctx)


@feature.action("lessons", command="learn")
async def show_contents(ctx: Context) -> None:
    passed = await learning.passed_by(ctx.app, ctx.actor)
    await ctx.conclude(view.contents(ctx.t, passed, ctx.app.beginner_works))


@feature.action("lesson-pick")
async def pick(ctx: Context) -> None:
    if len(ctx.values) != 1:
        raise outdated()
    await _show(ctx, ctx.values[0], False, ())


@feature.action("lesson", command="learn")
async def open_lesson(ctx: Context, name: str, guided: bool, played: PackedSteps) -> None:
    await _show(ctx, name, guided, played.steps)


@feature.pad(view.PAD)
async def move(
    ctx: Context, name: str, guided: bool, played: PackedSteps, steps: Sequence[Direction]
) -> None:
    await _show(ctx, name, guided, played.steps, steps)


@feature.action("lesson-undo")
async def undo(ctx: Context, name: str, guided: bool, played: PackedSteps) -> None:
    await _show(ctx, name, guided, played.steps[:-1])


async def _show(
    ctx: Context,
    name: str,
    guided: bool,
    played: Sequence[Direction],
    steps: Sequence[Direction] = (),
) -> None:
    latest = ctx.app.cache("lesson presses", 1000)
    latest[ctx.actor.user_id] = ctx.actor.interaction_id
    state = await learning.play(ctx.app, ctx.actor, name, played, steps)
    await ctx.conclude(view.lesson(ctx.t, state, guided, ctx.app.beginner_works))
    if following := learning.follows_by_itself(state):
        await asyncio.sleep(_PRAISE_SECONDS)
        if latest.get(ctx.actor.user_id) == ctx.actor.interaction_id and ctx.from_private_message:
            await _show(ctx, following.name, False, ())
