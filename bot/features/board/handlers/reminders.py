"""Reminders, and losses on time."""

from functools import partial

from bot.chat.feature import Feature
from bot.chat.pings import ping
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.features.board.views import prompts
from bot.match import alarms, pings
from bot.match.alarms import Reminder
from bot.match.events import ClockRunning, MatchChanged

feature = Feature()


@feature.duty
async def run_alarms(services: Services) -> float | None:
    def remind(reminder: Reminder) -> None:
        stored, alarm, user_ids = reminder
        page = partial(prompts.reminder, alarm=alarm, user_ids=user_ids)
        if board := stored.board_of(stored.match.to_move):
            ping(services, stored, board, page)

    services.outages.pauses.check()
    return await alarms.run_alarms(services.app, now(), services.outages.check_connection, remind)


@feature.on(ClockRunning)
def set_alarm(services: Services, clock: ClockRunning) -> None:
    services.scheduler.wake_at(clock.alarm_at, run_alarms, services)


@feature.on(MatchChanged)
def clear_ping(services: Services, change: MatchChanged) -> None:
    if pings.may_outdate_a_ping(change):
        clearing = pings.clear(services.app, change.stored, services.messages.delete)
        services.scheduler.once(clearing, f"match {change.stored.id}: clearing a ping")
