"""What makes a kept lobby catch up."""

import hashlib
import json
from dataclasses import dataclass

from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.visibility import Readers
from bot.core.delivery import Delivery
from bot.core.events import ChatEvent, SettingsChanged
from bot.features.challenges import ChallengesChanged
from bot.features.lobby import listing as lobbies
from bot.features.lobby import views as view
from bot.features.lobby.views import Keeping
from bot.features.puzzles import DAY, day_of
from bot.features.teams import LineupChanged
from bot.features.tournaments import TournamentChanged
from bot.i18n import language
from bot.match.events import BoardMoved, MatchChanged

feature = Feature()


# A kept lobby is edited this long after a change, and shows all that came meanwhile.
MERGE_SECONDS = 2.0


@feature.on(MatchChanged)
def follow_a_match(services: Services, change: MatchChanged) -> None:
    if not change.before or not change.stored.playing:
        for board in change.stored.boards:
            _changed(services, board.place.chat_id)


@feature.on(ChallengesChanged, BoardMoved, SettingsChanged)
def follow_a_chat(services: Services, change: ChatEvent) -> None:
    _changed(services, change.chat_id)


@feature.on(LineupChanged)
def follow_a_lineup(services: Services, change: LineupChanged) -> None:
    _changed(services, change.lineup.place.chat_id)


@feature.on(TournamentChanged)
def follow_a_tournament(services: Services, change: TournamentChanged) -> None:
    async def follow() -> None:
        if chat_id := await lobbies.chat_of_tournament(services.app, change.tournament_id):
            await _catch_up_if_kept(services, chat_id)

    services.tasks.spawn(follow(), f"the lobby of tournament {change.tournament_id}")


def _changed(services: Services, chat_id: int) -> None:
    services.tasks.spawn(_catch_up_if_kept(services, chat_id), f"the lobby of chat {chat_id}")


@feature.in_a_server(
    "on_guild_available",
    "on_guild_channel_update",
    "on_guild_channel_delete",
    "on_raw_thread_update",
    "on_raw_thread_delete",
    "on_guild_role_create",
    "on_guild_role_update",
    "on_guild_role_delete",
)
async def _catch_up_if_kept(services: Services, chat_id: int) -> None:
    if await lobbies.kept_in(services.app, chat_id):
        catch_up_soon(services, chat_id)


def catch_up_soon(services: Services, chat_id: int) -> None:
    services.kept.outdate(KeptMessage(services, chat_id), at=now() + MERGE_SECONDS)


@feature.duty
async def catch_up_all(services: Services) -> float | None:
    """For what happened while the bot was away, and for each day's new puzzle."""
    kept = await lobbies.kept_among(services.app, [each.id for each in services.client.guilds])
    for chat_id in kept:
        catch_up_soon(services, chat_id)
    return midnight() if kept else None


def midnight() -> float:
    return (day_of(now()) + 1) * DAY


def digest(page: Page) -> str:
    return hashlib.sha256(json.dumps(page.components).encode()).hexdigest()


@dataclass(frozen=True)
class KeptMessage:
    services: Services
    chat_id: int

    async def redraw(self) -> Delivery:
        """It is edited only if it would differ."""
        services, app, chat_id = self.services, self.services.app, self.chat_id
        if not (kept := await lobbies.kept_in(app, chat_id)):
            return Delivery.GONE
        readers = Readers(services.client, kept.place)
        found = await lobbies.read(app, chat_id, readers.can_see, now())
        if at := lobbies.changes_at(found):
            services.kept.outdate(self, at=at)
        page = view.page(language(kept.language), found, Keeping.ON)
        if digest(page) == kept.shown:
            return Delivery.DONE
        await lobbies.note_shown(
            app, chat_id, None
        )  # An edit can land although its answer is lost.
        delivery = await services.messages.edit(kept.place, page)
        if delivery is Delivery.GONE:
            await lobbies.stop_keeping(app, kept.place)
        elif delivery is Delivery.DONE:
            await lobbies.note_shown(app, chat_id, digest(page))
        return delivery
