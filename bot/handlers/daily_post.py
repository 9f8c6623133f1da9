"""Posts each day's puzzle in the channels that asked for it, exactly once.

A send is noted before it is made. If the bot stops before it hears the answer, it looks in the
channel for that day's post before it sends another.
"""

import logging
from datetime import UTC, datetime

import discord

from bot.client import Bot
from bot.i18n import language
from bot.ids import custom_id
from bot.runtime import places
from bot.runtime.call import Call, control_ids
from bot.runtime.feature import Feature
from bot.runtime.messages import SEND_ERRORS, Delivery, describe_error
from bot.runtime.tasks import now
from bot.usecases.puzzle_book import DAY, day_of
from bot.usecases.refusal import Refusal
from bot.views.page import moment
from bot.views.puzzle import daily_post
from storage import puzzles
from storage.puzzles import DailyPost
from storage.values import Place

log = logging.getLogger(__name__)
feature = Feature()

_RETRY_SECONDS = 300.0
# Allows for a clock that differs from Discord's.
_CLOCK_SLACK = 120.0
_MESSAGES_SEARCHED = 500


async def switch(call: Call, on: bool) -> None:
    places.require_manager(call)
    if not places.is_reachable(call):
        raise Refusal("To post by myself, I have to be added to this server.")
    await (places.admit(call, "read_message_history") if on else places.register(call))
    await puzzles.set_post(call.app.db, call.chat_id, call.channel_id, call.now if on else None)
    if on:
        midnight = moment((day_of(call.now) + 1) * DAY, "t")
        await call.tell(call.t("I will post the puzzle here every day at {time}.", time=midnight))
        call.bot.scheduler.wake("post_puzzles")
    else:
        await call.tell(call.t("I will no longer post the daily puzzle in this server."))


@feature.duty
async def post_puzzles(bot: Bot) -> float | None:
    for post in await puzzles.posts_due(bot.app.db, now()):
        if bot.closing:
            break
        today = day_of(now())
        if post.posted_day >= today or await _deliver(bot, post, today):
            done = post._replace(posted_day=max(today, post.posted_day), sending_since=None)
            await puzzles.note_post(bot.app.db, done, (today + 1) * DAY)
    return await puzzles.next_post(bot.app.db)


async def _deliver(bot: Bot, post: DailyPost, day: int) -> bool:
    """False if it is to be tried again. A channel that refuses gets one try a day."""
    since = post.sending_since
    sending = post._replace(sending_since=since or now())
    await puzzles.note_post(bot.app.db, sending, now() + _RETRY_SECONDS)
    try:
        if since and await _arrived(bot, post.channel_id, max(since, day * DAY), day):
            return True
    except SEND_ERRORS as error:
        log.warning("cannot read channel %d: %s", post.channel_id, describe_error(error))
        return isinstance(error, discord.Forbidden | discord.NotFound)
    place = Place(post.chat_id, post.channel_id, reachable=True)
    page = daily_post(language(post.language), day, post.look)
    return await bot.messages.send(place, page, f"{day}-{post.chat_id}"[:25]) is not Delivery.FAILED


async def _arrived(bot: Bot, channel_id: int, since: float, day: int) -> bool:
    after = datetime.fromtimestamp(since - _CLOCK_SLACK, UTC)
    channel = bot.get_partial_messageable(channel_id)
    # A shared result has the first of these buttons too.
    wanted = {custom_id("puzzle-day", day), custom_id("puzzle-table")}
    async for message in channel.history(after=after, limit=_MESSAGES_SEARCHED):
        if message.author == bot.user and wanted <= set(control_ids(message.components)):
            return True
    return False
