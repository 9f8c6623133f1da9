"""The process in which the bot's computer player thinks: one JSON line in, one JSON line out."""

import json
import signal
import sys
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from engine.player import Engine
from engine.review import review_job
from rules import Position, format_path

Message = dict[str, Any]

MAX_MS = 60_000


def _turn(engine: Engine, request: Message) -> Message:
    position, level, ms = (request.get(field) for field in ("position", "level", "ms"))
    if not isinstance(position, str):
        raise ValueError("'position' must be an encoded position")
    if not isinstance(level, int | float) or isinstance(level, bool):
        raise ValueError("'level' must be a number from 0 to 5")
    if not isinstance(ms, int | float) or not 0 <= ms <= MAX_MS:
        raise ValueError(f"'ms' must be a number from 0 to {MAX_MS}")
    return {"turn": format_path(engine.choose_at(Position.decode(position), level, ms))}


JOBS: dict[str, Callable[[Engine, Message], Message]] = {"turn": _turn, "review": review_job}


def answer(engine: Engine, line: str) -> Message:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "the request is not JSON"}
    job = request.get("job") if isinstance(request, dict) else None
    if not isinstance(job, str) or job not in JOBS:
        return {"error": f"'job' must be one of: {', '.join(JOBS)}"}
    try:
        return JOBS[job](engine, request)
    except ValueError as error:
        return {"error": str(error)}


def work(lines: Iterable[str], out: TextIO) -> None:
    engine = Engine()
    print(json.dumps({"ready": True}), file=out, flush=True)
    for line in lines:
        print(json.dumps(answer(engine, line)), file=out, flush=True)


if __name__ == "__main__":
    # Ctrl-C reaches the whole process group, but it is for the bot to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # If the bot was killed, end without a traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    work((line.decode(errors="replace") for line in sys.stdin.buffer), sys.stdout)
