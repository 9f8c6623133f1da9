"""Whether something may start in a channel, and whether it could be seen there."""

import discord

from bot.chat.context import Context
from bot.core import chats
from bot.core.refusal import Refusal
from bot.i18n import N_, Language, language
from bot.match import gate
from storage.chats import Chat

PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
}


async def chat_language(ctx: Context) -> Language:
    """For messages that everyone in the chat sees."""
    return language((await chats.chat_of(ctx.app, ctx.actor)).speaks)


def to_write_in(channel: object) -> str:
    """The permission that it takes."""
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"


def may_write(ctx: Context) -> bool:
    """A button can be pressed by someone who may only read."""
    asked = ctx.interaction
    return not asked.guild_id or getattr(asked.permissions, to_write_in(asked.channel))


def silenced() -> Refusal:
    return Refusal("You cannot write in this channel, so I post nothing there for you.")


def require_permissions(ctx: Context, *extra: str) -> None:
    """Refuse, naming what the bot lacks to keep a board current in this channel."""
    if not ctx.interaction.guild_id:
        return
    needed = ["attach_files", *extra]
    if ctx.actor.place.reachable:
        needed = ["view_channel", to_write_in(ctx.interaction.channel), "embed_links", *needed]
    granted = ctx.interaction.app_permissions
    if missing := [name for name in needed if not getattr(granted, name)]:
        raise Refusal(
            "I lack these permissions in this channel: {permissions}. "
            "Ask a moderator to grant them, or play in another channel.",
            permissions=", ".join(f"**{ctx.t(PERMISSIONS[name])}**" for name in missing),
        )


async def chat_to_play_in(ctx: Context, *extra_permissions: str) -> Chat:
    """Check that something public may start in this channel, and register the chat."""
    await gate.require_may_play(ctx.app, ctx.actor)
    allowed = (await chats.chat_of(ctx.app, ctx.actor)).channels
    parent_id = getattr(ctx.interaction.channel, "parent_id", None)
    if allowed and ctx.actor.place.channel_id not in allowed and parent_id not in allowed:
        raise Refusal(
            "This server plays paper soccer in {channels}.",
            channels=", ".join(f"<#{channel_id}>" for channel_id in allowed),
        )
    require_permissions(ctx, *extra_permissions)
    return await chats.register(ctx.app, ctx.actor)


async def require_command(ctx: Context, name: str) -> None:
    """For a button that does what the command does."""
    allowed = await ctx.services.command_permissions.allows(ctx.interaction, name)
    if allowed is None:
        raise Refusal(
            "Discord did not tell me whether you may use that here. Type `/{command}` instead.",
            command=name,
        )
    if not allowed:
        raise Refusal(
            "This server does not let you use `/{command}` here. Try another channel, or ask a "
            "manager to allow it under **Integrations** in the server's settings.",
            command=name,
        )


def require_company(ctx: Context) -> None:
    if ctx.interaction.context.dm_channel:
        raise Refusal(
            "Only you and I can see this chat. Try `/play`, or challenge in a shared chat."
        )


def require_manager(ctx: Context) -> None:
    if not (ctx.interaction.guild_id and ctx.interaction.permissions.manage_guild):
        raise Refusal("Only someone with the **Manage Server** permission can do that.")
