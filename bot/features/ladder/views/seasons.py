"""A season's podium, and the managers' choices for seasons."""

import discord
from discord import ui

from bot.chat import words
from bot.chat.ids import custom_id
from bot.chat.page import Page, button, card, menu, moment, row, snowflake, text
from bot.features.ladder.seasons import Podium, SeasonOverview
from bot.features.ladder.views.leaderboard import dates
from bot.i18n import N_, Language, language
from storage.chats import RoleTrouble
from storage.seasons import Season

_LENGTHS = {0: N_("No seasons"), 1: N_("Monthly seasons"), 3: N_("Quarterly seasons")}
TROUBLES = {
    RoleTrouble.NO_PERMISSION: N_("I cannot give or take {role}: I lack **Manage Roles**."),
    RoleTrouble.TOO_HIGH: N_("I cannot give or take {role}: move my own role above it."),
    RoleTrouble.POWERFUL: N_(
        "I will not give {role}: it grants permissions, or belongs to an integration."
    ),
    RoleTrouble.MEMBER_LEFT: N_("I cannot give {role}: the champion has left this server."),
}


def table_id(season: Season) -> str:
    """Of the podium's button, which no other message has."""
    return custom_id("season", 0, season.number, 0)


def podium(result: Podium) -> Page:
    t, season, settings = language(result.language), result.season, result.settings
    lines = [
        f"{medal} {words.listed(t, result.names, standing.user_id)} "
        f"**{round(standing.points)}** · {words.record(t, standing.wins, standing.losses)}"
        for medal, standing in zip(words.MEDALS.values(), result.rows, strict=False)
    ]
    trouble = _trouble(t, settings.trouble, settings.role_id)
    return card(
        text(
            "### 👑 " + t("Season {number} is over", number=season.number),
            t("{player} is the champion!", player=words.person(t, season.champion_id)),
        ),
        text(*lines),
        text(f"-# {dates(t, season)}", trouble and f"-# {trouble}"),
        row(button(t("The whole table"), "season", 0, season.number, 0)),
        colour=words.GOLD,
    )


def season_summary(
    t: Language, overview: SeasonOverview, trouble: RoleTrouble | None = None
) -> list[str]:
    settings, season = overview
    lines = [f"**{t(_LENGTHS[settings.months])}**"]
    if season:
        when = moment(season.ends_at, "f")
        lines.append(t("Season {number} ends on {when}.", number=season.number, when=when))
    if season and not settings.channel_id:
        lines.append("⚠️ " + t("No channel is chosen for the podium."))
    if why := _trouble(t, trouble or settings.trouble, settings.role_id or settings.given_role_id):
        lines.append(f"⚠️ {why}")
    return lines


def _trouble(t: Language, trouble: RoleTrouble | None, role_id: int | None) -> str | None:
    return t(TROUBLES[trouble], role=f"<@&{role_id}>") if trouble and role_id else None


def choices(t: Language, overview: SeasonOverview, trouble: RoleTrouble | None) -> Page:
    """`trouble` is what would stop the bot from giving the role now."""
    settings = overview.settings
    lengths = [
        discord.SelectOption(label=t(label), value=str(months), default=months == settings.months)
        for months, label in _LENGTHS.items()
    ]
    channel: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=custom_id("season-channel"),
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        placeholder=t("Where the podium is posted"),
        default_values=[snowflake(settings.channel_id)] if settings.channel_id else [],
    )
    role: ui.RoleSelect[ui.LayoutView] = ui.RoleSelect(
        custom_id=custom_id("season-role"),
        placeholder=t("No role for the champion"),
        min_values=0,
        default_values=[snowflake(settings.role_id)] if settings.role_id else [],
    )
    about = t("Each change is saved at once. A season that has been played in keeps its end.")
    return card(
        text("### " + t("Seasons"), *season_summary(t, overview, trouble), f"-# {about}"),
        menu(ui.Select(custom_id=custom_id("season-length"), options=lengths)),
        text("**" + t("Where the podium is posted") + "**"),
        menu(channel),
        text("**" + t("The champion's role") + "**"),
        menu(role),
        row(button(t("Back"), "admin-home")),
    )
