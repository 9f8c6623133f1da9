"""/settings for a server, and /preferences for a person."""

from dataclasses import replace

from discord import app_commands

from bot.i18n import N_
from bot.ids import read_number
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.usecases.refusal import outdated
from bot.views import settings as view
from storage import chats, matches, users
from storage.chats import Chat

feature = Feature()


@feature.command
@app_commands.command(description=N_("This server's default rules, channels, language and look"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@answered
async def settings(call: Call) -> None:
    places.require_manager(call)
    await call.tell(view.server_settings(call.t, await places.chat_of(call)))


@feature.action("setting")
async def change_setting(call: Call, name: str) -> None:
    call.require_private_message()
    places.require_manager(call)
    if len(call.values) != 1 or (value := call.values[0]) not in view.choices(call.t).get(name, {}):
        raise outdated()
    async with call.app.lock("settings", call.chat_id):
        chat = _changed(await places.register(call), name, value)
        await chats.save(call.app.db, chat)
    await call.update(view.server_settings(call.t, chat))


def _changed(chat: Chat, name: str, value: str) -> Chat:
    if name == "look":
        return replace(chat, look=value)
    if name == "language":
        return replace(chat, language=None if value == view.AUTOMATIC else value)
    if name == "crossing":
        return replace(chat, terms=chat.terms.changed(crossing=value == "1"))
    return replace(chat, terms=chat.terms.changed(crossing=None, **{name: value}))


@feature.action("setting-channels")
async def change_channels(call: Call) -> None:
    call.require_private_message()
    places.require_manager(call)
    guild = call.interaction.guild
    try:
        channels = tuple(dict.fromkeys(map(read_number, call.values)))
    except ValueError:
        raise outdated() from None
    if not guild or len(channels) > 25 or not all(map(guild.get_channel, channels)):
        raise outdated()
    async with call.app.lock("settings", call.chat_id):
        chat = replace(await places.register(call), channels=channels)
        await chats.save(call.app.db, chat)
    await call.update(view.server_settings(call.t, chat))


@feature.command
@app_commands.command(description=N_("Your reminders, and the text-only board for screen readers"))
@answered
async def preferences(call: Call) -> None:
    await call.tell(view.preferences(call.t, await users.get(call.app.db, call.user_id)))


@feature.action("prefer")
async def change_preference(call: Call, name: str, on: bool) -> None:
    call.require_private_message()
    user = await users.get(call.app.db, call.user_id)
    if name not in ("reminders", "text_board"):
        raise outdated()
    user = replace(user, reminders=on) if name == "reminders" else replace(user, text_board=on)
    await users.save(call.app.db, user)
    await call.update(view.preferences(call.t, user))
    if name == "text_board":
        running = await matches.playing_of(call.app.db, call.user_id)
        call.bot.boards.refresh_soon(stored.id for stored in running)
