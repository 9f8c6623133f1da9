"""Explore's room, as a page sees it and in Chromium."""

from datetime import timedelta

import pytest

from bot.core import limits
from bot.features.explore import advice
from tests.support import simulated
from tests.support.club import buttons, private_text, text
from tests.support.exploring import empty_pitch, explore, type_path


@pytest.fixture
def engine_workers(compiled_engine, monkeypatch):
    monkeypatch.setattr(advice, "_THINK_MS", 30)
    return 1


async def test_the_page_and_the_chat_share_their_lines_and_their_guards(touch, club):
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, "2 0")
    page = await touch.sit(club.ann, board)
    assert page.state["opened"] == {"line": ["2", "0"], "turn": 2}
    for _ in range(2):  # As after a dropped socket.
        assert (await page.ask("play", steps="2053"))["lines"] == [["2", "0", "53"]]
    assert not (await page.ask("play", steps="26"))["ok"]
    assert not (await page.ask("review"))["ok"]
    await club.press(club.ann, board, "◀️")
    await club.press(club.ann, board, "⏭️")
    assert "Turn 3" in text(board)

    assert (await page.ask("challenge", steps="2053", side="first"))["ok"]
    match = club.public()[-1]
    assert "played on from a position" in text((await club.slash(club.cat, "lobby")).response)
    await club.press(club.bob, match, "Accept")
    assert f"🟠 {club.bob.mention} to move" in text(match)
    for kind, fields in (("best", {}), ("computer", {"side": "first"})):
        assert "still playing" in (await page.ask(kind, steps="7425", **fields))["text"]

    watcher = await touch.sit(club.cat, match)
    assert "still being played" in (await watcher.ask("explore", match=1))["text"]
    await club.slash(club.bob, "resign")
    page = await touch.open("#" + (await watcher.ask("explore", match=1))["link"])
    assert page.state["may"] == ["best", "review"]
    assert len((await page.ask("best", steps="2053"))["choices"]) == 3
    assert "cannot do that" in (await page.ask("share", steps="", question="?"))["text"]
    await club.forget(club.cat)
    await page.read_until(lambda message: message["type"] == "closed")
    assert "expired" in page.closed["reason"]


async def test_a_page_leads_on_even_when_its_owner_has_no_link_to_spare(touch, club, monkeypatch):
    monkeypatch.setattr(limits, "LINKS", 2)
    match = await club.start()
    page = await touch.sit(club.ann, match)
    await touch.link(club.ann, match)
    await club.play(match, "0 0 0 0 17")
    await page.look()
    exploring = await touch.open("#" + (await page.ask("explore", match=1))["link"])
    assert exploring.state["opened"]["turn"] == 5


async def test_nothing_is_posted_for_someone_who_is_muted_or_has_left(touch, club):
    board = await empty_pitch(club, club.ann)
    page, box = await touch.sit(club.ann, board), await club.press(club.ann, board, "Share")
    server = club.env.bot.get_guild(club.guild.id)
    ann, channel = await server.fetch_member(club.ann.id), server.get_channel(club.channel.id)

    async def sharing():
        return (await page.ask("share", steps="", question="Hear me"))["text"]

    await channel.set_permissions(ann, send_messages=False)
    await club.env.settle()
    assert "cannot write" in await sharing()
    assert "cannot write" in private_text(await club.ann.submit_modal(box, {"question": "Hear"}))
    assert "cannot write" in private_text(await club.press(club.ann, board, "Share"))
    assert "share" not in (await touch.sit(club.ann, board)).state["may"]
    await channel.set_permissions(ann, overwrite=None)
    await ann.timeout(timedelta(hours=1))
    assert "cannot write" in await sharing()
    club.guild.remove_member(club.ann)
    for kind in ("challenge", "computer"):
        assert "cannot write" in (await page.ask(kind, steps="", side="first"))["text"]
    assert club.public() == []


async def test_in_a_group_dm_the_page_posts_for_as_long_as_discord_lets_it(touch, club):
    with simulated.group_dm(club.ann):
        link = await touch.link(club.ann, await empty_pitch(club, club.ann))
    page = await touch.open(link)
    assert (await page.ask("share", steps="0", question="Why?"))["ok"]
    assert "`Why?`" in text(club.public()[-1])
    await club.env.advance_time(900)
    page = await touch.open(link)
    assert "cannot post" in (await page.ask("share", steps="0", question=""))["text"]
    assert club.sql("SELECT count(*) FROM shared_positions") == [(1,)]


async def test_a_lost_game_is_explored_by_finger_and_by_keyboard(browser, club):
    from playwright.async_api import expect

    from tests.support.browser import DESKTOP, SIDEWAYS, SMALL_PHONE

    match = await club.start()
    await club.play(match, "0 0 0 0")
    tab = await browser.sit(club.bob, match)
    await club.play(match, "17")
    await tab.press("Explore")
    await tab.shows("E12", "Blue won: goal")
    stage = await tab.page.locator(".pitch").bounding_box()
    await tab.press("Review")
    await expect(tab.page.locator(".chart .blunder")).to_have_count(1)
    await tab.press("Turn 4, Orange, E10, Blunder (??), Turning point")
    await tab.press("Back")
    await tab.drag("E9 F9 F8 E8 D7")
    await tab.shows("D7", "Side line from turn 4")
    await expect(tab.page.locator(".moves div button")).to_have_text(["4. F9", "5. F8", "6. D7"])

    await tab.press("Best turns")
    await expect(tab.page.locator(".pitch .letter")).to_have_count(3)
    assert await tab.page.locator(".pitch").bounding_box() == stage
    for size in (SMALL_PHONE, SIDEWAYS, DESKTOP):
        await tab.resize(size)
        assert await tab.misfits() == []
    await tab.press("Back to the game")
    await tab.shows("E9", "After turn 3 of 5")
    for key in ".b":
        await tab.page.keyboard.press(key)
    await expect(tab.page.get_by_role("log")).to_contain_text("A: wins at once")
    await tab.drag("E12")
    await tab.shows("E12", "goal")

    for key in ",,":
        await tab.page.keyboard.press(key)
    await tab.press("Share")
    await tab.page.keyboard.type("<b>was?\n")
    await expect(tab.page.locator(".toast")).to_have_text("It is posted in the chat.")
    post = club.public()[-1]
    assert "`<b>was?`" in text(post)
    assert "After turn 3 of 3" in text(await explore(club, club.cat, post))
    await tab.press("Play from here")
    await expect(tab.page.locator("dialog")).to_contain_text("You play Orange.")
    await tab.press("Computer")
    await tab.my_turn("E9")
    assert "Hint" in buttons(club.public()[-1])
