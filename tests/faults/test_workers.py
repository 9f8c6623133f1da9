"""Worker processes that die, hang, or cannot start."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.core import engines
from bot.core.engines import EnginePool, EngineUnavailable
from bot.core.workers import Worker
from rules import Game, Position, parse_path
from tests.support.standin import text, until

TURN = {"job": "turn", "position": Position.kick_off().encode(), "level": 2, "ms": 20}
ECHO = """
import pathlib, sys, time
while pathlib.Path(__file__).with_name("stuck").exists():
    time.sleep(0.01)
print("ready", flush=True)
for line in sys.stdin:
    if line == "die\\n":
        sys.exit(3)
    if line == "hang\\n":
        time.sleep(600)
    print(line.upper(), end="", flush=True)
"""
SLOW_COMPILE = """
import pathlib, sys, time
here = pathlib.Path(__file__).parent
if sys.orig_argv[-1] == "engine.worker":
    from numba.core import event
    from engine.player import Engine

    def start(self, start=Engine.__init__):
        if (here / "no-cache").exists() or not (here / "go").exists():
            with event.trigger_event("numba:compile"):
                while not (here / "go").exists():
                    time.sleep(0.01)
        start(self)

    Engine.__init__ = start
"""


@pytest.fixture
async def echo(tmp_path, monkeypatch):
    (tmp_path / "echo.py").write_text(ECHO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    started = []

    def start(**options):
        limits = {"start_seconds": 60, "hung_seconds": 60, **options}
        started.append(Worker("echo", asyncio.StreamReader.readuntil, **limits))
        return started[-1]

    yield start
    for worker in started:
        await worker.close()


async def test_answers_find_their_askers_even_if_one_gives_up(echo):
    worker = echo()
    first, dropped, last = map(worker.ask, (b"a\n", b"b\n", b"c\n"))
    dropped.cancel()
    assert [(await each).strip() for each in (first, last)] == [b"A", b"C"]


@pytest.mark.parametrize(("fault", "logged"), [(b"die\n", "status 3"), (b"hang\n", "echo hung")])
async def test_a_process_that_fails_is_replaced(echo, caplog, fault, logged):
    worker = echo(hung_seconds=1)
    assert await asyncio.gather(worker.ask(fault), worker.ask(b"a\n")) == [None, None]
    assert (await worker.ask(b"b\n")).strip() == b"B"
    assert logged in caplog.text
    assert not worker.broken


async def test_one_that_hangs_as_it_starts_is_broken(echo, tmp_path):
    (tmp_path / "stuck").touch()
    worker = echo(start_seconds=0.1)
    assert await worker.ask(b"a\n") is None
    assert worker.broken


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 does not probe there")
async def test_closing_ends_a_busy_process_and_frees_its_askers(echo):
    worker = echo()
    await worker.ask(b"a\n")
    hanging = worker.ask(b"hang\n")
    await worker.close()
    assert await hanging is await worker.ask(b"a\n") is None
    with pytest.raises(ProcessLookupError):
        os.kill(worker.pid, 0)


def running(worker):
    try:
        os.kill(worker.pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 does not probe there")
async def test_an_idle_process_is_ended_and_a_request_starts_another(echo, caplog):
    worker = echo(idle_seconds=0.05)
    await until(lambda: worker.pid and not running(worker))  # Nobody wanted the first.
    for _ in range(4):  # More often than failures may follow each other.
        assert (await worker.ask(b"a\n")).strip() == b"A"
        await until(lambda: not running(worker))
    assert not caplog.records
    assert not worker.broken


async def test_no_request_is_lost_as_a_process_is_ended(echo):
    worker, pids = echo(idle_seconds=0, asleep=True), set()
    await asyncio.sleep(0.01)
    assert worker.pid is None
    for ticks in range(6):
        assert (await worker.ask(b"a\n")).strip() == b"A"
        pids.add(worker.pid)
        for _ in range(ticks):
            await asyncio.sleep(0)
    assert len(pids) > 1


@pytest.fixture
def slow_compile(compiled_engine, tmp_path, monkeypatch):
    """numba tells the real worker of a compile, which lasts until there is a file `go`."""
    (tmp_path / "sitecustomize.py").write_text(SLOW_COMPILE)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{Path(__file__).parents[2]}")
    monkeypatch.setattr(engines, "_NICENESS", 0)
    yield tmp_path
    (tmp_path / "go").touch()  # After a failure, the worker would outlive its bot for ever.


@pytest.mark.parametrize("kept", [True, False])
async def test_the_beginner_plays_during_a_compile_whose_process_is_then_replaced(
    slow_compile, kept
):
    if not kept:
        (slow_compile / "no-cache").touch()
    pool = EnginePool(1)
    try:
        await until(lambda: pool.compiling)
        (worker,) = pool.workers
        compiler, waiting = worker.pid, asyncio.create_task(pool.ask(1, TURN))
        assert parse_path((await pool.ask(2, TURN | {"level": 1}))["turn"])
        with pytest.raises(EngineUnavailable, match="warming up"):
            await pool.ask(2, {"job": "hint", "position": TURN["position"], "ms": 20})
        assert not waiting.done()
        (slow_compile / "go").touch()
        assert parse_path((await waiting)["turn"])
        assert worker.pid != compiler
        assert not pool.compiling
    finally:
        await pool.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the process through /proc")
async def test_a_first_game_does_not_wait_for_the_compile(discord, slow_compile):
    await discord.start(ENGINE_WORKERS="1", LOG_LEVEL="INFO", PYTHONPATH=os.environ["PYTHONPATH"])
    await until(lambda: any("compiling the engine" in line for line in discord.log))
    asked = await discord.slash(discord.channels[0], 1, "play", first="opponent")
    await until(lambda: asked.said and "to move" in text(asked.said[0]))
    assert "Beginner" in text(asked.said[0])
    (slow_compile / "go").touch()
    await until(lambda: "engine.worker" not in discord.children().values())


async def test_an_engine_that_cannot_start_refuses_at_once_and_recovers(
    compiled_engine, tmp_path, monkeypatch, caplog
):
    (fault := tmp_path / "llvmlite.py").write_text("raise SystemExit('a broken install')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pool, changes = EnginePool(1), []
    pool.on_change = lambda: changes.append(pool.broken)
    try:
        answers = await asyncio.gather(pool.ask(1, TURN), pool.ask(2, TURN), return_exceptions=True)
        assert [type(each) for each in answers] == [EngineUnavailable] * 2
        assert all("cannot start" in each.text for each in answers)
        with pytest.raises(EngineUnavailable, match="cannot start"):
            pool.require()
        assert (pool.enabled, changes) == (True, [True])
        assert parse_path((await pool.ask(1, TURN | {"level": 1}))["turn"])
        pauses = [each.args[-1] for each in caplog.records if "starting another" in each.msg]
        assert pauses == [0, 1, 3]
        fault.unlink()
        await until(lambda: changes == [True, False])
        await pool.ask(1, TURN)
        # A job survives the death of the process that it was given to.
        os.kill(pool.workers[0].pid, signal.SIGTERM)
        assert Game.new().play_turn(parse_path((await pool.ask(1, TURN))["turn"])).turns
    finally:
        await pool.close()


def test_a_damaged_compile_cache_heals(tmp_path):
    """With one small function, since the whole engine takes minutes to compile."""
    (tmp_path / "small.py").write_text(
        "from engine.jit import compiled\n"
        "@compiled\n"
        "def double(number): return 2 * number\n"
        "print(double(21), 'cached' if double.stats.cache_hits else 'compiled')"
    )
    root, cache = Path(__file__).parents[2], tmp_path / "cache"
    settings = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": str(root)}

    def run():
        command = [sys.executable, tmp_path / "small.py"]
        return subprocess.check_output(command, env=settings, text=True).strip()

    assert run() == "42 compiled"
    (index,), (code,) = cache.rglob("*.nbi"), cache.rglob("*.nbc")
    index.write_bytes(b"junk")
    assert run() == "42 compiled"
    # Still a good pickle, around bad machine code.
    data = code.read_bytes()
    code.write_bytes(data[:200] + bytes(100) + data[300:])
    assert run() == "42 compiled"
    assert run() == "42 cached"
