"""The auto level: up after a win and down after a loss, so that a person wins about half."""

from storage import auto_levels, matches, stats
from storage.auto_levels import AutoLevel
from storage.session import Session
from storage.stored_match import PER_LEVEL, StoredMatch

WEAKEST, START, STRONGEST = 0, PER_LEVEL, 5 * PER_LEVEL
# What each result moves it by. The first ones cross the whole scale, and the last goes on for ever.
_CHANGES = (8, 8, 7, 6, 5, 5, 4, 3, 3, 2)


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


async def follow(tx: Session, stored: StoredMatch, _now: float) -> StoredMatch:
    """Count a match that has just finished, if it was played at the auto level."""
    strength, outcome = stored.strength, stored.result
    too_early = stored.match.forfeit and stored.turn_number < stored.stakes.counts_from_turn
    if strength is None or not outcome or stored.played_on_from or too_early:
        return stored
    ((side, user),) = stored.people.items()
    before = await auto_levels.get(tx, user.id) or AutoLevel(strength)
    after = adjusted(before, strength, outcome.winner is side)
    await auto_levels.save(tx, user.id, after)
    await matches.set_next_strength(tx, stored.id, after.strength)
    return stored._replace(next_strength=after.strength)
