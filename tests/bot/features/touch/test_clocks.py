"""Time, pings and the chat's board, while people are at the page."""

from tests.support import simulated
from tests.support.club import legal, text


async def clock(page):
    """As a page that opens now is told."""
    shown = (await page.look())["clock"]
    return shown["running"], *(round(left, 1) for left in shown["left"].values())


async def stay(club, pages, seconds):
    for _ in range(seconds // 10):
        await club.env.advance_time(10)
        for page in pages:
            await page.look()


def edits(club):
    return sum(request.method == "PATCH" for request in club.env.http_requests)


async def test_lag_and_our_downtime_are_given_back(touch, club):
    board = await club.start(pace="3+3")
    links = [await touch.link(user, board) for user in (club.ann, club.bob)]
    ann, bob = [await touch.open(link) for link in links]
    await club.env.advance_time(10)
    await ann.play("0")
    assert await clock(bob) == ("second", 173, 180)
    for mover, lag, left in ((bob, 0.3, ("first", 173, 183)), (ann, 5, ("second", 171.5, 183))):
        await mover.look()
        await club.env.advance_time(lag)
        for _ in range(2):
            await mover.pong()
        await mover.play("0")
        assert await clock(mover) == left

    await club.env.advance_time(20)
    await club.restart(downtime=60)
    assert await clock(await touch.open(links[1])) == ("second", 171.5, 163)


async def test_discord_being_down_stops_only_the_clock_of_someone_on_the_pad(touch, club):
    board = await club.start(pace="3+3")
    ann, bob = [await touch.sit(user, board) for user in (club.ann, club.bob)]
    for method in ("GET", "POST", "PATCH"):
        club.env.inject_error(method, "*", status=503, times=None)
    await ann.play("0")
    assert club.env.bot.app.outage.causes
    await stay(club, [ann, bob], 20)
    await ann.show(False)
    await bob.play("0")
    assert await clock(bob) == (None, 183, 163)
    await stay(club, [bob], 30)
    await ann.show(True)
    await ann.play("0")
    assert await clock(ann) == ("second", 186, 163)
    await stay(club, [ann, bob], 160)
    assert not ann.state["result"]
    await stay(club, [bob, ann], 10)
    assert ann.state["result"]["lines"][0] == "bob ran out of time."
    simulated.clear_faults(club.env)
    await club.env.advance_time(60)
    assert "ran out of time" in text(board)
    assert club.pinged() == [club.bob.id], "only by the challenge"


async def test_only_someone_who_is_away_is_pinged(touch, club):
    board = await club.start(pace="daily")
    ann, bob = [await touch.sit(user, board) for user in (club.ann, club.bob)]
    since = len(club.env.http_requests)
    await ann.play("0")
    assert club.pinged(since) == []
    await ann.show(False)
    assert not (await bob.look())["players"]["first"]["here"]
    await bob.play("0")
    assert club.pinged(since) == [club.ann.id]
    await club.env.advance_time(26)  # Bob's phone sleeps, with its socket open.
    await ann.play("0")
    assert club.pinged(since) == [club.ann.id, club.bob.id]


async def test_boards_follow_by_merged_edits_that_keep_to_their_channels_limit(touch, club):
    tables = []
    for number in range(3):
        users = [club.join(f"{name}{number}") for name in "ab"]
        board = await club.start(*users)
        tables.append((board, [await touch.link(user, board) for user in users]))

    async def rally(moves):
        before = edits(club)
        for _, links in tables:
            pages = [await touch.open(link) for link in links]
            for number, turn in enumerate(moves):
                await pages[number % 2].play(turn)
        await club.env.advance_time(2)
        return edits(club) - before

    assert await rally("0022") <= 2 * len(tables)
    assert [legal(board) for board, _ in tables] == ["0123457"] * 3
    await club.restart()  # Without their tokens, the boards share the channel's limit.
    assert await rally("44") == 2
    await club.env.advance_time(2)
    assert [legal(board) for board, _ in tables] == ["1234567"] * 3
