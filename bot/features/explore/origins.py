"""The places that Explore opens from."""

from enum import StrEnum
from typing import NamedTuple

from bot.core import chats
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features import analysis, challenges, puzzles
from bot.features.analysis import Replay, Review
from bot.features.explore import exploring
from bot.features.explore.exploring import Spot
from rules import Game, Side
from storage import explorations
from storage.explorations import Reviewable
from storage.replays import Source


class Origin(StrEnum):
    MATCH = "match"
    IMPORT = "import"
    PUZZLE = "puzzle"
    CHALLENGE = "challenge"
    SHARED = "shared"


class Background(NamedTuple):
    """The match or import that is explored, if any. `side` is the person's own, or the first."""

    replay: Replay | None = None
    review: Review | None = None
    side: Side = Side.FIRST


async def empty_pitch(app: App, actor: Actor) -> Spot:
    """The one that the chat plays on."""
    pitch = (await chats.chat_of(app, actor)).terms.pitch
    return await exploring.begin(app, actor, Game.new(pitch), 0)


async def begin(
    app: App, actor: Actor, origin: Origin, origin_id: int, number: int, turn: int
) -> Spot:
    """`number` and `turn` are a place in a match or an import. The others have but one."""
    if origin is Origin.PUZZLE:
        solved, turn = await puzzles.solved_game(app, actor, origin_id)
        return await exploring.begin(app, actor, solved, turn)
    if origin is Origin.CHALLENGE:
        if not (game := await challenges.position_of(app, actor, origin_id)):
            raise outdated()
    elif origin is Origin.SHARED:
        if not (game := await explorations.shared(app.db, origin_id, actor.place.channel_id)):
            raise Refusal("That position is no longer kept.")
    else:
        of = Reviewable(Source(origin), origin_id, number)
        replay = await analysis.find_replay(app, actor, of.source, origin_id)
        return await exploring.begin(app, actor, replay.game(number), turn, of)
    return await exploring.begin(app, actor, game, len(game.turns))


async def end_of_match(app: App, actor: Actor, match_id: int) -> Spot:
    games = (await analysis.find_replay(app, actor, Source.MATCH, match_id)).games
    return await begin(app, actor, Origin.MATCH, match_id, len(games), len(games[-1].turns))


async def background(app: App, actor: Actor, spot: Spot) -> Background:
    if not (of := spot.exploration.of):
        return Background()
    replay = await analysis.find_replay(app, actor, of.source, of.source_id)
    side = replay.stored and replay.stored.side_of(actor.user_id)
    return Background(
        replay, await analysis.kept_review(app, replay, of.number), side or Side.FIRST
    )


async def have_reviewed(app: App, actor: Actor, spot: Spot) -> None:
    if not (of := spot.exploration.of):
        raise outdated()
    replay = await analysis.find_replay(app, actor, of.source, of.source_id)
    await analysis.have_reviewed(app, actor, replay, of.number)
