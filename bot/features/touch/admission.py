"""Which match a link opens, and what its owner may do there."""

from enum import StrEnum

from bot.core import links
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import access, gate
from storage import matches
from storage.links import Link
from storage.stored_match import StoredMatch

KIND = "match"


class Right(StrEnum):
    """Without these, a link is a watcher's."""

    PLAY = "play"
    # When the link was made, the server let its owner start such a match there.
    REMATCH = "rematch"


async def asked_for(app: App, actor: Actor, match_id: int) -> StoredMatch:
    await gate.require_may_play(app, actor)
    return await access.find_here(app, actor, match_id)


def lifetime(stored: StoredMatch, actor: Actor) -> float:
    """It is short without a seat, since the bot is not told when someone leaves a channel."""
    return 7 * links.DAY if stored.side_of(actor.user_id) else links.DAY


def rematch_command(stored: StoredMatch) -> str:
    """The command that its rematch stands in for."""
    if stored.teams or stored.computer:
        return "team" if stored.teams else "play"
    return "find" if stored.across else "challenge"


async def opened_by(app: App, link: Link) -> StoredMatch:
    stored = await matches.get(app.db, await matches.last_rematch(app.db, int(link.subject)))
    if not stored or not may_stay(stored, link):
        raise gone()
    return stored


def may_stay(stored: StoredMatch, link: Link) -> bool:
    if not stored.board_in(link.place.chat_id):
        return False
    return access.channel_may_see(stored, link.place) or bool(stored.side_of(link.user_id))


def gone() -> Refusal:
    return Refusal("This match cannot be shown here any more. Look for its board in Discord.")
