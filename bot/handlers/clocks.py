"""Reminders, losses on time, and stopping the clocks while players cannot move."""

import logging

from bot.client import Bot
from bot.runtime import pulse
from bot.runtime.feature import Feature
from bot.runtime.tasks import now
from bot.usecases import clocks
from bot.views import prompts
from storage import matches
from storage.matches import Alarm, StoredMatch

log = logging.getLogger(__name__)
feature = Feature()


@feature.watch
def wind_clock(bot: Bot, stored: StoredMatch) -> None:
    if stored.clock:
        bot.scheduler.wake("ring_clocks", stored.clock.alarm_at)


@feature.duty
async def ring_clocks(bot: Bot) -> float | None:
    if bot.app.outage.causes:
        return None
    if ringing := await matches.ringing(bot.app.db, now()):
        await pulse.check(bot)
    for match_id in ringing:
        if rung := await clocks.ring(bot.app, match_id, now()):
            bot.tasks.spawn(_announce(bot, *rung), f"match {match_id}: {rung[1]}")
    return await matches.next_alarm(bot.app.db)


async def _announce(bot: Bot, stored: StoredMatch, alarm: Alarm) -> None:
    if alarm is Alarm.DEADLINE:
        await bot.boards.refresh(stored.id)
        return
    # The turn's own click is still being answered: it brings the token and the board's place.
    async with bot.app.lock("board", stored.id):
        latest = await matches.get(bot.app.db, stored.id)
    if latest and latest.clock and latest.match.to_move is stored.match.to_move:
        player = latest.players.get(latest.match.to_move)
        if player and player.reminders:
            await bot.messages.send(latest.place, prompts.reminder(latest, alarm))


async def _resume(bot: Bot, cause: str) -> list[int]:
    try:
        return await clocks.resume(bot.app, cause, now())
    finally:
        # If that write failed, the storage fault now holds the clocks.
        if cause != "storage":
            bot.app.outage.causes.discard(cause)
        if not bot.app.outage.causes:
            bot.scheduler.wake("ring_clocks")
            bot.scheduler.wake("run_tournaments")


@feature.listen
async def on_ready(bot: Bot) -> None:
    if "start-up" in bot.app.outage.causes:
        bot.scheduler.wake_all()
        owed = await matches.boards_owed(bot.app.db)
        bot.boards.refresh_soon({*owed, *await _resume(bot, "start-up")})
        log.info("ready in %d servers", len(bot.guilds))


@feature.listen
async def on_shard_disconnect(bot: Bot, shard: int) -> None:
    bot.app.outage.begin(f"shard {shard}", now())


@feature.listen
async def on_shard_resumed(bot: Bot, shard: int) -> None:
    bot.boards.refresh_soon(await _resume(bot, f"shard {shard}"))


@feature.listen
async def on_shard_connect(bot: Bot, shard: int) -> None:
    await on_shard_resumed(bot, shard)


@feature.duty
async def resume_after_storage_fault(bot: Bot) -> None:
    bot.boards.refresh_soon(await _resume(bot, "storage"))


@feature.duty
async def keep_boards(bot: Bot) -> None:
    bot.boards.retry_failures()
    await bot.boards.keep_books()
