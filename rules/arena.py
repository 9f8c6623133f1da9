"""An arena's pairing: whoever is free meets a free player, as new and as near as may be."""

from collections import defaultdict
from collections.abc import Collection

from rules.tournament import Decision, Draw, Fixture


def arena_fixtures(
    draw: Draw, resting: Collection[int], apart: Collection[frozenset[int]] = ()
) -> list[Fixture]:
    """Two players meet twice in a row only if no other match could free an opponent.

    The pairs in `apart` never meet.
    """
    busy = {seed for each in draw.fixtures if not each.decision for seed in each.players}
    free = [seed for seed in range(1, draw.size + 1) if seed not in {*busy, *resting, *draw.out}]
    if len(free) < 2:
        return []
    place = {row.seed: number for number, row in enumerate(draw.table())}
    opponents: dict[int, list[int]] = defaultdict(list)
    last_round: dict[int, int] = defaultdict(int)
    for fixture in draw.fixtures:
        if fixture.decision is Decision.PLAYED:
            for seed, other in (fixture.players, fixture.players[::-1]):
                opponents[seed].append(other)
                last_round[seed] = fixture.round

    def just_met(a: int, b: int) -> bool:
        return opponents[a][-1:] == [b]

    # Whoever has gone longest without a match chooses first, so the odd one out changes.
    free.sort(key=lambda seed: (last_round[seed], place[seed]))
    pairs: list[tuple[int, int]] = []
    while len(free) > 1:
        # If all can play, those who have just met are parted first, so that they are not left over.
        to_part = (a for a in free if len(free) % 2 == 0 and any(just_met(a, b) for b in free))
        free.remove(a := next(to_part, free[0]))
        if not (allowed := [b for b in free if frozenset((a, b)) not in apart]):
            continue
        again, *_, b = min(
            (just_met(a, b), opponents[a].count(b), abs(place[a] - place[b]), b) for b in allowed
        )
        if not again or not (busy or pairs):
            free.remove(b)
            pairs.append((a, b))
    lines = draw.with_kick_offs(pairs)
    return [Fixture(draw.round + 1, slot, *line) for slot, line in enumerate(lines)]
