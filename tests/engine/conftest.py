import random

import pytest

from engine import Engine
from rules import Effect, Pitch, Position

PITCHES = [
    Pitch(),
    Pitch(6, 6),
    Pitch(6, 8, 4, False),
    Pitch(8, 10, 2, False),
    Pitch(8, 12, 4),
    Pitch(10, 14),
    Pitch(16, 20, 4, False),
]


@pytest.fixture(scope="session")
def engine():
    return Engine(seed=1)


@pytest.fixture(params=PITCHES, ids=lambda pitch: f"{pitch.size}-{pitch.goal}-{pitch.crossing}")
def positions(request):
    """Every position of some long random games, in the middle of turns too."""
    rng, found = random.Random(1), []
    while len(found) < 500:
        position = Position.kick_off(request.param)
        while not position.outcome:
            found.append(position)
            steps = position.legal_steps
            lasting = [s for s in steps if position.effect(s) in (Effect.BOUNCES, Effect.ENDS_TURN)]
            position = position.step(rng.choice(lasting or steps))
    return found
