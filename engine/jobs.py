"""How a worker process talks to the bot: one JSON line in, one JSON line out."""

import json
import signal
import sys
from collections.abc import Callable, Mapping
from typing import Any

from rules import Direction, Position, format_path

Message = dict[str, Any]
Jobs = Mapping[str, Callable[[Message], Message]]
Chooser = Callable[[Position, float, float], tuple[Direction, ...]]

MAX_MS = 60_000


def position_and_time(request: Message) -> tuple[Position, float]:
    position, ms = request.get("position"), request.get("ms")
    if not isinstance(position, str):
        raise ValueError("'position' must be an encoded position")
    if not isinstance(ms, int | float) or not 0 <= ms <= MAX_MS:
        raise ValueError(f"'ms' must be a number from 0 to {MAX_MS}")
    return Position.decode(position), ms


def turn_job(choose_at: Chooser, request: Message) -> Message:
    position, ms = position_and_time(request)
    level = request.get("level")
    if not isinstance(level, int | float) or isinstance(level, bool):
        raise ValueError("'level' must be a number from 0 to 5")
    return {"turn": format_path(choose_at(position, level, ms))}


def answer(jobs: Jobs, line: str) -> Message:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "the request is not JSON"}
    job = request.get("job") if isinstance(request, dict) else None
    if not isinstance(job, str) or job not in jobs:
        return {"error": f"'job' must be one of: {', '.join(jobs)}"}
    try:
        return jobs[job](request)
    except ValueError as error:
        return {"error": str(error)}


def say(message: Message) -> None:
    print(json.dumps(message), flush=True)


def work(start: Callable[[], Jobs]) -> None:
    # Ctrl-C reaches the whole process group, but it is for the bot to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # If the bot was killed, end without a traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    jobs = start()
    say({"ready": True})
    for line in sys.stdin.buffer:
        say(answer(jobs, line.decode(errors="replace")))
