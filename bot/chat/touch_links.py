"""The button that opens a room of the touch board."""

from collections.abc import Collection

from bot.chat.context import Context
from bot.chat.page import Item, link
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import links
from bot.core.refusal import Refusal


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
    ctx.services.scheduler.wake_at(ends, delete_expired, ctx.services)
    return link(ctx.t("Open the touch board"), f"{address}/#{secret}")


async def delete_expired(services: Services) -> float | None:
    return await links.delete_expired(services.app, now())
