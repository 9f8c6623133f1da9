"""Keeps those whom a server has barred from starting or joining a match there."""

from collections.abc import Mapping

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from rules import Side
from storage import bans
from storage.database import Session
from storage.matches import NewMatch
from storage.values import Place


async def require_welcome(db: Session, actor: Actor, *others: int | None) -> None:
    """Refuse if the actor's chat has barred them, or one of those they want to play with."""
    if await bans.holds(db, actor.chat_id, actor.user_id):
        raise Refusal("A manager has barred you from playing in this server.")
    for user_id in filter(None, others):
        if await bans.holds(db, actor.chat_id, user_id):
            raise Refusal("{player} cannot play in this server.", player=f"<@{user_id}>")


async def admit(app: App, actor: Actor) -> None:
    await require_welcome(app.db, actor)


async def require_players(
    db: Session, actor: Actor, new: NewMatch, where: Place | Mapping[Side, Place]
) -> None:
    """A tournament asks when someone joins it, so that a bar cannot stall its rounds."""
    if new.tournament_id:
        return
    if isinstance(where, Place):
        await require_welcome(db, actor, *(u.id for u in (*new.first.users, *new.second.users)))
        return
    await require_welcome(db, actor)
    for side, seat in zip(Side, (new.first, new.second), strict=True):
        if seat.user and await bans.holds(db, where[side].chat_id, seat.user.id):
            raise Refusal("Your opponent no longer plays here.")  # A stranger is not named.
