"""A server's members and roles. Only a role that is known to grant nothing is ever given."""

import discord

from bot.chat.context import Context
from bot.chat.traffic import SEND_ERRORS, in_time, is_passing
from bot.chat.visibility import is_hidden
from bot.core.delivery import Unanswered
from bot.core.refusal import Refusal
from bot.i18n import N_, Language
from storage.chats import RoleTrouble

TROUBLES = {
    RoleTrouble.NO_PERMISSION: N_("I cannot give or take {role}: I lack **Manage Roles**."),
    RoleTrouble.TOO_HIGH: N_("I cannot give or take {role}: move my own role above it."),
    RoleTrouble.POWERFUL: N_(
        "I will not give {role}: it grants permissions, or belongs to an integration."
    ),
    RoleTrouble.HIDDEN_CHANNELS: N_(
        "I will not give {role}: it might open a channel that is hidden from me. "
        "Allow me **View Channel** in every channel, or hand the role out yourself."
    ),
    RoleTrouble.MEMBER_LEFT: N_("I cannot give {role}: the champion has left this server."),
}
_CHANNELS_NAMED = 10


def find(ctx: Context, role_id: int | None) -> discord.Role | None:
    """None if it has been deleted, or the bot is no member here."""
    server = ctx.interaction.client.get_guild(ctx.actor.chat_id)
    return server.get_role(role_id) if server and role_id else None


def chosen(ctx: Context) -> discord.Role:
    """What was picked in a menu of roles."""
    role = find(ctx, ctx.chosen_number)
    if not role or role.is_default():
        raise Refusal("Choose a role of this server other than everyone. I have to be a member.")
    return role


def can_ping(ctx: Context, role: discord.Role) -> bool:
    return role.mentionable or ctx.interaction.app_permissions.mention_everyone


def may_hand_out(ctx: Context, role: discord.Role) -> bool:
    """Nobody may use the bot to hand out a role that they could not hand out themselves."""
    manager = ctx.interaction.user
    return (
        isinstance(manager, discord.Member)
        and ctx.interaction.permissions.manage_roles
        and (manager.id == role.guild.owner_id or manager.top_role > role)
    )


def risk(role: discord.Role) -> RoleTrouble | None:
    """None only if the role is a label: it changes nothing that a person may do, in any channel."""
    server = role.guild
    if (
        role.managed
        or not role.permissions <= server.default_role.permissions
        or not all(channel.overwrites_for(role).is_empty() for channel in server.channels)
    ):
        return RoleTrouble.POWERFUL
    return RoleTrouble.HIDDEN_CHANNELS if any(map(is_hidden, server.channels)) else None


def explain(t: Language, found: RoleTrouble, role: discord.Role) -> str:
    """For a manager's eyes only, since it points to hidden channels."""
    words = t(TROUBLES[found], role=role.mention)
    if found is not RoleTrouble.HIDDEN_CHANNELS:
        return words
    hidden = [channel.mention for channel in role.guild.channels if is_hidden(channel)]
    named = " ".join(hidden[:_CHANNELS_NAMED]) + (" …" if hidden[_CHANNELS_NAMED:] else "")
    return f"{words} {t('Hidden from me: {channels}', channels=named)}"


def trouble(role: discord.Role, giving: bool = True) -> RoleTrouble | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return RoleTrouble.NO_PERMISSION
    if role >= role.guild.me.top_role:
        return RoleTrouble.TOO_HIGH
    # Checked every time, since a role may have gained powers after it was chosen.
    return risk(role) if giving else None


async def is_member(client: discord.Client, chat_id: int, user_id: int) -> bool:
    """False only if Discord says so. Raises `Unanswered`."""
    if not (server := client.get_guild(chat_id)):
        return True
    try:
        await in_time(server.fetch_member(user_id))
    except discord.NotFound:
        return False
    except SEND_ERRORS as error:
        if is_passing(error):
            raise Unanswered from error
    return True


async def set_role(
    client: discord.Client, chat_id: int, role_id: int, user_id: int, held: bool
) -> RoleTrouble | None:
    """Give or take the role. Raises `Unanswered`."""
    server = client.get_guild(chat_id)
    if server and server.unavailable:
        raise Unanswered
    if not server:
        return RoleTrouble.NO_PERMISSION
    if not (role := server.get_role(role_id)):
        return None  # It was deleted.
    if found := trouble(role, giving=held):
        return found
    try:
        member = await in_time(server.fetch_member(user_id))
        await in_time(member.add_roles(role) if held else member.remove_roles(role))
    except discord.NotFound:
        return RoleTrouble.MEMBER_LEFT if held else None
    except SEND_ERRORS as error:
        if is_passing(error):
            raise Unanswered from error
        return RoleTrouble.NO_PERMISSION
    return None
