"""An expired challenge, sent back to its challenger by someone who saw it too late."""

from dataclasses import replace

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.challenges import challenging, dropping
from bot.features.challenges.challenging import ChallengeClosed, Invitations
from storage import challenges
from storage.challenges import Challenge, First

_TURNED_ROUND = {First.ME: First.OPPONENT, First.OPPONENT: First.ME, First.RANDOM: First.RANDOM}


async def expired(app: App, actor: Actor, challenge_id: int) -> Challenge | None:
    """The challenge on the clicked message, if it has expired and can still be sent back."""
    await dropping.expired(app, actor.now)
    found = await challenges.get_expired(app.db, challenge_id)
    is_this_one = found and not actor.clicked_before(found.first_message_id)
    return found if found and is_this_one and found.place.chat_id == actor.chat_id else None


async def send_back(
    app: App, actor: Actor, challenge_id: int, invitations: Invitations
) -> Challenge:
    """Gives the expired one. If its own challenger asks, it is sent again as it was."""
    async with app.lock("sending back", challenge_id):
        if not (old := await expired(app, actor, challenge_id)):
            raise ChallengeClosed
        place = actor.place.at(None)
        draft = replace(old, place=place, created_at=actor.now, rematch_of=None, scope=None)
        if actor.user_id != old.challenger_id:
            if old.opponent_id not in (None, actor.user_id):
                raise Refusal(
                    "This challenge is for someone else. Start your own with `/challenge`."
                )
            draft = replace(
                draft,
                challenger_id=actor.user_id,
                opponent_id=old.challenger_id,
                first=_TURNED_ROUND[old.first],
            )
        await challenging.issue(app, actor, draft, invitations)
        await challenges.delete_expired(app.db, old.id)
        return old
