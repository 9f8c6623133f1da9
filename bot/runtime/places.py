"""The chat that a call comes from, and whether a match could be seen there."""

import discord

from bot.i18n import N_, Language, language
from bot.runtime.call import Call
from bot.usecases.refusal import Refusal
from storage import chats
from storage.chats import Chat
from storage.values import Place

PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
}


def is_reachable(call: Call) -> bool:
    """Whether the bot can post here by itself, rather than only answer."""
    interaction = call.interaction
    if not interaction.guild_id:
        return interaction.context.dm_channel
    if interaction.is_guild_integration():
        return True
    return not interaction.is_user_integration() and bool(call.bot.get_guild(call.chat_id))


def here(call: Call) -> Place:
    return Place(call.chat_id, call.channel_id, is_reachable(call))


def _locale(call: Call) -> str:
    return (call.interaction.guild_locale or call.interaction.locale).value


async def chat_of(call: Call) -> Chat:
    """The chat's settings, or the defaults. Stores nothing."""
    return await chats.get(call.app.db, call.chat_id) or Chat(call.chat_id, _locale(call))


async def chat_language(call: Call) -> Language:
    """For messages that everyone in the chat sees."""
    return language((await chat_of(call)).language or _locale(call))


async def register(call: Call) -> Chat:
    """The chat's settings, with its row stored so that other rows can reference it."""
    is_server = bool(call.interaction.guild_id)
    await chats.ensure(call.app.db, call.chat_id, _locale(call), is_server, is_reachable(call))
    return await chat_of(call)


def require_permissions(call: Call, *extra: str) -> None:
    """Refuse, naming what the bot lacks to keep a board current in this channel."""
    if not call.interaction.guild_id:
        return
    needed = ["attach_files", *extra]
    if is_reachable(call):
        in_thread = isinstance(call.interaction.channel, discord.Thread)
        send = "send_messages_in_threads" if in_thread else "send_messages"
        needed = ["view_channel", send, "embed_links", *needed]
    granted = call.interaction.app_permissions
    if missing := [name for name in needed if not getattr(granted, name)]:
        raise Refusal(
            "I lack these permissions in this channel: {permissions}. "
            "Ask a moderator to grant them, or play in another channel.",
            permissions=", ".join(f"**{call.t(PERMISSIONS[name])}**" for name in missing),
        )


async def admit(call: Call, *extra_permissions: str) -> Chat:
    """Check that something public may start in this channel, and register the chat."""
    allowed = (await chat_of(call)).channels
    parent_id = getattr(call.interaction.channel, "parent_id", None)
    if allowed and call.channel_id not in allowed and parent_id not in allowed:
        raise Refusal(
            "This server plays paper soccer in {channels}.",
            channels=", ".join(f"<#{channel_id}>" for channel_id in allowed),
        )
    require_permissions(call, *extra_permissions)
    return await register(call)


def require_manager(call: Call) -> None:
    if not (call.interaction.guild_id and call.interaction.permissions.manage_guild):
        raise Refusal("Only someone with the **Manage Server** permission can do that.")
