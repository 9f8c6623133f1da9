"""A player's record."""

from collections.abc import Collection
from functools import partial
from statistics import fmean

from bot.chat import words
from bot.chat.page import Page, Upload, card, moment, picture, text
from bot.features.computer.views import level_rating, stats_lines
from bot.features.ladder import is_provisional
from bot.features.profile.stats import Profile
from bot.i18n import Language
from rendering import rating_chart_png
from rules import Termination
from storage.stats import Tally


def stats(t: Language, profile: Profile) -> Page:
    sections = [
        _record(t, profile),
        _titles(t, profile),
        _seasons_won(t, profile),
        _rivals(t, profile),
        _endings(t, profile),
        _accuracy(t, profile.accuracies),
        _computer(t, profile),
        stats_lines(t, profile.auto_level),
        _teams(t, profile),
    ]
    blocks = [text(*lines) for lines in sections if lines]
    chart = _chart(t, profile.ratings) if profile.ratings else None
    return card(
        text(f"### 📊 {words.listed(t, profile.names, profile.user_id)}"),
        *blocks
        or [text(t("No finished matches here yet. Start one with `/challenge` or `/play`."))],
        picture(chart) if chart else None,
        colour=words.GREEN,
        uploads=[chart] if chart else [],
    )


def _total(t: Language, tallies: Collection[Tally]) -> str:
    return words.record(t, *map(sum, zip(*tallies, strict=True)))


def _record(t: Language, profile: Profile) -> list[str]:
    if not profile.endings:
        return []
    lines = []
    if profile.standing:
        rank, standing = profile.standing
        rating = f"{standing.shown}{'?' if is_provisional(standing) else ''}"
        if rank:
            lines.append(t("Rating **{rating}** · number {rank} here", rating=rating, rank=rank))
        else:
            lines.append(
                t("Rating **{rating}** · back in the table after a rated match", rating=rating)
            )
    if note := _on_the_ladder(t, profile):
        lines.append(f"-# {note}")
    if profile.run > 0:
        run = t.plural("{n} win", "{n} wins", profile.run)
    else:
        run = t.plural("{n} loss", "{n} losses", -profile.run)
    best = t.plural("{n} win", "{n} wins", profile.best_run)
    return [
        *lines,
        t("Record: **{record}**", record=_total(t, profile.endings.values())),
        t("Streak: {run} · best: {best}", run=run, best=best),
    ]


def _on_the_ladder(t: Language, profile: Profile) -> str | None:
    """Why the leaderboard has another record than the one of all their matches."""
    standing = profile.standing[1] if profile.standing else None
    record = words.record(t, standing.wins, standing.losses) if standing else words.record(t, 0, 0)
    if profile.reset:
        when = moment(profile.reset.made_at, "d")
        return t("Rated since a manager's reset on {date}: {record}", date=when, record=record)
    differs = standing and record != _total(t, profile.endings.values())
    return t("In rated matches: {record}", record=record) if differs else None


def _titles(t: Language, profile: Profile) -> list[str]:
    if not profile.titles:
        return []
    count = t.plural("{n} tournament title", "{n} tournament titles", profile.titles)
    names = ", ".join(words.tournament_name(t, *title) for title in profile.latest_titles)
    return [f"🏆 **{count}**: {names}"]


def _seasons_won(t: Language, profile: Profile) -> list[str]:
    if not profile.seasons_won:
        return []
    count = t.plural("{n} season title", "{n} season titles", len(profile.seasons_won))
    latest = ", ".join(t("Season {number}", number=number) for number in profile.seasons_won[:3])
    return [f"👑 **{count}**: {latest}"]


def _rivals(t: Language, profile: Profile) -> list[str]:
    lines = [
        f"{words.listed(t, profile.names, rival)} {wins}–{losses}"
        for rival, (wins, losses) in profile.rivals.items()
    ]
    return ["**" + t("Head to head") + "**", *lines] if lines else []


def _endings(t: Language, profile: Profile) -> list[str]:
    lines = [
        f"{t(words.ENDINGS[ending]).capitalize()}: {words.record(t, *tally)}"
        for ending in Termination
        if (tally := profile.endings.get(ending))
    ]
    return ["**" + t("How matches ended") + "**", *lines] if lines else []


def _accuracy(t: Language, figures: list[int]) -> list[str]:
    """The trend sets the later half against the earlier."""
    if not figures:
        return []
    lines = [t("Accuracy in reviewed games: **{percent}%**", percent=round(fmean(figures)))]
    if half := len(figures) // 2:
        change = round(fmean(figures[-half:]) - fmean(figures[:half]))
        lines[0] += f" {'📈' if change > 0 else '📉'} {change:+}" if change else ""
        lines.append("-# " + " → ".join(map(str, figures)))
    return lines


def _computer(t: Language, profile: Profile) -> list[str]:
    if not profile.computer:
        return []
    lines = ["**" + t("Against the computer") + "**", _total(t, profile.computer.values())]
    if best := max((level for level, tally in profile.computer.items() if tally.wins), default=0):
        name = t(words.LEVELS[best])
        lines.append(t("Best level beaten: **{level} ({name})**", level=best, name=name))
        lines += filter(None, [level_rating(t, best)])
    return lines


def _teams(t: Language, profile: Profile) -> list[str]:
    if not any(profile.in_teams):
        return []
    return [
        "**" + t("In a team") + "**",
        words.record(t, *profile.in_teams),
        *(
            "-# "
            + t(
                "This chat against {level}: {record}",
                level=t(words.LEVELS[level]),
                record=words.record(t, *tally),
            )
            for level, tally in profile.chat_against_computer.items()
        ),
    ]


def _chart(t: Language, ratings: list[int]) -> Upload:
    alt_text = t(
        "Rating chart: from {first} to {last}, and {peak} at best.",
        first=ratings[0],
        last=ratings[-1],
        peak=max(ratings),
    )
    return Upload("rating.png", partial(rating_chart_png, ratings), alt_text, slow=True)
