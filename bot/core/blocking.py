"""Being left alone: blocks, who may challenge a person, and a limit on pestering."""

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from storage import blocks, users
from storage.challenges import Challenge
from storage.database import Session
from storage.users import Challengers

_PESTERING_SECONDS = 86_400


def _unavailable(user_id: int) -> Refusal:
    """The same for a block as for a preference, so that nobody learns of being blocked."""
    return Refusal("{player} is not taking this challenge just now.", player=f"<@{user_id}>")


async def require_unblocked(tx: Session, user_id: int, other_id: int) -> None:
    if other_id in await blocks.blocked_by(tx, user_id):
        raise Refusal(
            "You have blocked {player}. `/preferences` can undo that.", player=f"<@{other_id}>"
        )
    if await blocks.between(tx, user_id, other_id):
        raise _unavailable(other_id)


async def admit(tx: Session, challenge: Challenge) -> None:
    """Refuse a challenge that its opponent does not want, and otherwise count it as unanswered."""
    challenger_id, opponent_id = challenge.challenger_id, challenge.opponent_id
    if not opponent_id:
        return
    await require_unblocked(tx, challenger_id, opponent_id)
    wanted = (await users.get(tx, opponent_id)).challengers
    welcome = wanted is Challengers.ANYONE or (
        wanted is Challengers.RIVALS and await blocks.have_played(tx, opponent_id, challenger_id)
    )
    if not welcome:
        raise _unavailable(opponent_id)
    count, last_at = await blocks.unanswered(tx, challenger_id, opponent_id)
    if challenge.created_at >= last_at + _PESTERING_SECONDS:
        count = 0
    if count >= limits.UNANSWERED_CHALLENGES:
        raise Refusal(
            "{player} has not answered your last {limit} challenges. You can ask again {when}.",
            player=f"<@{opponent_id}>",
            limit=limits.UNANSWERED_CHALLENGES,
            when=f"<t:{int(last_at + _PESTERING_SECONDS)}:R>",
        )
    await users.ensure(tx, challenger_id, opponent_id)
    await blocks.set_unanswered(tx, challenger_id, opponent_id, count + 1, challenge.created_at)


async def uncount(tx: Session, unposted: Challenge) -> None:
    """A challenge that nobody saw could not be answered."""
    if unposted.opponent_id:
        pair = unposted.challenger_id, unposted.opponent_id
        count, last_at = await blocks.unanswered(tx, *pair)
        await blocks.set_unanswered(tx, *pair, max(0, count - 1), last_at)


async def note_answer(tx: Session, one: int, other: int) -> None:
    await blocks.set_unanswered(tx, one, other, 0, 0)
    await blocks.set_unanswered(tx, other, one, 0, 0)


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
