"""The small process in which the bot's Beginner plays."""

import random
from functools import partial

from engine import jobs
from engine.beginner import beginners_turn

if __name__ == "__main__":
    choose_at = partial(beginners_turn, chance=random.Random())
    jobs.work(lambda: {"turn": partial(jobs.turn_job, choose_at)})
