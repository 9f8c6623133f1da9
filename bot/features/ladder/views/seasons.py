"""A season's podium, and the managers' choices for seasons."""

import discord
from discord import ui

from bot.chat import words
from bot.chat.ids import custom_id
from bot.chat.inputs import Option, menu, picker
from bot.chat.page import Page, button, card, moment, row, text
from bot.chat.roles import TROUBLES
from bot.features.ladder.seasons import Podium, SeasonOverview
from bot.features.ladder.views.leaderboard import dates
from bot.i18n import N_, Language, language
from storage.chats import RoleTrouble
from storage.seasons import Season

_LENGTHS = {0: N_("No seasons"), 1: N_("Monthly seasons"), 3: N_("Quarterly seasons")}


def table_id(season: Season) -> str:
    """Of the podium's button, which no other message has."""
    return custom_id("season", 0, season.number, 0)


def podium(result: Podium) -> Page:
    t, season, settings = language(result.language), result.season, result.settings
    # Whoever has won enough for the title and lacks it was not in the server to take it.
    to_win = next((rank for rank, each in result.rows if each.user_id in result.champions), 3)
    gone = [
        each
        for rank, each in result.rows
        if rank <= to_win and each.wins and each.user_id not in result.champions
    ]
    lines = [
        f"{words.MEDALS[rank]} {words.listed(t, result.names, each.user_id)} **{each.shown}** · "
        f"{words.record(t, each.wins, each.losses)}{' 🚪' * (each in gone)}"
        for rank, each in result.rows
    ]
    if gone:
        lines.append("-# " + t("🚪 = has left this server, and takes no title"))
    champions = words.several([words.person(t, user_id) for user_id in result.champions])
    if len(result.champions) > 1:
        title = t("{players} share the title!", players=champions)
    else:
        title = champions and t("{player} is the champion!", player=champions)
    trouble = _trouble(t, settings.trouble, settings.role_id)
    return card(
        text("### 👑 " + t("Season {number} is over", number=season.number), title),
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
    lengths = [Option(months, t(label)) for months, label in _LENGTHS.items()]
    where, no_role = t("Where the podium is posted"), t("No role for the champion")
    kinds = [discord.ChannelType.text, discord.ChannelType.news]
    about = t("Each change is saved at once. A season that has been played in keeps its end.")
    return card(
        text("### " + t("Seasons"), *season_summary(t, overview, trouble), f"-# {about}"),
        menu(None, "season-length", options=lengths, chosen=settings.months),
        text(f"**{where}**"),
        picker(
            ui.ChannelSelect,
            where,
            "season-channel",
            chosen=[settings.channel_id],
            channel_types=kinds,
        ),
        text("**" + t("The champion's role") + "**"),
        picker(ui.RoleSelect, no_role, "season-role", chosen=[settings.role_id], min_values=0),
        row(button(t("Back"), "admin-home")),
    )
