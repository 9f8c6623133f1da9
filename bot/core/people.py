"""What the bot knows of a person: their preferences, and the name that lists show."""

from collections.abc import Awaitable, Callable, Iterable

from bot.core.app import Actor, App
from bot.core.hooks import Hook
from storage import chats, names, users
from storage.names import Names
from storage.session import Transaction
from storage.users import User

# Just before a person is erased, in the same transaction.
FORGETTING: Hook[Callable[[App, Transaction, int], Awaitable[None]]] = Hook()
# In the transaction that switches one of a person's preferences on or off.
SWITCHING: Hook[Callable[[App, Transaction, int], Awaitable[None]]] = Hook()


async def note_seen(app: App, actor: Actor, *, bot_is_member: bool) -> None:
    await names.save(app.db, actor.user_id, actor.chat_id, actor.name)
    if actor.place.in_server and not bot_is_member:
        await chats.set_in_use_without_bot(app.db, actor.chat_id)


async def names_here(app: App, actor: Actor, user_ids: Iterable[int | None]) -> Names:
    """The names last seen in the actor's chat. Someone not yet seen there is left out."""
    return await names.in_chat(app.db, actor.chat_id, user_ids) | {actor.user_id: actor.name}


async def preferences(app: App, actor: Actor) -> User:
    return await users.get(app.db, actor.user_id)
