"""The places that Explore opens from."""

from enum import StrEnum

from bot.core import chats
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features import analysis, challenges, puzzles
from bot.features.explore import exploring
from bot.features.explore.exploring import Spot
from rules import Game
from storage import explorations
from storage.explorations import Reviewable
from storage.replays import Source


class Origin(StrEnum):
    MATCH = "match"
    IMPORT = "import"
    PUZZLE = "puzzle"
    CHALLENGE = "challenge"
    SHARED = "shared"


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
