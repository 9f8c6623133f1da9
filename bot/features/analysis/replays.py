"""Finding a finished or imported match that a person may look back on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.core import chats
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.match import access
from rules import Game, Match, Side
from rules.records import read_records, to_match
from storage import match_lists, replays
from storage.replays import Source
from storage.stored_match import StoredMatch

NAME_TAGS = {Side.FIRST: "White", Side.SECOND: "Black"}


@dataclass(frozen=True)
class Replay:
    """A match of this bot has `stored`. An imported one has its `record`, and `names` from it."""

    source: Source
    id: int
    match: Match
    look: str
    stored: StoredMatch | None = None
    names: Mapping[Side, str] = field(default_factory=dict)
    record: str = ""
    ending_known: bool = True
    # An import that was opened because the person has no last match.
    stands_in: bool = False
    # Of the person who is looking back, if they played.
    own_side: Side | None = None

    @property
    def key(self) -> tuple[Source, int]:
        return self.source, self.id

    @property
    def games(self) -> tuple[Game, ...]:
        """Without a last game that was given up before its kick-off."""
        return tuple(game for game in self.match.games if game.turns)

    @property
    def given_turns(self) -> int:
        """In a match that was played on from a position, those that led there."""
        return self.stored.given_turns if self.stored else 0

    def game(self, number: int) -> Game:
        if not 1 <= number <= len(self.games):
            raise outdated()
        return self.games[number - 1]

    def was_played_by(self, user_id: int) -> bool:
        """Alone on their side, in a match that counts."""
        stored = self.stored
        return bool(stored and stored.result and user_id in map(stored.user_id, Side))

    def winner(self, number: int) -> Side | None:
        outcome = self.game(number).outcome or self.match.forfeit
        return outcome.winner if outcome else None


async def find(app: App, actor: Actor, source: Source, source_id: int) -> Replay:
    if source is Source.IMPORT:
        return await _imported(app, actor, source_id)
    if not (stored := await access.visible(app, actor, source_id)):
        raise Refusal(
            "There is no match #{number} among yours or this chat's. `/history` lists yours.",
            number=source_id,
        )
    if stored.playing:
        raise Refusal("That match is still being played. Come back when it is over.")
    look = (await chats.chat_of(app, actor)).look
    played = stored.match if stored.result else replace(stored.match, forfeit=None)
    replay = Replay(source, source_id, played, look, stored, own_side=stored.side_of(actor.user_id))
    if not replay.games:
        raise Refusal("That match ended before its first step, so there is nothing to show.")
    return replay


def may_share(replay: Replay, actor: Actor) -> bool:
    """Whether everyone in the actor's channel may see it too."""
    return bool(replay.stored and access.channel_may_see(replay.stored, actor.place))


async def latest(app: App, actor: Actor) -> Replay:
    """Their last match, or with none their newest import."""
    if finished := await match_lists.finished_of(app.db, actor.user_id, 0, 1):
        return await find(app, actor, Source.MATCH, finished[0].id)
    if import_id := await replays.latest_import(app.db, actor.user_id, 0):
        return replace(await find(app, actor, Source.IMPORT, import_id), stands_in=True)
    raise Refusal("You have no finished match yet. Try `/play`, or bring a game with `/import`.")


async def import_since(app: App, actor: Actor, replay: Replay) -> int | None:
    """Their newest import, if it came after that match."""
    if not replay.stored:
        return None
    return await replays.latest_import(app.db, actor.user_id, replay.stored.ended_at or 0)


async def _imported(app: App, actor: Actor, import_id: int) -> Replay:
    text = await replays.get_import(app.db, actor.user_id, import_id)
    if not text:
        raise outdated()
    records = list(read_records(text))
    names = {side: records[0].tags[tag] for side, tag in NAME_TAGS.items()}
    chat = await chats.chat_of(app, actor)
    match, known = to_match(records), records[-1].termination is not None
    return Replay(
        Source.IMPORT, import_id, match, chat.look, names=names, record=text, ending_known=known
    )


async def finished(app: App, user_id: int, limit: int) -> list[StoredMatch]:
    return await match_lists.finished_of(app.db, user_id, 0, limit)
