"""/leaderboard and /history."""

from bot.core import limits
from tests.support.club import buttons, listed, text


async def quick_win(club, winner, loser):
    board = await club.start(winner, loser)
    await club.play(board, "0 0", winner, loser)
    await club.slash(loser, "resign")
    return board


async def test_the_leaderboard_pages_and_always_shows_your_rank(club, valid_requests):
    for number in range(11):
        await quick_win(club, club.join(f"winner{number}"), club.bob)
    since = len(club.env.http_requests)
    table = (await club.slash(club.bob, "leaderboard")).response
    assert not table.ephemeral
    assert "Page 1 of 2" in text(table)
    assert f"⋯\n**12.** {listed(club.bob)}" in text(table)
    assert "0 wins, 11 losses" in text(table)
    assert "? = provisional" in text(table)

    copy = (await club.press(club.cat, table, "Next")).response
    assert copy.ephemeral
    assert "Page 1 of 2" in text(table)
    await club.press(club.bob, table, "Next")
    assert "Page 2 of 2" in text(table)
    assert "⋯" not in text(table)
    assert club.pinged(since) == []


async def test_this_month_starts_afresh(club):
    await quick_win(club, club.ann, club.bob)
    await club.env.advance_time(32 * 86_400)
    await quick_win(club, club.cat, club.boss)
    table = (await club.slash(club.ann, "leaderboard")).response
    assert listed(club.ann) in text(table)
    await club.press(club.ann, table, "This month")
    assert f"{listed(club.cat)} **+79** · 1 win" in text(table)
    assert listed(club.ann) not in text(table)


async def test_each_server_has_its_own_leaderboard(club):
    await club.win()
    other = club.env.create_guild("Elsewhere")
    ann = other.add_member(club.ann.user)
    table = (await club.slash(ann, "leaderboard", other.create_text_channel("general"))).response
    assert "No rated matches" in text(table)


async def test_an_unrated_match_moves_no_rating(club):
    assert "1579" not in text(await club.win(rated=False))
    assert club.sql("SELECT * FROM standings") == []


async def test_a_pair_has_only_so_many_rated_matches_a_day(club):
    for number in range(limits.RATED_PER_PAIR_PER_DAY):
        await quick_win(club, *((club.ann, club.bob) if number % 2 else (club.bob, club.ann)))
    assert "unrated: a pair has 10" in text(await quick_win(club, club.ann, club.bob))
    assert "(+" in text(await quick_win(club, club.ann, club.cat))
    await club.env.advance_time(86_401)
    assert "(+" in text(await quick_win(club, club.ann, club.bob))


async def test_history_lists_those_waiting_on_you_first(club):
    finished = [await quick_win(club, club.ann, club.bob) for _ in range(9)]
    theirs = await club.start(club.cat, club.ann)
    mine = await club.start(pace="slow")
    listing = (await club.slash(club.ann, "history")).response
    assert listing.ephemeral
    lines = text(listing).splitlines()[1:]
    for line, board, state in zip(
        lines, (mine, theirs, finished[-1]), ("Your turn", "Their turn", "Won"), strict=False
    ):
        assert f"/{board.id})" in line
        assert state in line
    await club.press(club.ann, listing, "Next")
    assert f"/{finished[0].id})" in text(listing)
    assert list(buttons(listing)) == ["Previous"]
