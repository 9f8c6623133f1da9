"""The auto level: up after a win and down after a loss, so that a person wins about half."""

from dataclasses import replace

from rules import Match
from storage import auto_levels, sparring, stats
from storage.auto_levels import AutoLevel
from storage.database import Session
from storage.matches import StoredMatch
from storage.sparring import PER_LEVEL

WEAKEST, START, STRONGEST = 0, PER_LEVEL, 5 * PER_LEVEL
# What each result moves it by. The first ones cross the whole scale, and the last goes on for ever.
_CHANGES = (8, 8, 7, 6, 5, 5, 4, 3, 3, 2)
# A game that is given up before so many turns says nothing about its player.
TELLING_TURNS = 10


def adjusted(level: AutoLevel, played_at: int, won: bool) -> AutoLevel:
    """It moves from the strength that was played, so matches side by side do not add up."""
    change = _CHANGES[min(level.wins + level.losses, len(_CHANGES) - 1)]
    if won:
        return level._replace(
            strength=min(max(level.strength, played_at + change), STRONGEST),
            wins=level.wins + 1,
            best_beaten=max(level.best_beaten or 0, played_at),
        )
    strength = max(min(level.strength, played_at - change), WEAKEST)
    return level._replace(strength=strength, losses=level.losses + 1)


async def strength_for(db: Session, user_id: int) -> int:
    """At first, that of the best level that they have beaten."""
    if level := await auto_levels.get(db, user_id):
        return level.strength
    tallies = await stats.against_computer(db, user_id)
    return max((PER_LEVEL * level for level in tallies if tallies[level].wins), default=START)


async def follow(tx: Session, stored: StoredMatch) -> StoredMatch:
    """Count a match that has just finished, if it was played at the auto level."""
    played, outcome = stored.sparring, stored.match.outcome
    if not (played and outcome) or played.given or _given_up_early(stored.match):
        return stored
    ((side, user),) = stored.people.items()
    before = await auto_levels.get(tx, user.id) or AutoLevel(played.strength)
    after = adjusted(before, played.strength, outcome.winner is side)
    await auto_levels.save(tx, user.id, after)
    await sparring.set_next_strength(tx, stored.id, after.strength)
    return replace(stored, sparring=played._replace(next_strength=after.strength))


def _given_up_early(match: Match) -> bool:
    return bool(match.forfeit) and len(match.games) == 1 and len(match.game.turns) < TELLING_TURNS
