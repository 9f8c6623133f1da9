"""Posts each day's puzzle in the channels that asked for it, exactly once.

A send is noted before it is made. If the bot stops before it hears the answer, it looks in the
channel for that day's post before it sends another.
"""

from collections.abc import Callable
from typing import Protocol

from bot.usecases import settings
from bot.usecases.app import Actor, App
from bot.usecases.delivery import Delivery
from bot.usecases.puzzle_book import DAY, day_of
from storage import puzzles
from storage.puzzles import DailyPost

_RETRY_SECONDS = 300.0


class Channels(Protocol):
    async def send(self, post: DailyPost, day: int) -> int | Delivery: ...

    async def find(self, post: DailyPost, day: int, since: float) -> Delivery | None:
        """`DONE` if that day's post is there, None if it is not, or why it cannot be seen."""


async def switch(app: App, actor: Actor, on: bool) -> None:
    await settings.register(app, actor)
    await puzzles.set_post(app.db, actor.chat_id, actor.place.channel_id, actor.now if on else None)


async def post_due(app: App, channels: Channels, now: Callable[[], float]) -> float | None:
    """Gives the time of the next post."""
    for post in await puzzles.posts_due(app.db, now()):
        today = day_of(now())
        if post.posted_day >= today or await _deliver(app, channels, post, today, now()):
            done = post._replace(posted_day=max(today, post.posted_day), sending_since=None)
            await puzzles.note_post(app.db, done, (today + 1) * DAY)
    return await puzzles.next_post(app.db)


async def _deliver(app: App, channels: Channels, post: DailyPost, day: int, now: float) -> bool:
    """False if it is to be tried again. A channel that refuses gets one try a day."""
    since = post.sending_since
    await puzzles.note_post(app.db, post._replace(sending_since=since or now), now + _RETRY_SECONDS)
    earlier = await channels.find(post, day, max(since, day * DAY)) if since else None
    return (earlier or await channels.send(post, day)) is not Delivery.FAILED
