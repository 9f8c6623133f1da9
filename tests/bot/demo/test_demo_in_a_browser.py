"""The demo as a newcomer meets it, in Chromium."""

import re
import shutil
import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE_MS = 30_000
ZONE = ZoneInfo("Asia/Kathmandu")

# Names what is off screen or covered, of a message's pitch and controls.
HIDDEN_PARTS = """message => {
  const pitch = [...message.querySelectorAll(".gallery-image")].find(image => image.offsetHeight);
  if (!(pitch?.offsetHeight >= 250)) return ["a pitch of 250 px"];
  const parts = [pitch, ...message.querySelectorAll(".component-button, .select-trigger")];
  return parts.filter(part => {
    const box = part.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    const edges = [[x, box.top + 1], [x, box.bottom - 1], [box.left + 1, y], [box.right - 1, y]];
    return !edges.every(point => part.contains(document.elementFromPoint(...point)));
  }).map(part => part.textContent || "the pitch");
}"""

# Sends messages as a second page would, which is much quicker than typing them.
CHATTER = """async ([count, capability]) => {
  const headers = { "X-Simcord-Capability": capability, "Content-Type": "application/json" };
  const post = async (path, body) =>
    (await fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  const { context, botGeneration } = await post("/api/pages", {});
  headers["X-Simcord-Context"] = context.id;
  let sequence = 0, { generation } = context;
  const act = (kind, more) => post("/api/action", {
    ...more, kind, protocol_version: 3, sequence: ++sequence, request_id: `${sequence}`,
    generation, bot_generation: botGeneration,
  });
  const value = (id) => document.getElementById(id).value;
  await act("refresh", { go: { seat: value("seat"), channel: value("channel") } });
  generation += 1;
  for (let n = 0; n < count; n++) await act("send_message", { content: `chatter ${n}` });
}"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.board = self.messages.filter(has_text="attacks", has_not_text="Take turns").last
        self.touch = page.frame_locator("#touch .shown")
        self.seat = page.locator("#seat option:checked")
        self.channel = page.locator("#channel option:checked")

    def until(self, condition):
        for _ in range(PATIENCE_MS // 50):
            if condition():
                return True
            self.page.wait_for_timeout(50)
        return False

    def settle(self):
        assert self.until(lambda: self.page.evaluate("() => window.simcordPreview?.ready"))

    def press(self, label):
        self.settle()
        self.page.locator("button", has_text=label).last.click()

    def send(self, typed):
        self.settle()
        self.page.locator("#channel-composer-input").fill(typed)
        self.page.keyboard.press("Enter")

    def pick(self, message, value):
        self.settle()
        message.locator(".select-trigger").click()
        message.locator(f".select-option[data-value='{value}']").click()

    def sees_all_of(self, message):
        self.settle()
        self.until(lambda: not message.evaluate(HIDDEN_PARTS))
        assert message.evaluate(HIDDEN_PARTS) == []

    def sees_the_board(self, saying, seat):
        expect(self.board).to_contain_text(saying)
        expect(self.seat).to_have_text(seat)
        self.sees_all_of(self.board)

    def drag(self, start, end):
        """On the seat's touch board, once it is their turn."""
        expect(self.touch.locator(".pitch")).to_have_attribute("data-input", "turn")
        expect(self.touch.locator("[data-ball]")).to_have_attribute("data-ball", start)
        for point, act in ((start, self.page.mouse.down), (end, self.page.mouse.up)):
            box = self.touch.locator(f"[data-point={point}]").bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
            act()

    def open_the_touch_board(self):
        self.settle()
        self.board.get_by_role("button", name="Touch board").click()
        self.settle()
        self.page.get_by_role("link", name="Open the touch board").click()

    def is_to_move(self, seat):
        self.sees_the_board(f"{seat} to move", seat)


@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as tools:
        yield tools.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture(scope="module")
def address():
    """One demo for all the tests, so each ends its match or plays it in a place of its own."""
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()


@pytest.fixture
def size():
    return 390, 844


@pytest.fixture
def visitor(chromium, address, size):
    viewport = {"width": size[0], "height": size[1]}
    with chromium.new_context(viewport=viewport, timezone_id=ZONE.key) as window:
        window.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda way: way.abort())
        page, errors = window.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(address)
        yield Visitor(page)
        assert errors == []


def test_the_hello_leads_to_a_friend_and_time_can_be_skipped(visitor):
    page = visitor.page
    hello = visitor.messages.filter(has_text="Fancy a game")
    visitor.sees_all_of(hello)
    welcome = visitor.messages.filter(has_text="simulated Discord")
    expect(welcome).to_be_in_viewport()
    assert len(welcome.inner_text().split()) < 40
    time = welcome.locator("time").first
    sent = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZONE)
    expect(time).to_contain_text(f"{sent.hour % 12 or 12}:{sent:%M}")

    hello.get_by_role("button", name="Play").click()
    question = visitor.messages.filter(has_text="Who with?")
    expect(question).to_be_visible()
    visitor.settle()
    with page.expect_response("**/api/action"):  # No pick counts while the picker looks people up.
        question.locator(".select-trigger").click()
    visitor.settle()
    page.locator(".select-option", has_text="Player 4").click()
    expect(visitor.seat).to_have_text("Player 4")
    visitor.press("Accept")
    expect(visitor.board).to_contain_text("to move")
    visitor.settle()
    page.select_option("#skip", label="1 hour ahead")
    expect(visitor.board).to_contain_text("ran out of time")


def test_one_tap_leads_to_the_touch_board_and_two_seats_play_on_theirs(visitor):
    page, touch = visitor.page, visitor.touch
    visitor.settle()
    page.select_option("#seat", label="Player 3")
    expect(visitor.seat).to_have_text("Player 3")
    visitor.press("Drag the ball")
    visitor.drag("D5", "D6")
    expect(visitor.board.locator("img").last).to_have_attribute("alt", re.compile("by Orange"))
    touch.get_by_role("button", name="Resign").click()
    touch.locator("dialog").get_by_role("button", name="Resign").click()
    expect(visitor.board).to_contain_text("Player 3 resigned")
    expect(touch.locator("a[href*='discord.com']")).to_have_count(0)
    visitor.press("Close")

    visitor.send("/challenge opponent:player4 first:me pace:1+1")
    expect(visitor.seat).to_have_text("Player 4")
    visitor.press("Accept")
    visitor.is_to_move("Player 3")
    visitor.open_the_touch_board()
    visitor.drag("E6", "E7")
    visitor.is_to_move("Player 4")
    visitor.open_the_touch_board()
    visitor.drag("E7", "E8")
    expect(visitor.seat).to_have_text("Player 3")
    expect(touch.locator("[data-ball]")).to_have_attribute("data-ball", "E8")
    visitor.settle()
    page.select_option("#skip", label="10 minutes ahead")
    expect(touch.get_by_text("Player 3 ran out of time").first).to_be_attached()


def test_enter_sends_a_command_whose_options_can_be_left_out(visitor):
    page, answers = visitor.page, visitor.page.locator(".message-interaction-header")
    answers = answers.filter(has_text="leaderboard")
    visitor.send("/leaderboard")
    expect(answers).to_have_count(1)
    for count, keys in enumerate([["Enter"], ["ArrowDown", "Enter", "Enter", "Enter"]], 2):
        visitor.send("/leaderb")
        expect(page.locator(".command-chip")).to_be_focused()
        for key in keys:
            page.keyboard.press(key)
        expect(answers).to_have_count(count)


def test_a_failed_request_is_told_and_sent_again_and_done_once(visitor):
    page, trouble = visitor.page, visitor.page.locator("#trouble")
    visitor.settle()
    page.route("**/api/action", lambda way: way.abort())
    visitor.send("lost on the way")
    expect(trouble).to_contain_text("Trying again")
    page.unroute("**/api/action")
    expect(trouble).to_be_hidden()
    visitor.settle()
    page.route("**/api/action", lambda way: (way.fetch(), way.abort()), times=1)
    visitor.send("lost on the way back")
    expect(page.locator("#channel-composer-input")).to_have_value("")
    visitor.settle()
    expect(visitor.messages.filter(has_text="lost on the way")).to_have_count(2)
    page.route("**/api/state", lambda way: way.fulfill(status=410), times=1)
    trouble.get_by_role("button", name="Reload").click()
    expect(visitor.messages.filter(has_text="lost on the way")).to_have_count(2)


@pytest.mark.parametrize("size", [(390, 844), (1280, 720)], ids=["phone", "desktop"])
def test_a_match_is_played_to_a_goal_with_the_board_always_in_view(visitor):
    page = visitor.page
    visitor.settle()
    page.select_option("#seat", label="Player 2")
    visitor.send("/challenge opponent:player1 first:opponent")
    expect(visitor.seat).to_have_text("Player 1")
    visitor.send("/rules")
    rules = visitor.messages.filter(has_text="Take turns to step")
    expect(rules).to_have_count(1)
    visitor.press("Accept")
    visitor.is_to_move("Player 1")
    rules.get_by_role("button", name="Dismiss").click()
    expect(rules).to_have_count(0)
    visitor.is_to_move("Player 1")
    visitor.press("⬆")
    visitor.is_to_move("Player 2")

    visitor.send("/move")
    expect(page.locator(".command-suggestion").first).to_be_visible()
    page.get_by_label("Exit command mode").click()
    visitor.send("/move s")
    # It is the toast over a phone's board, and the message itself beside a desktop's.
    expect(page.get_by_text("already drawn").last).to_be_in_viewport()
    visitor.is_to_move("Player 2")
    visitor.send("/move n")
    visitor.is_to_move("Player 1")
    page.uncheck("#follow")
    visitor.press("⬆")
    visitor.sees_the_board("Player 2 to move", "Player 1")
    page.select_option("#seat", label="Player 2")
    visitor.is_to_move("Player 2")
    page.check("#follow")
    page.reload()
    visitor.is_to_move("Player 2")

    countdown = visitor.board.locator(".countdown").first
    expect(countdown).not_to_have_text(countdown.inner_text())
    visitor.pick(visitor.board, "0")
    visitor.is_to_move("Player 1")
    visitor.press("⬆")
    visitor.is_to_move("Player 2")
    visitor.press("⬆")
    expect(visitor.board).to_contain_text("Player 1 wins")
    expect(page.get_by_role("button", name="Rematch").last).to_be_in_viewport()


@pytest.mark.parametrize("size", [(360, 640)], ids=["small phone"])
def test_a_thread_in_the_second_server_is_reached_and_a_turn_planned_there(visitor, address):
    page = visitor.page
    visitor.settle()
    page.select_option("#seat", label="Player 5")
    expect(visitor.channel).to_have_text("Away #park")
    visitor.send("/challenge opponent:player6 first:me thread:true")
    expect(visitor.seat).to_have_text("Player 6")
    visitor.press("Accept")
    visitor.is_to_move("Player 5")
    expect(visitor.channel).to_contain_text("Paper soccer #")

    page.select_option("#channel", label="Away #park")
    expect(page.locator(".thread-summary")).to_be_visible()
    expect(page.locator("a[href*='discord.com']")).to_have_count(0)
    page.get_by_role("link", name="Go there").click()
    visitor.is_to_move("Player 5")

    visitor.press("Plan")
    plan = visitor.messages.filter(has_text="Your plan")
    for side in ("Orange", "Blue"):
        visitor.pick(plan, "0")
        expect(plan).to_contain_text(f"{side} to move")
        visitor.sees_all_of(plan)
    visitor.press("Submit")
    expect(plan).to_contain_text("Played")
    visitor.sees_all_of(plan)
    expect(visitor.seat).to_have_text("Player 5")
    page.get_by_role("button", name="Back to the board").click()
    visitor.is_to_move("Player 6")

    page.evaluate(CHATTER, [51, address.partition("#")[2]])
    visitor.send("and one more")
    expect(visitor.messages.filter(has_text="chatter 50")).to_be_attached()
    visitor.press("⬆")
    visitor.is_to_move("Player 5")
