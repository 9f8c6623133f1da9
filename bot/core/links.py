"""Links to the touch board. Each is a secret that lets one person into one room."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from bot.core import chats, limits
from bot.core.app import Actor, App
from bot.core.events import Event
from storage import links
from storage.links import Link
from storage.session import Transaction

DAY = 86_400.0


@dataclass(frozen=True)
class LinksEnded(Event):
    """Some of that person's links may be gone."""

    user_id: int


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


async def issue(
    app: App,
    actor: Actor,
    language: str,
    kind: str,
    subject: str,
    rights: Collection[str],
    expires_at: float,
) -> str:
    """Gives the secret, which cannot be had again."""
    secret = secrets.token_urlsafe(24)
    room = kind, subject, frozenset(rights), expires_at
    click = actor.name, actor.place.at(None), actor.locale, actor.interaction_id
    await chats.register(app, actor)
    async with app.db.batch() as writes:
        # Room is made first, since a derived link counts as being as old as its parent.
        await links.keep_newest(writes, actor.user_id, limits.LINKS - 1)
        await links.add(writes, Link(_digest(secret), *room, actor.user_id, language, *click))
    app.events.announce(LinksEnded(actor.user_id))
    return secret


async def derive(app: App, link: Link, kind: str, subject: str, rights: Collection[str]) -> str:
    """For a page that leads on to another room. The new link lasts no longer than this one."""
    actor = owner(link, link.expires_at)
    return await issue(app, actor, link.language, kind, subject, rights, link.expires_at)


async def find(app: App, secret: str, now: float) -> Link | None:
    link = await links.get(app.db, _digest(secret))
    return link if link and now < link.expires_at else None


async def stands(app: App, link: Link) -> bool:
    return bool(await links.get(app.db, link.digest))


async def lead_on(app: App, link: Link, subject: str) -> None:
    """To another room of its kind, where a page that reconnects then finds itself."""
    await links.set_subject(app.db, link.digest, subject)


def owner(link: Link, now: float) -> Actor:
    return Actor(link.user_id, link.name, link.place, link.locale, link.interaction_id, now)


async def revoke(app: App, user_id: int) -> None:
    """All of that person's."""
    await links.keep_newest(app.db, user_id, 0)
    app.events.announce(LinksEnded(user_id))


async def end_with_ban(app: App, tx: Transaction, chat_id: int, user_id: int) -> None:
    await links.delete_in(tx, chat_id, user_id)
    app.announce_after(tx, LinksEnded(user_id))


async def end_with_person(app: App, tx: Transaction, user_id: int) -> None:
    """The rows go with the person's own."""
    app.announce_after(tx, LinksEnded(user_id))


async def delete_expired(app: App, now: float) -> float | None:
    """Says when the next one expires."""
    if (due := await links.next_expiry(app.db)) is None or due > now:
        return due
    await links.delete_expired(app.db, now)
    return await links.next_expiry(app.db)
