"""The process in which the bot searches: turns above the Beginner's, hints and reviews."""

import sys
from functools import partial
from typing import Any

if __name__ == "__main__":  # numba would load this wherever it is installed, at a cost of 4 MB.
    sys.modules.setdefault("coverage", None)  # type: ignore[arg-type]

from numba.core import event

from engine import jobs
from engine.choices import choices_job
from engine.hint import hint
from engine.player import Engine
from engine.review import attempt_job, review_job


class _SaysCompiling(event.Listener):
    """The bot offers the Beginner meanwhile, and replaces this process once it is ready."""

    said = False

    def on_start(self, _: Any) -> None:
        if not self.said:
            self.said = True
            jobs.say({"compiling": True})

    def on_end(self, _: Any) -> None:
        pass


def _jobs_of(engine: Engine) -> jobs.Jobs:
    return {
        "turn": partial(jobs.turn_job, engine.choose_at),
        "hint": lambda request: hint(engine, *jobs.position_and_time(request)),
        "choices": partial(choices_job, engine),
        "wake": lambda _: {},
        "review": partial(review_job, engine),
        "attempt": partial(attempt_job, engine),
    }


def answer(engine: Engine, line: str) -> jobs.Message:
    return jobs.answer(_jobs_of(engine), line)


def _start() -> jobs.Jobs:
    with event.install_listener("numba:compile", _SaysCompiling()):
        return _jobs_of(Engine())


if __name__ == "__main__":
    jobs.work(_start)
