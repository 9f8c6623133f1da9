"""The button that opens a room of the touch board."""

from collections.abc import Collection
from contextlib import suppress

from bot.chat import places
from bot.chat.context import Context
from bot.chat.page import Item, link
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.tokens import Token
from bot.core import links
from bot.core.refusal import Refusal
from storage.links import Link
from storage.values import Place

# What a link's owner could do in its channel when it was made: post there, and use these commands.
POST, REVIEW, PLAY, CHALLENGE = RIGHTS_HERE = "post", "/review", "/play", "/challenge"


async def rights_here(ctx: Context, *, may_post: bool = True) -> list[str]:
    """Only an interaction tells a person's roles, so a page's checks are made in advance."""
    rights = []
    with suppress(Refusal):
        await places.require_command(ctx, "review")
        rights.append(REVIEW)
    with suppress(Refusal):
        if may_post:
            await places.chat_to_play_in(ctx)
            rights.append(POST)
            for right in (PLAY,) if ctx.interaction.context.dm_channel else (PLAY, CHALLENGE):
                if await ctx.services.command_permissions.allows(ctx.interaction, right[1:]):
                    rights.append(right)
    return rights


def way_back(link: Link) -> Place:
    """Where its page posts. Where the bot can only answer, that works for a quarter of an hour."""
    return link.place.at(link.interaction_id)


async def link_button(
    ctx: Context,
    kind: str,
    subject: int | str,
    *,
    rights: Collection[str] = (),
    lasts: float = links.DAY,
) -> Item:
    """A new link for the person who asks. Put it only in a private message."""
    if not (address := ctx.services.config.public_url):
        raise Refusal("Whoever runs this bot has switched the touch board off.")
    ends = ctx.actor.now + lasts
    secret = await links.issue(ctx.app, ctx.actor, ctx.t.code, kind, str(subject), rights, ends)
    if not ctx.actor.place.reachable:
        ctx.services.messages.remember(ctx.interaction.id, Token.of(ctx.interaction, ctx.actor.now))
    ctx.services.scheduler.wake_at(ends, delete_expired, ctx.services)
    return link(ctx.t("Open the touch board"), f"{address}/#{secret}")


async def delete_expired(services: Services) -> float | None:
    return await links.delete_expired(services.app, now())
