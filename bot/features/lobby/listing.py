"""The lobby: what there is to join in a chat, and the one message that a server keeps current."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features import tournaments
from bot.features.challenges import accept as accept_challenge
from bot.features.puzzles import DAY, day_of
from bot.match import access
from storage import challenges, lineups, lobbies, matches, names
from storage.challenges import Challenge
from storage.lineups import Lineup
from storage.lobbies import KeptLobby, Listing
from storage.names import Names
from storage.stored_match import StoredMatch
from storage.stored_tournament import Tournament
from storage.values import Place

T = TypeVar("T")
CanSee = Callable[[Place], bool]

# As many as fit in one message.
_WAITING, _LINEUPS, _MATCHES, _TOURNAMENTS = 4, 2, 6, 2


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
    lineups: Section[Lineup]
    matches: Section[StoredMatch]
    tournaments: Section[Tournament]
    names: Names
    read_at: float

    @property
    def day(self) -> int:
        return day_of(self.read_at)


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
    forming = await section(
        await lobbies.open_lineups(app.db, chat_id, now),
        _LINEUPS,
        lambda number: lineups.get(app.db, number),
    )
    running = await section(await lobbies.running_matches(app.db, chat_id), _MATCHES, match_here)
    sign_ups = await section(
        await lobbies.open_tournaments(app.db, chat_id, now - tournaments.SIGN_UP_DAYS * DAY),
        _TOURNAMENTS,
        lambda number: tournaments.current(app, number),
    )
    people = [each.challenger_id for each in waiting.listed]
    people += [user.id for stored in running.listed for user in stored.people.values()]
    known = await names.in_chat(app.db, chat_id, people)
    return Lobby(chat_id, waiting, forming, running, sign_ups, known, now)


async def accept(
    app: App, actor: Actor, challenge_id: int, can_see: CanSee
) -> tuple[Challenge, StoredMatch]:
    if challenge := await challenges.get(app.db, challenge_id):
        _require_in_sight(challenge.place, can_see)
    return await accept_challenge(app, actor, challenge_id, None)


async def enter(app: App, actor: Actor, tournament_id: int, can_see: CanSee) -> Tournament:
    tournament = await tournaments.find(app, actor, tournament_id)
    _require_in_sight(tournament.place, can_see)
    await tournaments.join(app, actor, tournament_id)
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


def changes_at(lobby: Lobby) -> float | None:
    """When it is next out of date with no event to say so: a sign-up runs out."""
    return min(filter(None, map(tournaments.next_due, lobby.tournaments.listed)), default=None)
