"""The lobby: what there is to join in a chat, and the one message that a server keeps current."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from bot.core.app import Actor, App, Lock
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal, outdated
from bot.features.challenges import challenging
from bot.features.puzzles.puzzle_book import DAY, day_of
from bot.features.tournaments import actions, progress
from bot.match import access
from storage import challenges, lobbies, matches, names
from storage.challenges import Challenge
from storage.lobbies import KeptLobby, Listing
from storage.matches import StoredMatch
from storage.names import Names
from storage.tournaments import Tournament
from storage.values import Place

T = TypeVar("T")
CanSee = Callable[[Place], bool]

# As many as fit in one message.
_WAITING, _MATCHES, _TOURNAMENTS = 4, 6, 2
_RETRY_SECONDS = 30.0


@dataclass(frozen=True)
class Section(Generic[T]):
    """`more` counts those that the readers may see, but that do not fit."""

    listed: Sequence[T]
    more: int


@dataclass(frozen=True)
class Lobby:
    """Each match is as its board in this chat shows it."""

    chat_id: int
    waiting: Section[Challenge]
    matches: Section[StoredMatch]
    tournaments: Section[Tournament]
    names: Names
    read_at: float

    @property
    def day(self) -> int:
        return day_of(self.read_at)


class KeptMessage(Protocol):
    def readers_can_see(self, lobby: Place) -> CanSee: ...

    def digest(self, lobby: Lobby, locale: str) -> str:
        """It differs whenever the message would."""

    async def edit(self, place: Place, lobby: Lobby, locale: str) -> Delivery: ...


async def read(app: App, chat_id: int, can_see: CanSee, now: float) -> Lobby:
    """`can_see` tells which of the chat's channels all of the lobby's readers can see."""

    async def section(
        found: list[Listing], most: int, get: Callable[[int], Awaitable[T | None]]
    ) -> Section[T]:
        seen = [each.id for each in found if can_see(each.place)]
        listed = [full for number in seen[:most] if (full := await get(number))]
        return Section(listed, len(seen[most:]))

    async def match_here(match_id: int) -> StoredMatch | None:
        stored = await matches.get(app.db, match_id)
        board = stored.board_in(chat_id) if stored else None
        return stored.seen_from(board) if stored and board else None

    waiting = await section(
        await lobbies.open_challenges(app.db, chat_id, now),
        _WAITING,
        lambda number: challenges.get(app.db, number),
    )
    running = await section(await lobbies.running_matches(app.db, chat_id), _MATCHES, match_here)
    tournaments = await section(
        await lobbies.open_tournaments(app.db, chat_id, now - progress.SIGN_UP_DAYS * DAY),
        _TOURNAMENTS,
        lambda number: progress.current(app, number),
    )
    people = [each.challenger_id for each in waiting.listed]
    people += [user.id for stored in running.listed for user in stored.people.values()]
    known = await names.in_chat(app.db, chat_id, people)
    return Lobby(chat_id, waiting, running, tournaments, known, now)


async def accept(
    app: App, actor: Actor, challenge_id: int, can_see: CanSee
) -> tuple[Challenge, StoredMatch]:
    if challenge := await challenges.get(app.db, challenge_id):
        _require_in_sight(challenge.place, can_see)
    return await challenging.accept(app, actor, challenge_id, None)


async def enter(app: App, actor: Actor, tournament_id: int, can_see: CanSee) -> Tournament:
    tournament = await actions.find(app, actor, tournament_id)
    _require_in_sight(tournament.place, can_see)
    await actions.join(app, actor, tournament_id)
    return tournament


async def team_match(app: App, actor: Actor, match_id: int, can_see: CanSee) -> StoredMatch:
    stored = await access.find_here(app, actor, match_id)
    if not stored.teams:
        raise outdated()
    _require_in_sight(access.board_for(stored, actor).place, can_see)
    if not stored.playing:
        raise Refusal("This match is over.")
    return stored


def _require_in_sight(place: Place, can_see: CanSee) -> None:
    """A channel can be closed to someone after a lobby has listed it."""
    if not can_see(place):
        raise Refusal("That is in a channel that you cannot see.")


async def kept_in(app: App, chat_id: int) -> KeptLobby | None:
    return await lobbies.get(app.db, chat_id)


async def kept_among(app: App, chat_ids: Collection[int]) -> list[int]:
    return await lobbies.kept_among(app.db, chat_ids)


async def chat_of_tournament(app: App, tournament_id: int) -> int | None:
    return await lobbies.chat_of_tournament(app.db, tournament_id)


async def keep(app: App, place: Place) -> Place | None:
    """Gives the lobby that this one replaces. The caller holds the lobby's lock."""
    earlier = await lobbies.get(app.db, place.chat_id)
    await lobbies.keep(app.db, place)
    return earlier.place if earlier and earlier.place != place else None


async def stop_keeping(app: App, place: Place) -> None:
    await lobbies.delete(app.db, place)


async def note_shown(app: App, chat_id: int, digest: str | None) -> None:
    await lobbies.set_shown(app.db, chat_id, digest)


async def bring_up_to_date(
    app: App, chat_id: int, message: KeptMessage, now: Callable[[], float]
) -> float | None:
    """Edit the kept lobby if it would differ. Gives the time at which to look again unasked."""
    async with app.lock(Lock.LOBBY, chat_id):
        if not (kept := await lobbies.get(app.db, chat_id)):
            return None
        lobby = await read(app, chat_id, message.readers_can_see(kept.place), now())
        if (digest := message.digest(lobby, kept.language)) != kept.shown:
            # An edit can land although its answer is lost.
            await note_shown(app, chat_id, None)
            delivery = await message.edit(kept.place, lobby, kept.language)
            if delivery is Delivery.GONE:
                await stop_keeping(app, kept.place)
                return None
            if delivery is Delivery.FAILED:
                return now() + _RETRY_SECONDS
            if delivery is Delivery.DONE:
                await note_shown(app, chat_id, digest)
    # Nothing announces that a sign-up has run out.
    return min(filter(None, map(progress.next_due, lobby.tournaments.listed)), default=None)
