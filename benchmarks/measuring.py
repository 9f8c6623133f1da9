"""What the bot's processes use, and how its answers went. Linux only."""

import asyncio
import bisect
import os
from contextlib import suppress
from pathlib import Path

from tests.support.standin import StandIn, text
from tests.support.standin.api import Interaction


def usage(pid: int) -> tuple[float, float]:
    """Resident megabytes, and processor seconds so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    ticks = int(fields[13]) + int(fields[14])
    return int(fields[23]) * os.sysconf("SC_PAGE_SIZE") / 1e6, ticks / os.sysconf("SC_CLK_TCK")


def processor_seconds(discord: StandIn) -> float:
    """Of the bot's process and its children, also those that have ended."""
    fields = Path(f"/proc/{discord.process.pid}/stat").read_text().split()
    own = sum(map(int, fields[13:17])) / os.sysconf("SC_CLK_TCK")
    for child in discord.children():
        with suppress(OSError):  # It ended meanwhile.
            own += usage(child)[1]
    return own


def shares_of_memory(discord: StandIn) -> dict[str, float]:
    """Megabytes by process, with each shared page split between those that use it (PSS)."""
    shares: dict[str, float] = {}
    for pid, name in {discord.process.pid: "bot", **discord.children()}.items():
        with suppress(OSError, IndexError):  # It ended meanwhile.
            kilobytes = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
            shares[name] = shares.get(name, 0) + int(kilobytes) * 1024 / 1e6
    return shares


def in_all(shares: dict[str, float]) -> str:
    parts = ", ".join(f"{name} {megabytes:.0f}" for name, megabytes in shares.items())
    return f"{sum(shares.values()):.0f} MB in all ({parts})"


async def memory_at_rest(discord: StandIn) -> str:
    """Once the engine has stopped. At a first start, it compiles before that."""
    async with asyncio.timeout(600):
        while any("engine" in name for name in discord.children().values()):  # noqa: ASYNC110
            await asyncio.sleep(1)
    return in_all(shares_of_memory(discord))


async def sample_memory(discord: StandIn, samples: list[dict[str, float]]) -> None:
    while True:
        samples.append(await asyncio.to_thread(shares_of_memory, discord))
        await asyncio.sleep(1)


def memory_held(discord: StandIn) -> str:
    lines = Path(f"/proc/{discord.process.pid}/status").read_text().splitlines()
    peak = next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6
    return f"{usage(discord.process.pid)[0]:.0f} MB, and {peak:.0f} MB at most"


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def refusals(sent: list[Interaction]) -> list[str]:
    return [text(said) for each in sent for said in each.said if not said["components"]]


def rates(times: list[float], seconds: float) -> str:
    """Of things that happened at those times, which are in order, in a span of that length."""
    most = max((bisect.bisect_left(times, at + 1) - n for n, at in enumerate(times)), default=0)
    return f"{len(times) / seconds:.1f} a second, and at most {most} in one second"
