"""A person's preferences."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.core import people
from bot.core.app import Actor, App
from bot.core.people import preferences
from bot.core.refusal import outdated
from bot.match.events import BoardsOutdated
from storage import blocks, match_lists, users
from storage.names import Names
from storage.users import Challengers, Confirm, User


async def switch_preference(app: App, actor: Actor, name: str, on: bool) -> None:
    if name not in ("reminders", "text_board", "on_daily_post"):
        raise outdated()
    change: dict[str, Any] = {name: on}
    async with app.db.transaction() as tx:
        await users.save(tx, replace(await users.get(tx, actor.user_id), **change))
        for hook in app.hooks[people.SWITCHING]:
            await hook(app, tx, actor.user_id)
    if name == "text_board":
        running = await match_lists.playing_of(app.db, actor.user_id)
        app.events.announce(BoardsOutdated([stored.id for stored in running]))


async def choose(app: App, actor: Actor, choice: Confirm | Challengers) -> None:
    user = await users.get(app.db, actor.user_id)
    if isinstance(choice, Confirm):
        await users.save(app.db, replace(user, confirm=choice))
    else:
        await users.save(app.db, replace(user, challengers=choice))


class Panel(NamedTuple):
    """What `/preferences` shows."""

    user: User
    blocked: list[int | None]
    names: Names


async def panel(app: App, actor: Actor) -> Panel:
    blocked = await blocks.blocked_by(app.db, actor.user_id)
    return Panel(
        await preferences(app, actor), blocked, await people.names_here(app, actor, blocked)
    )
