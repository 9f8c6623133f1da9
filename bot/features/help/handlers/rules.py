"""/rules."""

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core.chats import chat_of
from bot.features.help.views.rules import rules_card
from bot.i18n import N_

feature = Feature()


@feature.action("rules", command="rules")
async def teach(ctx: Context) -> None:
    look = (await chat_of(ctx.app, ctx.actor)).look
    await ctx.tell(rules_card(ctx.t, await places.chat_language(ctx), look, ctx.app.beginner_works))


@feature.command("rules", N_("Learn paper soccer in a minute"))
async def rules(ctx: Context) -> None:
    await teach(ctx)
