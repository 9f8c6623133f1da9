"""Changing a server's settings."""

from collections.abc import Callable

from bot.core.app import Actor, App
from bot.core.chats import register
from bot.core.events import SettingsChanged
from bot.match.events import BoardsOutdated
from storage import boards, chats
from storage.chats import Chat


async def change_chat(app: App, actor: Actor, change: Callable[[Chat], Chat]) -> Chat:
    """Boards of running matches take the new language and look too."""
    async with app.lock("settings", actor.chat_id):
        chat = change(await register(app, actor))
        await chats.save(app.db, chat)
        restyled = await boards.restyle_running(app.db, chat.id, chat.speaks, chat.look)
        await boards.mark_behind(app.db, restyled)
    app.events.announce(BoardsOutdated(restyled))
    app.events.announce(SettingsChanged(chat.id))
    return chat
