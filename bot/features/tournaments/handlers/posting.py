"""Moves tournaments on, and sends their messages. `advancing` shows how."""

from dataclasses import dataclass
from functools import partial

from bot.chat import roles, threads
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.delivery import Delivery
from bot.features.tournaments import advancing, posting
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.league import News
from bot.features.tournaments.views import league, prompts
from bot.features.tournaments.views.overview import overview
from bot.i18n import language
from bot.match.events import MatchChanged
from storage.stored_tournament import Removal, StoredFixture, Tournament

feature = Feature()


@feature.on(TournamentChanged)
def follow_a_change(services: Services, change: TournamentChanged) -> None:
    services.scheduler.wake(advance, services, change.tournament_id)


@feature.on(MatchChanged)
def count_a_result(services: Services, change: MatchChanged) -> None:
    if change.stored.tournament_id and not change.stored.playing:
        services.scheduler.wake(advance, services, change.stored.tournament_id)


@feature.duty
async def advance_all(services: Services) -> None:
    for tournament_id in await advancing.needing_work(services.app):
        services.scheduler.wake(advance, services, tournament_id)


async def advance(services: Services, tournament_id: int) -> float | None:
    messages, check = _Messages(services), services.outages.check_connection
    is_member = partial(roles.is_member, services.client)
    return await advancing.advance(services.app, tournament_id, messages, check, is_member, now)


@dataclass(frozen=True)
class _KeptOverview:
    services: Services
    tournament_id: int

    async def redraw(self) -> Delivery:
        app, messages = self.services.app, _Messages(self.services)
        return await posting.show_overview(app, self.tournament_id, messages, now)


class _Messages:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._client, self._messages = services.client, services.messages

    async def send_overview(self, tournament: Tournament) -> int | Delivery:
        return await self._messages.send(tournament.place, overview(tournament))

    async def edit_overview(self, tournament: Tournament) -> Delivery:
        return await self._messages.edit(tournament.place, overview(tournament))

    async def keep_overview(self, tournament: Tournament, gap: float) -> Delivery | None:
        message = _KeptOverview(self._services, tournament.id)
        self._services.kept.mark(message, gap=gap)
        return await self._services.kept.catch_up(message)

    async def send_ready_check(
        self, tournament: Tournament, stored: StoredFixture
    ) -> int | Delivery:
        page = prompts.ready_check(tournament, stored)
        place = tournament.place_of(stored) if stored.thread_id else tournament.place
        return await self._messages.send(place, page, f"ready{stored.id}")

    async def edit_ready_check(self, tournament: Tournament, stored: StoredFixture) -> Delivery:
        page = prompts.ready_check(tournament, stored)
        return await self._messages.edit(tournament.place_of(stored), page)

    async def open_thread(self, tournament: Tournament) -> int | Delivery:
        t = language(tournament.language)
        name = t("Matches of tournament #{number}", number=tournament.id)
        return await threads.open_thread(self._client, tournament.place, name, idle_minutes=10080)

    async def send_removal(self, tournament: Tournament, removal: Removal) -> int | Delivery:
        page = prompts.removal_news(tournament, removal)
        return await self._messages.send(tournament.place, page, f"removal{removal.id}")

    async def send_league_news(self, news: News) -> int | Delivery:
        tournament = news.tournament
        known_by, tried_at = {league.news_button(tournament)["custom_id"]}, tournament.news_tried_at
        return await self._messages.send_once(
            tournament.place, league.news(news), known_by, tried_at
        )

    async def send_ending(self, tournament: Tournament) -> int | Delivery:
        for number, page in enumerate(prompts.ending_news(tournament)):
            sent = await self._messages.send(tournament.place, page, f"end{tournament.id}-{number}")
            if isinstance(sent, Delivery):
                return sent
        return Delivery.DONE
