"""The touch board's page: its compressed size, and how soon it can be played on over a network.

Chromium opens a real bot's link with an empty cache, through a relay that delays and meters the
bytes. Each new connection also waits two round trips, as for TCP and TLS. It speaks HTTP/1.1, so it
needs more connections and round trips than behind a proxy that offers HTTP/2.

The exit status is 1 if it misses a target.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bot.web.files import read_files
from rules import Game, Side
from tests.support.browser import connected, running_chromium
from tests.support.standin import stand_in, until
from tests.support.standin.players import Pair
from tests.support.standin.touching import ask_for_link, link_in
from tests.support.touch import free_port

TARGET_BYTES, TARGET_MS = 50_000, 1000
# Seconds for a round trip, and bits a second.
NETWORKS = {"Loopback": (0, 1e12), "4G": (0.06, 9e6), "Weak 4G": (0.15, 1.6e6)}

# Milliseconds from the start of navigation to the first frame with a pitch that takes a turn.
PLAYABLE = """
  window.playable = new Promise((resolve) => new MutationObserver(() => {
    const pitch = document.querySelector('[data-input="turn"]');
    if (pitch) requestAnimationFrame(() => resolve(performance.now()));
  }).observe(document, { subtree: true, childList: true }));
"""


class Relay:
    def __init__(self, port: int) -> None:
        self.port, self.network, self.received = port, NETWORKS["Loopback"], 0
        self._free_at = 0.0

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.sleep(2 * self.network[0])
            bot_reader, bot_writer = await asyncio.open_connection("127.0.0.1", self.port)
            await asyncio.gather(
                self._carry(reader, bot_writer, down=False),
                self._carry(bot_reader, writer, down=True),
            )

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, down: bool
    ) -> None:
        loop, (round_trip, speed) = asyncio.get_running_loop(), self.network
        while data := await reader.read(2**16):
            leaves = time.monotonic()
            if down:
                self.received += len(data)
                leaves = self._free_at = max(leaves, self._free_at) + 8 * len(data) / speed
            loop.call_at(leaves + round_trip / 2, writer.write, data)
        loop.call_later(round_trip, writer.close)


async def measure(folder: str, runs: int) -> dict[str, float]:
    relay, port, medians = Relay(free_port()), free_port(), {}
    with running_chromium(Path(folder, "profile")) as address:
        async with (
            stand_in(folder) as discord,
            await asyncio.start_server(relay.serve, "127.0.0.1", port),
            connected(address) as chromium,
        ):
            await discord.start(PUBLIC_URL=f"http://127.0.0.1:{port}", WEB_PORT=str(relay.port))
            pair = await Pair(discord, discord.channels[0], Game.new()).start()
            asked = await ask_for_link(discord, pair.board, pair.users[Side.FIRST])
            link = await until(lambda: link_in(asked))
            for name, (round_trip, speed) in NETWORKS.items():
                relay.network, times = (round_trip, speed), []
                for _ in range(runs):
                    async with await chromium.new_context() as window:
                        page = await window.new_page()
                        await page.add_init_script(PLAYABLE)
                        relay.received = 0
                        await page.goto(link)
                        times.append(await page.evaluate("playable"))
                medians[name] = statistics.median(times)
                print(
                    f"{name:9} playable in {medians[name]:5.0f} ms (best {min(times):.0f}), "
                    f"after {relay.received / 1000:.1f} kB with headers, texts and the state"
                )
    return medians


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="for each network")
    runs = parser.parse_args().runs
    sizes = [len(file.compressed) for file in read_files().values()]
    print(f"All screens: {len(sizes)} files, {sum(sizes) / 1000:.1f} kB compressed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        medians = asyncio.run(measure(folder, runs))
    return int(sum(sizes) > TARGET_BYTES or medians["4G"] > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
