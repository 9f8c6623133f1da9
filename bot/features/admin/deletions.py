"""A server's settings do without a channel or a role once it is deleted."""

from bot.core.app import App
from bot.core.events import SettingsChanged
from storage import admin_log, references
from storage.admin_log import Act, Entry


async def named_in_settings(app: App, chat_id: int) -> tuple[set[int], set[int]]:
    """The channels, and the roles."""
    return await references.channels(app.db, chat_id), await references.roles(app.db, chat_id)


async def note_deleted(app: App, chat_id: int, deleted_id: int, now: float) -> None:
    async with app.lock("settings", chat_id):
        channels, roles = await named_in_settings(app, chat_id)
        if deleted_id not in channels | roles:
            return
        act = Act.ROLE_DELETED if deleted_id in roles else Act.CHANNEL_DELETED
        async with app.db.transaction() as tx:
            if await references.allowed_channels(tx, chat_id) == [deleted_id]:
                act = Act.LAST_CHANNEL_DELETED
            await references.drop(tx, chat_id, deleted_id)
            await admin_log.add(tx, chat_id, Entry(act, now))
    app.events.announce(SettingsChanged(chat_id))
