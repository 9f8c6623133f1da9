"""What one person may ask for. All are well above real use."""

from collections import Counter

from bot.core.refusal import Moment, Refusal

OPEN_CHALLENGES = 10
UNANSWERED_CHALLENGES = 3
BLOCKS = 200
RUNNING_MATCHES = 25
RATED_PER_PAIR_PER_DAY = 10
COSTLY_PER_MINUTE = 20
# As many as fit in a button's id, and more than most whole games have.
PLAN_STEPS = 120
PREPARED_REPLIES = 25
TEAM_SIZE = 500
TEAM_MATCHES = 5
OPEN_LINEUPS = 5
PROPOSALS = 200
IMPORT_MEBIBYTES = 2
IMPORTS_KEPT = 50
EXPLORATIONS_KEPT = 20
SIDE_LINES = 30
SHARED_POSITIONS_KEPT = 100
OWN_PUZZLES, OWN_PUZZLES_PER_GAME = 100, 3
OPEN_TOURNAMENTS = 5
# To the touch board. A newer one ends the oldest.
LINKS = 50
# Of a team, in one reminder or in the news of its match.
TEAM_PINGS = 50


class Allowance:
    """Counts each person's costly requests (GIFs, charts, the engine) in the current minute."""

    def __init__(self) -> None:
        self._ends = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user_id: int, now: float) -> None:
        if now >= self._ends:
            self._ends, self._used = now + 60, Counter()
        if self._used[user_id] >= COSTLY_PER_MINUTE:
            raise Refusal(
                "That takes real work, so the limit is {limit} a minute. Try again {when}.",
                limit=COSTLY_PER_MINUTE,
                when=Moment(self._ends + 1),
            )
        self._used[user_id] += 1
