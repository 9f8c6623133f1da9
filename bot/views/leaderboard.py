"""A chat's leaderboard."""

from bot.i18n import Language
from bot.usecases import ratings
from bot.usecases.model import Standing
from bot.usecases.ratings import Leaderboard
from bot.views import words
from bot.views.page import Page, button, card, row, text


def leaderboard(t: Language, table: Leaderboard, viewer_id: int) -> Page:
    lines = [_line(t, table, *entry) for entry in table.rows]
    shown = list(table.rows)
    if table.own and table.own not in table.rows:
        lines += ["⋯", _line(t, table, *table.own)]
        shown.append(table.own)
    notes = [t("Page {page} of {pages}", page=table.page + 1, pages=table.pages)]
    if table.monthly:
        notes.append(t("Ranked by rating gained this month (UTC)"))
    elif any(ratings.is_provisional(standing) for _, standing in shown):
        games = ratings.PROVISIONAL_GAMES
        notes.append(t("? = provisional, under {games} rated matches", games=games))
    title = t("Leaderboard: this month") if table.monthly else t("Leaderboard")
    if table.whole_bot:
        title += " · " + t("All servers")
    if table.tells_nickname:
        notes.append(t("You are {nickname}", nickname=words.listed(t, table.names, viewer_id)))
    action, other = ("standings-all", "standings")[:: 1 if table.whole_bot else -1]
    here, last = (viewer_id, table.monthly), table.pages - 1
    empty = (
        t("No matches between servers yet. Start one with `/find scope:anywhere`.")
        if table.whole_bot
        else t("No rated matches yet. Start one with `/challenge`.")
    )
    return card(
        text(f"### 🏆 {title}"),
        text(*lines or [empty]),
        text("-# " + " · ".join(notes)) if lines else None,
        row(
            button(t("Previous"), action, *here, table.page - 1) if table.page else None,
            button(t("Next"), action, *here, table.page + 1) if table.page < last else None,
            button(
                t("All time") if table.monthly else t("This month"),
                action,
                viewer_id,
                not table.monthly,
                0,
            ),
            button(t("This chat") if table.whole_bot else t("All servers"), other, *here, 0),
        ),
        colour=words.GOLD,
    )


def _line(t: Language, table: Leaderboard, rank: int, standing: Standing) -> str:
    if table.monthly:
        points = f"{round(standing.points):+d}"
    else:
        points = f"{round(standing.points)}{'?' if ratings.is_provisional(standing) else ''}"
    name = f"{words.MEDALS.get(rank, '')} {words.listed(t, table.names, standing.user_id)}".lstrip()
    return f"**{rank}.** {name} **{points}** · {words.record(t, standing.wins, standing.losses)}"
