"""Two people agree to finish a live match at daily pace. The clock runs until they have."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import play, referee
from bot.match.events import BoardsOutdated, DetailsChanged
from rules import Pace
from storage import matches
from storage.stored_match import StoredMatch


class Wish(StrEnum):
    OFFER = "offer"
    AGREE = "agree"
    # Withdraws one's own offer, or declines the opponent's.
    PLAY_ON = "play-on"


def possible(stored: StoredMatch) -> bool:
    return stored.terms.pace.live and not (stored.tournament_id or stored.teams or stored.computer)


async def say(app: App, actor: Actor, match_id: int, wish: Wish) -> StoredMatch:
    """An offer leaves the match's version alone, so that it spoils no step that is on its way."""
    async with play.seated(app, actor, match_id, None) as (stored, side):
        asked_by = stored.later_asked_by
        if not possible(stored) or not (asked_by or wish is Wish.OFFER):
            raise Refusal("That offer no longer stands.")
        if asked_by is side.opponent and wish is not Wish.PLAY_ON:
            terms = replace(stored.terms, pace=Pace.DAILY)
            daily = stored._replace(terms=terms, later_asked_by=None)
            slow_down = partial(matches.set_pace, match_id=match_id, pace=terms.pace)
            return await referee.commit(
                app, daily, stored.match, actor.now, restart_turn=True, also=slow_down
            )
        if wish is Wish.AGREE:
            raise Refusal("This is your own offer. Your opponent has to agree to it.")
        await matches.ask_to_finish_later(app.db, match_id, side if wish is Wish.OFFER else None)
    app.events.announce(BoardsOutdated([match_id]) if stored.across else DetailsChanged(match_id))
    return stored


async def answer_later(app: App, actor: Actor, match_id: int, agree: bool) -> None:
    """From the touch board, where no click is going to redraw the offer in the chat."""
    await say(app, actor, match_id, Wish.AGREE if agree else Wish.PLAY_ON)
    if not agree:
        app.events.announce(BoardsOutdated([match_id]))
