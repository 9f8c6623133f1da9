"""What the bot's processes use, and how its answers went. Linux only."""

import bisect
import os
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
    return own + sum(usage(child)[1] for child in discord.children())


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
