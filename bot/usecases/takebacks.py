"""Asking the opponent for a turn back. A request lasts until the next step."""

from bot.usecases import play, referee
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal, outdated
from storage import matches
from storage.matches import StoredMatch


def allowed(stored: StoredMatch) -> bool:
    return not (stored.rated or stored.computer or stored.tournament)


async def ask(app: App, actor: Actor, match_id: int, version: int) -> StoredMatch:
    async with play.seated(app, actor, match_id, version) as (stored, side):
        if not allowed(stored):
            raise Refusal("Takebacks are for unrated matches between two people.")
        if not stored.match.can_take_back(side):
            raise Refusal("You have no turn to take back in this game.")
        if stored.takeback:
            raise Refusal("A takeback has already been asked for in this position.")
        await matches.set_takeback(app.db, stored, side, declined=False)
        return stored


async def answer(app: App, actor: Actor, match_id: int, allow: bool) -> StoredMatch:
    async with play.seated(app, actor, match_id, None) as (stored, side):
        if not stored.takeback:
            raise Refusal("The match has moved on since that takeback was asked for.")
        if stored.takeback_declined:
            raise outdated()
        if side is stored.takeback:
            raise Refusal("Your opponent decides on the takeback.")
        if not allow:
            await matches.set_takeback(app.db, stored, stored.takeback, declined=True)
            return stored
        match = stored.match.take_back(stored.takeback)
        return await referee.commit(app, stored, match, actor.now, new_turn=True)
