"""Posts each day's puzzle in the channels that asked for it, exactly once.

A send is noted before it is made. If the bot stops before it hears the answer, it looks in the
channel for that day's post before it sends another.
"""

from collections.abc import Awaitable, Callable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core import chats
from bot.core.app import Actor, App
from bot.core.delivery import Delivery
from bot.core.refusal import outdated
from bot.core.typed_times import read_time_of_day, read_zone
from bot.features.puzzles.puzzle_book import DAY, day_of
from storage import daily_posts, match_lists
from storage.daily_posts import DailyPost, PostTime
from storage.stored_match import Status
from storage.values import Place

_RETRY_SECONDS = 300.0
_MATCHES_BEFORE_THE_OFFER = 3
_MINUTES_A_DAY = 24 * 60


# Posts that day's puzzle, unless the try at that time has already done so.
Send = Callable[[DailyPost, int, float | None], Awaitable[int | Delivery]]


class Schedule(NamedTuple):
    """`channel_id` is None while the post is off. `next_at` is past if a post is due now."""

    channel_id: int | None
    time: PostTime
    next_at: float


def moment_of(post_time: PostTime, day: int) -> float:
    """When that day's puzzle is posted.

    A post has the puzzle of the UTC day in which it would fall without summer time. Otherwise,
    near midnight UTC, the change of clocks would repeat one puzzle and skip another.
    """
    clock, zone = time(*divmod(post_time.minute, 60)), ZoneInfo(post_time.zone)
    dates = (date(1970, 1, 1) + timedelta(days=day + ahead) for ahead in range(-1, 3))
    return next(
        local.timestamp()
        for local in (datetime.combine(each, clock, zone) for each in dates)
        if day_of(local.timestamp() + (local.dst() or timedelta()).total_seconds()) >= day
    )


def read_post_time(clock: str, zone: str) -> PostTime:
    return PostTime(read_time_of_day(clock), read_zone(zone).key)


async def schedule(app: App, actor: Actor, instead: PostTime | None = None) -> Schedule:
    """The chat's schedule, or what it would be with another time."""
    post = await daily_posts.get(app.db, actor.chat_id)
    post_time = instead or (post.time if post else PostTime())
    day = max(post.posted_day + 1 if post else 0, day_of(actor.now))
    channel_id = post.channel_id if post and post.is_on else None
    return Schedule(channel_id, post_time, moment_of(post_time, day))


async def switch(app: App, actor: Actor, on: bool) -> None:
    await chats.register(app, actor)
    await daily_posts.switch(
        app.db, actor.chat_id, actor.place.channel_id, actor.now if on else None
    )


async def set_time(app: App, actor: Actor, minute: int, zone: str) -> None:
    if minute >= _MINUTES_A_DAY:
        raise outdated()
    post_time = PostTime(minute, read_zone(zone).key)
    await chats.register(app, actor)
    await daily_posts.set_time(app.db, actor.chat_id, actor.place.channel_id, post_time, actor.now)


async def claim_offer(app: App, actor: Actor) -> bool:
    """Whether to offer this manager the post now. It is noted first, so it is offered once."""
    settled, chat_id = app.cache("daily post offered", 5000), actor.chat_id
    if chat_id in settled or await daily_posts.get(app.db, chat_id):
        settled[chat_id] = True
        return False
    played = await match_lists.newest_in(
        app.db, chat_id, Status.FINISHED, _MATCHES_BEFORE_THE_OFFER
    )
    # A manager also uses the bot in rooms that only the staff can see.
    channels = {board.place.channel_id for each in played for board in each.boards}
    if len(played) < _MATCHES_BEFORE_THE_OFFER or actor.place.channel_id not in channels:
        return False
    # It would push a board that they are playing on off the screen.
    if any(each.board_in(chat_id) for each in await match_lists.playing_of(app.db, actor.user_id)):
        return False
    return await daily_posts.claim_offer(app.db, chat_id, actor.place.channel_id)


async def day_to_open(app: App, actor: Actor, day: int) -> int:
    """The chat's newest post opens its own puzzle, though midnight UTC may have passed since."""
    today, post = day_of(actor.now), await daily_posts.get(app.db, actor.chat_id)
    is_newest = post and post.posted_day == day and actor.now < moment_of(post.time, day + 1)
    return day if is_newest and abs(day - today) <= 1 else today


async def post_due(app: App, send: Send, now: Callable[[], float]) -> float | None:
    """Gives the time of the next post."""
    for post in await daily_posts.due(app.db, now()):
        day = max(post.posted_day + 1, day_of(now()))
        if (due_at := moment_of(post.time, day)) > now():
            await daily_posts.note(app.db, post, due_at)
        elif await _deliver(app, send, post, day, now()):
            done = post._replace(posted_day=day, sending_since=None)
            await daily_posts.note(app.db, done, moment_of(post.time, day + 1))
    return await daily_posts.next_due(app.db)


async def _deliver(app: App, send: Send, post: DailyPost, day: int, now: float) -> bool:
    """False if it is to be tried again. A channel that refuses gets one try a day."""
    since = post.sending_since
    await daily_posts.note(app.db, post._replace(sending_since=since or now), now + _RETRY_SECONDS)
    # In summer time, a post can come a little before its day.
    earliest = min(day * DAY, moment_of(post.time, day))
    sent = await send(post, day, since and max(since, earliest))
    if sent is not Delivery.FAILED:
        newest = (
            None if isinstance(sent, Delivery) else Place(post.chat_id, post.channel_id, True, sent)
        )
        await daily_posts.note_message(app.db, post.chat_id, newest)
    return sent is not Delivery.FAILED
