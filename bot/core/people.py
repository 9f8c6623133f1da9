"""What the bot learns from seeing a person, and the names that lists show."""

from collections.abc import Iterable

from bot.core.app import Actor, App
from storage import chats, names
from storage.names import Names


async def note_seen(app: App, actor: Actor, *, bot_is_member: bool) -> None:
    await names.save(app.db, actor.user_id, actor.chat_id, actor.name)
    if actor.place.in_server and not bot_is_member:
        await chats.set_in_use_without_bot(app.db, actor.chat_id)


async def names_here(app: App, actor: Actor, user_ids: Iterable[int | None]) -> Names:
    """The names last seen in the actor's chat. Someone not yet seen there is left out."""
    return await names.in_chat(app.db, actor.chat_id, user_ids) | {actor.user_id: actor.name}
