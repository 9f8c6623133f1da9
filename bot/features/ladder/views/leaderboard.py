"""A chat's leaderboard."""

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.inputs import Option, menu
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.features.ladder import ratings
from bot.features.ladder.ratings import Leaderboard
from bot.features.ladder.scoring import GAIN_LIMIT
from bot.i18n import N_, Language
from storage.seasons import Season
from storage.seats import Limited
from storage.standings import Standing

_LIMITED = {
    Limited.RATING: N_("Repeated wins over one opponent give at most {limit} points, net."),
    Limited.SEASON: N_(
        "In the season's table, repeated wins over one opponent give at most {limit} points, net."
    ),
}


def leaderboard(t: Language, table: Leaderboard, viewer_id: int) -> Page:
    shown = list(table.rows)
    lines = [_line(t, table, *each) for each in shown]
    if table.own and table.own not in table.rows:
        shown.append(table.own)
        lines += ["⋯", _line(t, table, *table.own)]
    notes = [t("Page {page} of {pages}", page=table.page + 1, pages=table.pages)]
    if table.monthly:
        notes.append(t("Ranked by rating gained this month (UTC)"))
    elif any(ratings.is_provisional(standing) for _, standing in shown):
        games = ratings.PROVISIONAL_GAMES
        notes.append(t("? = provisional, under {games} rated matches", games=games))
    if reset := table.resets.get(None):
        notes.append(
            t("Counted since a manager's reset on {date}", date=moment(reset.made_at, "d"))
        )
    if any(standing.user_id in table.resets for _, standing in shown):
        notes.append(t("🔄 = counted since a manager reset their rating"))
    title = t("Leaderboard: this month") if table.monthly else t("Leaderboard")
    if table.whole_bot:
        title += " · " + t("All servers")
    if table.tells_nickname:
        notes.append(t("You are {nickname}", nickname=words.listed(t, table.names, viewer_id)))
    if table.season:
        title = t("Season {number}", number=table.season.number)
    action, other = ("standings-all", "standings")[:: 1 if table.whole_bot else -1]
    here, last = (viewer_id, table.monthly), table.pages - 1
    turn, which = ("season", (viewer_id, table.season.number)) if table.season else (action, here)
    empty = (
        t("No matches between servers yet. Start one with `/find scope:anywhere`.")
        if table.whole_bot
        else t("No rated matches yet. Start one with `/challenge`.")
    )
    return card(
        text(f"### 🏆 {title}", table.season and f"-# {dates(t, table.season)}"),
        text(*lines or [empty]),
        text("-# " + " · ".join(notes)) if lines else None,
        text(f"-# {_resting(t, table.resting)}") if table.resting else None,
        row(
            button(t("Previous"), turn, *which, table.page - 1) if table.page else None,
            button(t("Next"), turn, *which, table.page + 1) if table.page < last else None,
            button(t("All time"), action, *here, 0) if table.season else None,
            button(
                t("All time") if table.monthly else t("This month"),
                action,
                viewer_id,
                not table.monthly,
                0,
            ),
            button(t("This chat") if table.whole_bot else t("All servers"), other, *here, 0),
        ),
        _season_menu(t, table, viewer_id),
        colour=words.GOLD,
    )


def new_ratings(shown: Shown) -> str:
    """For a final board."""
    t, stored = shown.t, shown.stored
    rated = {side: seat.rating for side, seat in stored.seats.items() if seat.rating}
    lines = [
        f"{words.badged(t, stored, side)} **{new.rating}** ({new.change:+d})"
        for side, new in rated.items()
    ]
    notes = [t(_LIMITED[new.limited], limit=GAIN_LIMIT) for new in rated.values() if new.limited]
    return "\n".join([*lines, *(f"-# {note}" for note in notes)])


def dates(t: Language, season: Season) -> str:
    start, end = moment(season.starts_at, "d"), moment(season.ends_at, "f")
    if season.closed:
        return t("Final table, from {start} to {end}", start=start, end=end)
    return t("Everyone starts afresh in a season. This one ends on {end}.", end=end)


def _resting(t: Language, standing: Standing) -> str:
    return t(
        "The table leaves out anyone with no rated match in {days} days. "
        "Play one, and you are back with your {rating}.",
        days=ratings.INACTIVE_DAYS,
        rating=standing.shown,
    )


def _season_menu(t: Language, table: Leaderboard, viewer_id: int) -> Item | None:
    options = [
        Option(
            season.number,
            t("Season {number}", number=season.number),
            None if season.closed else t("Running now"),
        )
        for season in table.seasons
    ]
    return menu(t("Seasons"), "seasons", viewer_id, options=options)


def _line(t: Language, table: Leaderboard, rank: int, standing: Standing) -> str:
    if table.monthly:
        points = f"{standing.shown:+d}"
    else:
        points = f"{standing.shown}{'?' if ratings.is_provisional(standing) else ''}"
    name = f"{words.MEDALS.get(rank, '')} {words.listed(t, table.names, standing.user_id)}".lstrip()
    record = words.record(t, standing.wins, standing.losses)
    return f"**{rank}.** {name} **{points}** · {record}" + " 🔄" * (
        standing.user_id in table.resets
    )
