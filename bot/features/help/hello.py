"""Whether a server is owed a hello."""

from bot.core.app import App
from storage import chats, greetings
from storage.chats import Chat

# A server that added the bot while it was down is still greeted, unless that was long ago.
_NEWS_SECONDS = 3 * 86_400


async def claim(app: App, server_id: int, locale: str, joined_at: float, now: float) -> Chat | None:
    """The server's settings, if it is to be greeted. That is noted first, so it is never twice."""
    if now - joined_at > _NEWS_SECONDS:
        return None
    await chats.ensure(app.db, server_id, locale, is_server=True, installed=True)
    is_owed = await greetings.claim(app.db, server_id, joined_at)
    return await chats.get(app.db, server_id) if is_owed else None
