"""What `/stats` says about a player."""

from dataclasses import dataclass

from bot.core import people
from bot.core.app import Actor, App
from bot.features.ladder import START_RATING, all_time
from rules import Termination
from storage import accuracies, auto_levels, ledger, seasons, standings, stats, teams, tournaments
from storage.auto_levels import AutoLevel
from storage.ledger import Reset
from storage.names import Names
from storage.standings import ALL_TIME, Standing
from storage.stats import Tally

_RIVALS = 3
_CHARTED = 100
_TITLES = 3
_ACCURACIES = 10


@dataclass(frozen=True)
class Profile:
    user_id: int
    # The rank is None while they are inactive.
    standing: tuple[int | None, Standing] | None
    reset: Reset | None
    endings: dict[Termination, Tally]
    run: int
    best_run: int
    rivals: dict[int, Tally]
    computer: dict[int, Tally]
    ratings: list[int]
    titles: int
    latest_titles: list[tuple[int, str]]
    names: Names
    in_teams: Tally
    chat_against_computer: dict[int, Tally]
    seasons_won: list[int]
    auto_level: AutoLevel | None
    # In their latest reviewed games, oldest first.
    accuracies: list[int]


async def profile(app: App, actor: Actor, user_id: int, name: str) -> Profile:
    theirs = (app.db, user_id, actor.chat_id)
    table = all_time(actor.chat_id, actor.now)
    standing = await standings.get(app.db, actor.chat_id, ALL_TIME, user_id)
    since_reset = standing.wins + standing.losses if standing else 0
    ratings = await stats.ratings(*theirs, min(since_reset, _CHARTED))
    if ratings:
        app.allowance.spend(actor.user_id, actor.now)
    titles = await tournaments.titles(*theirs)
    rivals = await stats.rivals(*theirs, _RIVALS, including=actor.user_id)
    return Profile(
        user_id,
        (await standings.rank(app.db, table, standing), standing) if standing else None,
        await ledger.last_reset(app.db, actor.chat_id, user_id),
        await stats.endings(*theirs),
        *await stats.streak(*theirs),
        rivals,
        await stats.against_computer(app.db, user_id),
        [START_RATING, *ratings] if 0 < len(ratings) < _CHARTED else ratings,
        len(titles),
        titles[:_TITLES],
        {**await people.names_here(app, actor, rivals), user_id: name},
        await stats.in_teams(*theirs),
        await teams.chat_records(app.db, actor.chat_id),
        await seasons.titles(*theirs),
        await auto_levels.get(app.db, user_id),
        await accuracies.latest(app.db, user_id, _ACCURACIES),
    )
