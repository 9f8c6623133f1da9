"""Blocks: two people who are never put into a match against each other."""

from collections.abc import Awaitable, Callable, Collection

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.hooks import Hook
from bot.core.refusal import Person, Refusal
from storage import blocks
from storage.session import Session, Transaction

# In the transaction that stores a block: who blocks, and then whom.
BLOCKING: Hook[Callable[[App, Transaction, int, int], Awaitable[None]]] = Hook()


def unavailable(user_id: int) -> Refusal:
    """The same for a block as for a preference, so that nobody learns of being blocked."""
    return Refusal("{player} is not taking this challenge just now.", player=Person(user_id))


async def has_blocked(db: Session, user_id: int, other_id: int) -> bool:
    return bool(await blocks.made(db, [user_id], [other_id]))


async def stands_between(db: Session, ones: Collection[int], others: Collection[int]) -> bool:
    """Whether someone in either group has blocked someone in the other."""
    return bool(await blocks.made(db, ones, others) or await blocks.made(db, others, ones))


async def require_unblocked(tx: Session, user_id: int, other_id: int) -> None:
    if await has_blocked(tx, user_id, other_id):
        raise Refusal(
            "You have blocked {player}. `/preferences` can undo that.", player=Person(other_id)
        )
    if await has_blocked(tx, other_id, user_id):
        raise unavailable(other_id)


async def block(app: App, tx: Transaction, user_id: int, blocked_id: int) -> None:
    if len(await blocks.blocked_by(tx, user_id)) >= limits.BLOCKS:
        raise Refusal(
            "You are at the limit of {limit} blocked people. `/preferences` can let nobody "
            "challenge you.",
            limit=limits.BLOCKS,
        )
    await blocks.add(tx, user_id, blocked_id)
    for hook in app.hooks[BLOCKING]:
        await hook(app, tx, user_id, blocked_id)


async def switch(app: App, actor: Actor, user_id: int) -> None:
    """Block that person, or unblock them if they are blocked."""
    if user_id == actor.user_id:
        raise Refusal("You cannot block yourself.")
    async with app.db.transaction() as tx:
        if await has_blocked(tx, actor.user_id, user_id):
            await blocks.remove(tx, actor.user_id, user_id)
        else:
            await block(app, tx, actor.user_id, user_id)


async def unblock_all(app: App, actor: Actor) -> None:
    async with app.db.transaction() as tx:
        await blocks.remove_all(tx, actor.user_id)
