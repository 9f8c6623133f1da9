"""The touch board as players meet it: Chromium, real touches, and the real bot."""

import asyncio
import json
import re

import pytest

pytest.importorskip("playwright", reason="playwright is not installed")
from playwright.async_api import expect

from benchmarks.gestures import SQUARE
from bot.i18n import languages
from bot.web.texts import TEXTS
from tests.support.browser import DESKTOP, SIDEWAYS, SMALL_PHONE
from tests.support.club import ARROWS
from tests.support.teams import TeamClub

# Counts the animations that the page starts, and the notes that it plays.
WATCH = """
  for (const [type, method] of [[Element, "animate"], [OscillatorNode, "start"]]) {
    const real = type.prototype[method];
    window[`${method}d`] = 0;
    type.prototype[method] = function (...given) {
      window[`${method}d`]++;
      return real.apply(this, given);
    };
  }
"""


WAKE = """() => {
  const now = Date.now;
  Date.now = () => now() + 60_000;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def watch(page):
    await page.add_init_script(WATCH)


async def played(tab, club, moves):
    """The page's turn has been answered, and this is what the bot has."""
    await expect(tab.page.locator(".pitch[data-input]")).to_be_attached()
    await club.env.settle()
    assert club.moves() == moves


async def test_a_finger_plays_against_the_pad(browser, club):
    board = await club.start(pace="3+3", rated=False)
    ann = await browser.sit(club.ann, board, prepare=watch, reduced_motion="no-preference")
    page = ann.page
    await ann.shows("E6", "Your turn")
    await expect(page).to_have_title("● Your turn · Paper soccer")
    corners = await ann.centres("A1 B1 I11")
    assert corners[1][0] - corners[0][0] >= SQUARE
    clock = page.locator(".bottom .clock")
    await expect(clock).not_to_have_text(await clock.inner_text())
    await ann.press("Menu")
    await ann.press("Sound")
    await ann.press("Close")

    await ann.drag("E7")
    await ann.shows("E7", "bob to move")
    await played(ann, club, "0")
    assert await page.evaluate("animated") == 0

    # A line that is being tried never becomes a turn, even if the turn comes under the finger.
    await ann.hold("E7 F7 F8")
    await ann.shows("F8", "Nothing here is played for real")
    notes = await page.evaluate("startd")
    await club.press(club.bob, board, ARROWS[2])
    await ann.my_turn("F7")
    await ann.lift()
    await played(ann, club, "02")
    assert await page.evaluate("animated") > 0
    assert await page.evaluate("startd") > notes

    # A flick past the end sends nothing. A sloppy diagonal bounces, and lifting there keeps it.
    await ann.drag("F7 F10")
    await ann.shows("F7", "Score in the goal between the arrows")
    await expect(page.locator(".toast")).to_contain_text("one step at a time")
    start, corner, end = await ann.centres("F7 E7 E6")
    await ann.drag([start, (corner[0] + 10, corner[1] + 10), end])
    await ann.shows("E6", "Bounce, go again")
    await expect(page.locator(".toast")).to_be_empty()
    await played(ann, club, "02")

    # Dragging back undoes, and a second finger does no harm.
    await ann.hold("E6 D6 E6 F7 E6")
    finger, other, goal = await ann.centres("E6 D5 D7")
    await ann.fingers("touchStart", finger, other)
    await ann.fingers("touchMove", goal, other)
    await ann.shows("D7")
    await ann.lift()
    await played(ann, club, "0257")

    await club.play(board, "0", club.bob)
    await ann.my_turn("D8")
    await ann.shows("D8", "On a filled ring you bounce")
    await ann.press("Takeback")
    await ann.shows("D8", "Your opponent decides on the takeback.")
    await club.press(club.bob, club.public()[-1], "Accept")
    await ann.my_turn("F7")
    await expect(page.locator(".toast")).to_have_text("Takeback accepted.")

    await club.press(club.bob, board, "Finish later")
    await ann.shows("F7", "bob offers to finish later")
    assert await ann.misfits() == []
    await ann.press("Decline")
    await ann.my_turn("F7")

    # A turn that the pad began goes on here.
    await club.press(club.ann, board, ARROWS[5])
    await ann.my_turn("E6")
    await ann.press("Undo")
    await ann.my_turn("F7")
    for mine, moves, after in (("F8", "020", "F9"), ("F10", "02000", "E11")):
        await ann.drag(mine)
        await played(ann, club, moves)
        if mine == "F8":
            await ann.press("Takeback")
            await ann.shows("F8", "Your opponent decides")
            await club.env.settle()
            await club.press(club.bob, club.public()[-1], "Decline")
            await expect(page.locator(".toast")).to_have_text("Takeback declined.")
        await club.play(board, "0" if after == "F9" else "7", club.bob)
        await ann.my_turn(after)
    await ann.drag("E11 F11 E12")
    await expect(page.locator(".card")).to_contain_text("Goal!ann wins")
    await expect(page.get_by_role("log")).to_contain_text("ann: right, up-left.")
    assert await ann.misfits() == []
    assert await ann.centres("A1 B1 I11") == corners


async def test_a_keyboard_plays_a_series_and_a_rematch(browser, club):
    board = await club.start(series="best-of-3-keep-lines", pitch="6x8", goal="4", pace="1+1")
    club.sql("UPDATE users SET confirm = 'losing' WHERE id = ?", club.bob.id)
    ann = await browser.touch.sit(club.ann, board)
    bob = await browser.sit(club.bob, board, DESKTOP, prepare=watch)
    page, keys = bob.page, bob.page.keyboard

    async def bottom_row():
        (_, first), (_, last) = await bob.centres("A1 A9")
        return 1 if first > last else 9

    assert await bottom_row() == 9
    await ann.play("0")
    await bob.my_turn("D6")
    await expect(page.get_by_role("log")).to_contain_text("ann: down.The ball is on D6.")
    await expect(page.locator(".bottom .free")).to_contain_text("Starts in")
    await keys.press("w")
    await expect(page.locator(".toast")).to_have_text("That line is already drawn.")
    await keys.press("x")
    await played(bob, club, "00")
    await ann.play("0")
    await bob.my_turn("D8")
    await expect(page.locator(".bottom .free")).to_be_hidden()
    await keys.press("f")
    assert await bottom_row() == 1
    await keys.press("ArrowUp+ArrowLeft")
    await played(bob, club, "0007")
    await ann.play("2")
    await bob.my_turn("D9")

    # An own goal is asked about. Points are buttons for a screen reader.
    await bob.button("D10, up, loses at once").press("Enter")
    await bob.shows("D10", "This loses at once. Are you sure?")
    await keys.press("Backspace")
    await bob.shows("D9", "Your turn")
    await keys.press("Numpad8")
    assert club.moves() == "00072"
    await keys.press("Enter")
    await expect(page.get_by_role("log")).to_contain_text("ann wins game 1.")
    await bob.my_turn("D5")
    await expect(page.get_by_role("img", name="Games won: 1")).to_be_visible()
    await expect(page.locator(".points [role=button]")).to_have_count(7)

    await keys.press("f")
    await bob.button("Resign").press("Enter")
    await expect(page.get_by_role("dialog")).to_contain_text("gives up the whole series")
    await keys.press("Tab")
    await keys.press("Enter")
    await expect(page.locator(".card")).to_contain_text("bob resigned.")
    assert (await ann.act("rematch"))["ok"]
    await expect(bob.status).to_contain_text("ann has asked for a rematch.")
    await keys.press("Enter")
    await bob.my_turn("D5")
    await expect(page.locator(".card")).to_have_count(0)
    assert await bottom_row() == 1
    assert await page.evaluate("animated") == 0


class Wire:
    """Stands between a page and the bot, and can lose what either says."""

    def __init__(self):
        self.deaf = self.mute = self.loses_turns = False
        self.turns = asyncio.Queue()

    async def lay(self, page):
        await page.route_web_socket(re.compile("/socket$"), self._connect)

    def _connect(self, page):
        self.page, self.bot = page, page.connect_to_server()
        bot, self.deaf, self.mute = self.bot, False, False

        def from_page(text):
            is_turn = json.loads(text)["type"] == "turn"
            if not (self.mute or (is_turn and self.loses_turns)):
                bot.send(text)
            if is_turn:
                self.turns.put_nowait(text)

        page.on_message(from_page)
        bot.on_message(lambda text: self.deaf or page.send(text))


async def test_no_turn_is_lost_or_played_twice(browser, club):
    board, wire = await club.start(), Wire()
    link = await browser.touch.link(club.ann, board)
    ann, second_tab = await browser.open(link, prepare=wire.lay), await browser.open(link)
    toast = ann.page.locator(".toast")

    # The turn is lost on its way.
    await ann.my_turn("E6")
    wire.loses_turns = True
    await ann.drag("E7")
    sent = await wire.turns.get()
    await wire.page.close()
    assert await wire.turns.get() == sent

    # It is lost again, and the phone reloads the tab.
    wire.loses_turns = False
    await ann.page.reload()
    await ann.shows("E7", "bob to move")
    await played(ann, club, "0")
    await second_tab.shows("E7", "bob to move")

    # The answer is lost, and the opponent moves meanwhile. Nothing closes the socket.
    await club.play(board, "2", club.bob)
    await ann.my_turn("F7")
    wire.deaf = True
    await ann.drag("F8")
    await second_tab.shows("F8", "bob to move")
    await club.play(board, "2", club.bob)
    await ann.my_turn("G8")
    await played(ann, club, "0202")
    await expect(toast).to_be_empty()
    await expect(ann.button("Takeback")).to_have_count(0)  # It is rated.

    # It crosses a turn from the other tab.
    wire.deaf = wire.mute = True
    await ann.drag("G9")
    await second_tab.my_turn("G8")
    await second_tab.drag("H8")
    await played(second_tab, club, "02022")
    await wire.page.close()
    await ann.shows("H8", "bob to move")
    await expect(toast).not_to_be_empty()
    await ann.page.close()

    # A phone that has slept asks for the whole state again.
    async with second_tab.page.expect_websocket():
        await second_tab.page.evaluate(WAKE)

    # A turn is drawn while the bot is down.
    await club.play(board, "4", club.bob)
    ann, warning = second_tab, second_tab.page.locator(".warning")
    await ann.my_turn("H7")
    await club.env.bot.close()
    await expect(warning).to_contain_text("No connection")
    await ann.drag("H6")
    await club.restart(downtime=30)
    await expect(warning).to_be_empty()
    await played(ann, club, "0202244")

    await ann.press("Menu")
    await ann.press("Revoke my links")
    await expect(ann.page.get_by_role("dialog")).to_contain_text("Your matches go on")
    await ann.press("Revoke my links")
    await expect(ann.page.locator(".notice")).to_contain_text("Touch board")
    stranger = await browser.open(f"{browser.touch.address}/#wrong", locale="pl")
    await expect(stranger.page.locator(".notice")).to_contain_text("Plansza dotykowa")


async def test_a_team_votes_while_someone_watches(browser, club):
    club = TeamClub(club)
    board = await club.teams([club.ann, club.bob, club.dan], [club.eve])
    club.sql("UPDATE users SET confirm = 'every-turn' WHERE id = ?", club.ann.id)
    ann, cat = await browser.sit(club.ann, board), await browser.sit(club.cat, board, SIDEWAYS)
    await cat.shows("E6", "You are watching")
    await cat.drag("E6 E7 F7")
    await cat.shows("F7", "Nothing here is played for real")

    await ann.drag("E6 E7")
    await ann.page.reload()
    await ann.shows("E7", "Propose this turn to your team?")
    await ann.press("Propose it")
    await ann.shows("E6", "The vote closes in")
    await expect(ann.button("Back proposal A. Votes: 1")).to_have_attribute("aria-pressed", "true")
    await club.press(club.bob, board, ARROWS[1])
    await expect(ann.page.locator(".letter")).to_have_text(["A", "B"])
    assert await ann.misfits() == await cat.misfits() == []
    assert club.moves() == ""

    await ann.press("Back proposal B. Votes: 1")
    await ann.shows("F7", "Team Orange")
    await played(ann, club, "1")
    await cat.shows("F7", "You are watching")

    # A good link to a match that cannot be shown says so, in place of an empty pitch.
    club.sql("DELETE FROM boards")
    await cat.page.reload()
    await expect(cat.page.locator(".notice")).to_contain_text("cannot be shown here")
    await cat.page.wait_for_load_state("networkidle")
    await expect(cat.page.locator(".frame")).to_have_count(0)


async def test_every_language_fits_the_smallest_screen(browser, club):
    name = "<img src=x> {player} WWWWWWWWWWW"
    ann, bob = club.ann, club.join(name)
    board = await club.start(ann, bob, pace="daily", series="best-of-3", pitch="12x16")
    club.sql("UPDATE users SET confirm = 'every-turn'")
    await browser.touch.sit(bob, board)
    tab = await browser.sit(ann, board, SMALL_PHONE)
    await expect(tab.page.locator(".top .name")).to_have_text(name)

    for code, t in languages().items():
        club.sql("UPDATE links SET language = ?", code)
        await tab.page.reload()
        await tab.shows("G9", t(TEXTS["dragHint"]))
        assert await tab.misfits() == [], code
        await tab.drag("G10")
        await expect(tab.button(t(TEXTS["play"]))).to_be_visible()
        for name in ("menu", "rules", "close", "cancel"):
            await tab.button(t(TEXTS[name])).dispatch_event("click")
            assert await tab.misfits() == [], (code, name)

    await tab.page.reload()
    await club.slash(bob, "resign")
    await expect(tab.page.locator(".card")).to_be_visible()
    for size in (SMALL_PHONE, SIDEWAYS, DESKTOP):
        await tab.resize(size)
        assert await tab.misfits() == [], size
        for name in ("menu", "rules", "close"):
            await tab.button(t(TEXTS[name])).dispatch_event("click")
            assert await tab.misfits() == [], (size, name)
