"""Who may challenge a person by name, and how often without an answer."""

from bot.core import limits
from bot.core.blocking import require_unblocked, unavailable
from bot.core.refusal import Moment, Person, Refusal
from storage import blocks, users
from storage.challenges import Challenge
from storage.session import Session
from storage.users import Challengers

_PESTERING_SECONDS = 86_400


async def require_wanted(tx: Session, challenge: Challenge) -> None:
    """Refuse a challenge that its opponent does not want, and otherwise count it as unanswered."""
    challenger_id, opponent_id = challenge.challenger_id, challenge.opponent_id
    if not opponent_id:
        return
    await require_unblocked(tx, challenger_id, opponent_id)
    wanted = (await users.get(tx, opponent_id)).challengers
    # A match that was played on from a position is in no head-to-head score.
    just_met = challenge.rematch_of and challenge.played_on_from
    welcome = wanted is Challengers.ANYONE or (
        wanted is Challengers.RIVALS
        and (just_met or await blocks.have_played(tx, opponent_id, challenger_id))
    )
    if not welcome:
        raise unavailable(opponent_id)
    count, last_at = await blocks.unanswered(tx, challenger_id, opponent_id)
    if challenge.created_at >= last_at + _PESTERING_SECONDS:
        count = 0
    if count >= limits.UNANSWERED_CHALLENGES:
        raise Refusal(
            "{player} has not answered your last {limit} challenges. You can ask again {when}.",
            player=Person(opponent_id),
            limit=limits.UNANSWERED_CHALLENGES,
            when=Moment(last_at + _PESTERING_SECONDS),
        )
    await users.ensure(tx, challenger_id, opponent_id)
    await blocks.set_unanswered(tx, challenger_id, opponent_id, count + 1, challenge.created_at)


async def uncount(tx: Session, unposted: Challenge) -> None:
    """A challenge that nobody saw could not be answered."""
    if unposted.opponent_id:
        pair = unposted.challenger_id, unposted.opponent_id
        count, last_at = await blocks.unanswered(tx, *pair)
        await blocks.set_unanswered(tx, *pair, max(0, count - 1), last_at)


async def note_answer(tx: Session, one: int, other: int) -> None:
    await blocks.set_unanswered(tx, one, other, 0, 0)
    await blocks.set_unanswered(tx, other, one, 0, 0)
