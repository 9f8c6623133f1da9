"""/resign, and the Resign button."""

from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.features.board.views import buttons, prompts
from bot.i18n import N_
from bot.match import play, resigning
from bot.match.resigning import Cost, Resignation

feature = Feature()
feature.hook(hooks.TOOLS, buttons.resign, order=3)


@feature.command("resign", N_("Give up your match"))
async def resign(ctx: Context) -> None:
    found = await play.candidates(ctx.app, ctx.actor)
    if play.is_meant(found, ctx.actor):
        await _show(ctx, await resigning.resign(ctx.app, ctx.actor, found[0].id))
    else:
        await ctx.tell(prompts.which_to_resign(ctx.t, found, ctx.actor))


@feature.action("help-resign", command="resign")
async def ask_from_help(ctx: Context) -> None:
    """The command acts at once, but a button can be pressed out of curiosity."""
    ctx.leave_message_behind()
    found = await play.candidates(ctx.app, ctx.actor)
    if play.is_meant(found, ctx.actor):
        await ctx.tell(prompts.confirm_resignation(ctx.t, found[0]))
    else:
        await ctx.tell(prompts.which_to_resign(ctx.t, found, ctx.actor))


@feature.action("resign")
async def ask(ctx: Context, match_id: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        stored = await play.check(ctx.app, ctx.actor, match_id, None)
    await ctx.tell(prompts.confirm_resignation(ctx.t, stored))


@feature.action("resign-at")
async def confirm(ctx: Context, match_id: int, told: Cost) -> None:
    await _show(ctx, await resigning.resign(ctx.app, ctx.actor, match_id, told=told))


@feature.action("resign-now")
async def confirm_from_old_prompt(ctx: Context, match_id: int, version: int) -> None:
    """Its id does not say what cost was named, so any change to the match asks again."""
    await _show(ctx, await resigning.resign(ctx.app, ctx.actor, match_id, version=version))


async def _show(ctx: Context, resignation: Resignation) -> None:
    stored, missing = resignation
    if missing:
        said = ctx.t.plural(
            "You voted to resign. It takes {n} more vote from your team.",
            "You voted to resign. It takes {n} more votes from your team.",
            missing,
        )
        await ctx.boards.confirm(ctx, stored, said)
    elif stored.playing:
        await ctx.conclude(prompts.confirm_resignation(ctx.t, stored, again=True))
    else:
        await ctx.boards.show(ctx, stored, ctx.t("You resigned."))
