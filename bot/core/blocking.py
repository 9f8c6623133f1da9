"""Blocks: two people who are never put into a match with each other."""

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Person, Refusal
from storage import blocks
from storage.database import Session


def unavailable(user_id: int) -> Refusal:
    """The same for a block as for a preference, so that nobody learns of being blocked."""
    return Refusal("{player} is not taking this challenge just now.", player=Person(user_id))


async def require_unblocked(tx: Session, user_id: int, other_id: int) -> None:
    if other_id in await blocks.blocked_by(tx, user_id):
        raise Refusal(
            "You have blocked {player}. `/preferences` can undo that.", player=Person(other_id)
        )
    if await blocks.between(tx, user_id, other_id):
        raise unavailable(other_id)


async def block(tx: Session, user_id: int, blocked_id: int) -> None:
    if len(await blocks.blocked_by(tx, user_id)) >= limits.BLOCKS:
        raise Refusal(
            "You are at the limit of {limit} blocked people. `/preferences` can let nobody "
            "challenge you.",
            limit=limits.BLOCKS,
        )
    await blocks.add(tx, user_id, blocked_id)


async def switch(app: App, actor: Actor, user_id: int) -> None:
    """Block that person, or unblock them if they are blocked."""
    if user_id == actor.user_id:
        raise Refusal("You cannot block yourself.")
    async with app.db.transaction() as tx:
        if user_id in await blocks.blocked_by(tx, actor.user_id):
            await blocks.remove(tx, actor.user_id, user_id)
        else:
            await block(tx, actor.user_id, user_id)


async def unblock_all(app: App, actor: Actor) -> None:
    async with app.db.transaction() as tx:
        for user_id in await blocks.blocked_by(tx, actor.user_id):
            await blocks.remove(tx, actor.user_id, user_id)
