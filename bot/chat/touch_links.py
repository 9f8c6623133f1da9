"""The button that opens a room of the touch board."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.chat import places
from bot.chat.context import Context
from bot.chat.page import Item, link
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.tokens import Token
from bot.chat.traffic import SEND_ERRORS, in_time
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
            rights += [POST] if places.may_write(ctx) else []
            for right in (PLAY,) if ctx.interaction.context.dm_channel else (PLAY, CHALLENGE):
                if await ctx.services.command_permissions.allows(ctx.interaction, right[1:]):
                    rights.append(right)
    return rights


async def require_right(services: Services, link: Link, right: str) -> None:
    """Before a page posts, Discord is asked: the bot is not told who is muted or thrown out."""
    if right not in link.rights:
        raise Refusal("This link cannot do that. Use the button in Discord.")
    if right == REVIEW or not (server := services.client.get_guild(link.place.chat_id)):
        return
    services.app.allowance.spend(link.user_id, now())
    try:
        member = await in_time(server.fetch_member(link.user_id))
    except discord.NotFound:
        raise places.silenced() from None
    except SEND_ERRORS:
        return  # A match with the computer needs no Discord, and a post would fail too.
    channel = server.get_channel_or_thread(link.place.channel_id)
    needed = places.to_write_in(channel) if right == POST else "view_channel"
    if member.is_timed_out() or (channel and not getattr(channel.permissions_for(member), needed)):
        raise places.silenced()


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
