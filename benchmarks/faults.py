"""The long fault runs: the real bot process under play, killed and ill-treated. Linux or macOS."""

import argparse
import asyncio
import tempfile
import time

from tests.support.standin import TOKEN, StandIn, ordeals, stand_in, until


async def stop_under_play(discord: StandIn, seed: int) -> float:
    """Seconds from SIGTERM to the exit, with every request hanging."""

    async def hang(*_: object) -> None:
        await asyncio.sleep(10)

    await discord.start(ENGINE_WORKERS="1")
    crowd = ordeals.Crowd(discord, seed)
    async with crowd.playing():
        await until(lambda: sum(crowd.shown.values()) > 100)
        discord.api.trouble = hang
        await asyncio.sleep(1)
        started = time.monotonic()
        discord.process.terminate()
        assert await discord.exited() == 0
        return time.monotonic() - started


def show_progress(kills: int) -> None:
    if kills % 100 == 0:
        print(f"{time.strftime('%X')} {kills} kills", flush=True)


async def run(name: str, options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with stand_in(folder, servers=2, channels=5) as discord:
            if name == "kills":
                crowd = await ordeals.kills(discord, options.kills, options.seed, show_progress)
                outcome = f"{options.kills} kills, {crowd.summary}"
            elif name == "storm":
                crowd = await ordeals.storm(discord, options.seconds, options.seed)
                statuses = dict(sorted(discord.api.statuses.items()))
                outcome = f"{options.seconds} s, {crowd.summary}; answers by status: {statuses}"
            else:
                seconds = await stop_under_play(discord, options.seed)
                outcome = f"exit after {seconds:.1f} s"
                assert seconds < 5, outcome
    assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])
    assert TOKEN not in "".join(discord.log)
    print(f"{name} passed: {outcome}", flush=True)


def main() -> None:
    runs = ["kills", "storm", "sigterm"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", choices=runs)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=180, help="of the storm")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in [options.only] if options.only else runs:
        asyncio.run(run(name, options))


if __name__ == "__main__":
    main()
