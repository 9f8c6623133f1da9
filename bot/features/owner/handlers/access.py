"""Who may open the owner's panel."""

import discord
from discord import TeamMemberRole, TeamMembershipState

from bot.chat.application import current_application
from bot.chat.context import Context
from bot.core.refusal import Refusal

# These can reset the token, so the panel shows them nothing that they could not take.
_TRUSTED = (TeamMemberRole.admin, TeamMemberRole.developer)


async def is_owner(ctx: Context) -> bool:
    application = await current_application(ctx.services)
    return bool(application and ctx.actor.user_id in _owners(application))


async def require_owner(ctx: Context) -> None:
    if not await is_owner(ctx):
        raise Refusal("Only someone whom Discord confirms as this bot's owner can do that.")


def _owners(application: discord.AppInfo) -> list[int | None]:
    if not (team := application.team):
        return [application.owner.id]
    joined = [m for m in team.members if m.membership_state is TeamMembershipState.accepted]
    return [team.owner_id, *(member.id for member in joined if member.role in _TRUSTED)]
