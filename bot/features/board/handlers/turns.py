"""Shows what became of a person's steps, whichever control sent them."""

from bot.chat import words
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import PackedSteps
from bot.features.board.views import prompts
from bot.features.board.views.plan import plan_board
from bot.match import plans, turns
from bot.match.turns import Result, Unconfirmed, Unfinished
from bot.match.voting import Vote
from storage.users import Confirm

feature = Feature()


async def show_steps(ctx: Context, result: Result) -> None:
    path = words.arrows(result.path)
    if isinstance(result, Unconfirmed):
        await ctx.tell(prompts.confirm_steps(ctx.t, result))
    elif isinstance(result, Unfinished):
        plan = await plans.carry_on(ctx.app, ctx.actor, result)
        note = ctx.t("That bounces. Finish the turn here, and press **Submit** to propose it.")
        await ctx.conclude(plan_board(ctx.t, plan, note))
    elif isinstance(result, Vote):
        path += f" (**{result.letter}**)"
        said = (
            ctx.t("Your team played {path}.", path=path)
            if result.played
            else ctx.t(
                "You back {path}. You can change your vote until the turn is played.", path=path
            )
        )
        await ctx.boards.confirm(ctx, result.stored, said, evident=result.evident)
    else:
        await ctx.boards.answer(ctx, result.stored, lambda: ctx.t("Played {path}.", path=path))
        if ctx.message_id and not ctx.from_private_message and turns.slipped(result, ctx.actor):
            await ctx.tell(prompts.offer_confirming(ctx.t))


@feature.action("confirm", private=True)
async def confirm(ctx: Context, match_id: int, seen: int, path: PackedSteps) -> None:
    await show_steps(
        ctx, await turns.move_from(ctx.app, ctx.actor, match_id, seen, path.steps, Confirm.NEVER)
    )
