"""The touch board in Chromium. Ask for the fixture `browser` in place of `touch`."""

import re
import shutil
import subprocess
from contextlib import asynccontextmanager, contextmanager
from itertools import pairwise
from pathlib import Path

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 30_000
PHONE, SMALL_PHONE, SIDEWAYS, DESKTOP = (390, 664), (320, 568), (568, 320), (1280, 720)
_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--no-proxy-server",
    "--no-startup-window",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    # Each window would start more processes, for an address bar and for pages to come.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "OptimizationHints,Translate,MediaRouter,PaintHolding,RenderDocument",
    "--disable-field-trial-config",
    "--disable-gpu",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--mute-audio",
    "--remote-debugging-port=0",
]

# Names what scrolls, is off the screen, or is too large for its place.
_MISFITS = """() => {
  const root = document.documentElement;
  const parts = [root, ...document.querySelectorAll(
    ".frame, .pitch, .player, .clock, .status, .row, .button, .card, .toast, .warning, dialog")];
  return parts.filter((part) => {
    const box = part.getBoundingClientRect();
    const outside = box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5
      || box.bottom > innerHeight + 0.5;
    const spills = part.scrollWidth > part.clientWidth + 1
      || part.scrollHeight > part.clientHeight + 1;
    return outside || spills && !part.matches(".pitch");
  }).map((part) => `${part.getAttribute("class") ?? part.tagName}: ${part.textContent}`);
}"""
_CENTRES = """(names) => names.map((name) => {
  const box = document.querySelector(`[data-point="${name}"]`).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
})"""


@contextmanager
def running_chromium(profile: Path):
    """Gives the address to control it by. It outlives each test's event loop."""
    command = [CHROMIUM, *_FLAGS, f"--user-data-dir={profile}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = filter(None, (re.search(r"ws://\S+", line) for line in process.stderr))
            address = next(found)[0]
            process.stderr.close()
            yield address
        finally:
            process.terminate()


@asynccontextmanager
async def connected(address):
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as tools:
        yield await tools.chromium.connect_over_cdp(address)


class Browser:
    """Opens links of a club's bot. `errors` are those of all its tabs, the CSP's included."""

    def __init__(self, touch, chromium):
        self.touch, self.club, self.chromium, self.errors = touch, touch.club, chromium, []

    async def sit(self, user, board, size=PHONE, **options):
        tab = await self.open(await self.touch.link(user, board), size, **options)
        await expect(tab.ball).to_be_visible()
        return tab

    async def open(self, link, size=PHONE, *, prepare=None, **options):
        """Motion is reduced unless the test asks, since animations cost processor time."""
        phone = size != DESKTOP
        options = {"reduced_motion": "reduce", "has_touch": phone, "is_mobile": phone, **options}
        window = await self.chromium.new_context(viewport=_viewport(size), **options)
        page = await window.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Security" in line.text and self.errors.append(line.text))
        if prepare:
            await prepare(page)
        await page.goto(link)
        return Tab(page, await window.new_cdp_session(page))


class Tab:
    """Its fingers are real touch events. A place is a point's name, or pixels."""

    def __init__(self, page, session):
        self.page, self._session = page, session
        self.ball = page.locator("[data-ball]")
        self.status = page.locator(".status")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    async def press(self, name):
        await self.button(name).click()

    async def shows(self, point, status=""):
        await expect(self.ball).to_have_attribute("data-ball", point)
        await expect(self.status).to_contain_text(status)

    async def my_turn(self, point):
        await self.shows(point)
        await expect(self.page.locator(".pitch")).to_have_attribute("data-input", "turn")

    async def centres(self, names):
        return await self.page.evaluate(_CENTRES, names.split())

    async def fingers(self, kind, *spots):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
        await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def hold(self, way):
        """Touches the first place and moves through the others, and does not lift."""
        spots = await self.centres(way) if isinstance(way, str) else way
        await self.fingers("touchStart", spots[0])
        for (x, y), end in pairwise(spots):
            await self.fingers("touchMove", ((x + end[0]) / 2, (y + end[1]) / 2))
            await self.fingers("touchMove", end)

    async def lift(self):
        await self.fingers("touchEnd")

    async def drag(self, way):
        """With one place, it is a tap."""
        await self.hold(way)
        await self.lift()

    async def resize(self, size):
        await self.page.set_viewport_size(_viewport(size))

    async def misfits(self):
        return await self.page.evaluate(_MISFITS)


def _viewport(size):
    return {"width": size[0], "height": size[1]}
