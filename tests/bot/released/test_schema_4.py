"""Play goes on from the database and the messages in `schema-4/`."""

import re

import pytest

from rules import Game, Pitch
from tests.bot.features.puzzles.test_streaks import solve as solve_daily
from tests.bot.released.checks import (
    READY,
    Stakes,
    assert_nothing_is_lost_or_posted_again,
    play_rounds,
    players,
    standing,
    unknown_actions,
)
from tests.support import simulated
from tests.support.club import ARROWS, FIRST_SCORES, buttons, legal, picture, private_text, text

UP, DAY = ARROWS[0], 86_400


@pytest.fixture
def schema():
    return 4


async def finish(club, name, first, second, chat=None):
    """A rated match that stands at `0 0`: the first player scores."""
    board, stakes = club.now[name], Stakes(club, first, second, chat)
    await club.press_old(first, name, UP)
    await club.play(board, "0 17", second, first)
    stakes.check(board)
    return board


def match_id(message):
    return int(buttons(message)["Resign"]["custom_id"].split(":")[1])


def assert_says_the_same(club, new, old):
    """Line by line, but a person may be shown by name, and a deadline may have moved."""
    patterns = re.sub(r"out\\ <t:\d+:R>", r"out <t:\\d+:R>", re.escape(text(old)))
    for name, user_id in club.world["users"].items():
        patterns = patterns.replace(f"<@{user_id}>", rf"(<@{user_id}>|\W*{name}\W*)")
    for line, pattern in zip(text(new).split("\n"), patterns.split("\\\n"), strict=True):
        assert re.fullmatch(pattern, line)


async def test_nothing_is_lost_or_posted_again_and_the_lists_say_the_same(club):
    assert_nothing_is_lost_or_posted_again(club)
    for name, user, command, options in [
        ("leaderboard", club.ann, "leaderboard", {}),
        ("this month", club.ann, "leaderboard", {"period": "month"}),
        ("stats", club.ann, "stats", {}),
        ("history", club.ann, "history", {}),
        ("history of bob", club.bob, "history", {}),
        ("puzzle table", club.ann, "puzzle", {"show": "table"}),
    ]:
        assert_says_the_same(
            club, (await club.slash(user, command, **options)).response, club.then[name]
        )


async def test_running_matches_are_played_out_and_counted(club):
    ann, bob = club.ann, club.bob
    board, stakes = club.go_to("mid-turn"), Stakes(club, ann, bob)
    await club.submit_old(ann, "typed", "mid-turn", path="7")
    stakes.check(board)
    for name in ("daily", "thread", "reposted"):
        club.go_to(name)
        await finish(club, name, ann, bob)
    assert not buttons(club.now["before repost"])

    board, stakes = club.go_to("resigning"), Stakes(club, ann, bob)
    await club.press_old(bob, "question", "Resign")
    assert f"{bob.mention} resigned" in text(board)
    stakes.check(board)

    # She had 2 wins and 1 loss, and one of those wins was against him.
    rating = round(standing(club, ann)[0])
    table = text((await club.slash(ann, "leaderboard")).response)
    assert f"**{rating}** · 7 wins, 1 loss" in table.splitlines()[1]
    stats = text((await club.slash(ann, "stats")).response)
    for fact in (f"Rating **{rating}**", "**7 wins, 1 loss**", "Streak: 6 wins", " 6–0"):
        assert fact in stats
    history = (await club.slash(bob, "history")).response
    listed = text(history)
    while "Next" in buttons(history):
        await club.press(bob, history, "Next")
        listed += text(history)
    for name in ("won", "mid-turn", "daily", "thread", "reposted", "resigning"):
        assert re.search(rf"/{club.now[name].channel_id}/{club.now[name].id}\) \W+ Lost", listed)
    assert re.search(r"Won · a former player", listed)


async def test_a_takeback_and_a_choice_of_match_are_answered(club):
    ann, bob = club.ann, club.bob
    board, before = club.go_to("takeback"), standing(club, ann)
    await club.press_old(bob, "card", "Accept")
    assert "Takeback accepted" in text(club.now["card"])
    await club.play(board, "0 0 17")
    assert f"{ann.mention} wins" in text(board)
    assert standing(club, ann) == before

    board, stakes = club.go_to("one of two"), Stakes(club, ann, club.dan)
    (number,) = re.findall(rf"\*\*(\d)\.\*\* .*/{board.id}", text(club.then["which to move"]))
    await club.press_old(ann, "which to move", number)
    await club.play(board, "0 17", club.dan, ann)
    stakes.check(board)
    await club.play(club.now["two of two"], FIRST_SCORES, ann, club.cat)
    assert f"{ann.mention} wins" in text(club.now["two of two"])


async def test_each_chat_keeps_its_ratings_language_and_look(club):
    club.go_to("group dm")
    with simulated.group_dm(club.ann):
        green = await finish(club, "group dm", club.ann, club.bob, chat=club.channel.id)
    assert not [each for each in club.env.http_requests if str(club.channel.id) in each.path]
    club.go_to("polish")
    paper = await finish(club, "polish", club.ann, club.bob)
    assert "Rewanż" in buttons(paper)
    green, paper = [(await picture(each, "pitch.png")).convert("L") for each in (green, paper)]
    assert paper.resize((1, 1)).getpixel((0, 0)) > 170 > green.resize((1, 1)).getpixel((0, 0))


@pytest.mark.parametrize("series", ["best-of-3", "best-of-3-keep-lines"])
async def test_a_series_goes_on_in_its_second_game(club, series):
    board, stakes = club.go_to(series), Stakes(club, club.ann, club.cat)
    await club.press_old(club.ann, series, UP)
    assert "Game 2 · 🔵 **1–0** 🟠" in text(board)
    await club.play(board, "0", club.cat)
    bounces_off_game_1 = "⬅️" in text(board)
    assert bounces_off_game_1 == (series == "best-of-3-keep-lines")
    await club.play(board, "0 0 0 7 0", club.ann, club.cat)
    assert "**2–0**" in text(board)
    stakes.check(board)
    assert text(club.now[f"{series} game 1"]) == text(club.then[f"{series} game 1"])


async def test_challenges_and_a_rematch_offer_are_accepted(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = club.go_to("open challenge")  # First, since any live match of Ann's ends it.
    await club.press_old(club.eve, "open challenge", "Accept")
    await club.play(board, FIRST_SCORES, ann, club.eve)
    assert f"{ann.mention} wins" in text(board)
    assert standing(club, club.eve)[2:] == (0, 0)
    for name, second, moves in [
        ("challenge", bob, "0 0 0 17"),  # An own goal, on its small pitch.
        ("rematch offer", cat, FIRST_SCORES),
    ]:
        board = club.go_to(name)
        await club.press_old(ann, name, "Accept")
        assert players(club, board) == [ann, second]
        stakes = Stakes(club, ann, second)
        await club.play(board, moves, ann, second)
        stakes.check(board)
    assert "Accept" in buttons((await club.press_old(bob, "void", "Rematch")).response)
    assert "no longer plays" in private_text(await club.press_old(bob, "forgotten", "Rematch"))


async def test_the_clocks_run_on(club):
    await club.env.advance_time(200)
    assert legal(club.now["mid-turn"])
    await club.env.advance_time(101)
    for name in ("mid-turn", "thread", "reposted", "best-of-3"):
        assert f"{club.ann.mention} ran out of time" in text(club.now[name])
    assert "Match void" in text(club.now["two of two"])
    assert legal(club.now["daily"])
    await club.env.advance_time(DAY)
    assert f"{club.ann.mention} ran out of time" in text(club.now["daily"])
    assert list(buttons(club.now["challenge"])) == ["Send it back"]
    club.go_to("daily post")
    assert sum("Solve it" in buttons(message) for message in club.public()) == 2


async def test_replays_imports_and_puzzles_open_where_they_were(club):
    ann, solution = club.ann, club.world["solution"]
    replay = (await club.press_old(club.bob, "forgotten", "Replay")).response
    assert (await picture(replay, "replay.gif")).n_frames == 7
    await club.press_old(ann, "import", "◀️")
    assert "Turn 6 of 7" in text(club.now["import"])
    viewer = (await club.submit_old(ann, "pasted", None, record="0 0 2")).response
    assert "Turn 3 of 3" in text(viewer)

    board = club.go_to("half solved")
    await club.press_old(ann, "half solved", ARROWS[int(solution[1])])
    await club.play(board, solution[2:])
    assert "🟩 🔥 1 day in a row" in text(board)
    await club.press_old(club.cat, "missed", "Try again")
    await club.play(club.now["missed"], solution, club.cat)
    assert "🟥🟩" in text(club.now["missed"])
    assert "Solved!" in private_text(await club.press_old(club.bob, "daily post", "Solve it"))


async def test_tournaments_are_played_to_their_titles(club):
    overview = club.go_to("running tournament")
    await finish(club, "tournament match", *players(club, club.then["tournament match"]))
    ready, awaited = players(club, club.then["ready check"])
    await club.press_old(awaited, "ready check", READY)
    await club.play(club.now["ready check"], FIRST_SCORES, ready, awaited)
    champions = [await play_rounds(club, overview)]

    overview = club.go_to("open tournament")
    await club.press_old(club.eve, "open tournament", "Join")
    await club.press(club.ann, overview, "Start")
    champions.append(await play_rounds(club, overview))
    stored = club.sql("SELECT user_id FROM entrants WHERE champion ORDER BY tournament_id")
    assert stored == [(champion.id,) for champion in champions]
    assert "Running Tournament" in text((await club.slash(champions[0], "stats")).response)


class TestWithTheComputer:
    @pytest.fixture
    def engine_workers(self, compiled_engine):
        return 1

    async def test_it_sends_its_reply_and_a_review_is_still_kept(self, club):
        board = club.go_to("computer")
        assert "is thinking" in text(club.then["computer"])
        assert f"{club.eve.mention} to move" in text(board)
        number = match_id(board)
        while "Rematch" not in buttons(board):
            await club.press(club.eve, board, ARROWS[int(legal(board)[0])])
        ((moves, winner),) = club.sql("SELECT moves, winner FROM matches WHERE id = ?", number)
        assert Game.from_notation(moves, Pitch(6, 8)).outcome.winner == winner
        result = club.sql("SELECT user_id, level, won FROM results WHERE match_id = ?", number)
        assert result == [(club.eve.id, 2, winner == "first")]

        before = len(club.env.http_requests)
        review = (await club.press_old(club.ann, "won", "Review")).response
        assert "Reviewing" not in str([each.json for each in club.env.http_requests[before:]])
        for line in text(club.then["review"]).split("\n"):
            if line.startswith(("**", "Better", "Winning")):
                assert line in text(review)
        assert "1 blunder (turn 4)" in text(review)
        assert "1 puzzle from your games" in private_text(await club.slash(club.bob, "stats"))
        deeper = (await club.press(club.ann, review, "Review more deeply")).response
        assert "accuracy" in text(deeper)
        assert "Review more deeply" not in buttons(deeper)


async def test_every_released_action_is_still_answered(club):
    boxes = {
        "typed": ("mid-turn", {"path": "0"}),
        "puzzle-typed": ("half solved", {"path": "0"}),
        "pasted": (None, {"record": "0"}),
    }
    assert await unknown_actions(club, boxes) == []


async def test_the_streak_of_a_released_solver_carries_on(club):
    await club.env.advance_time(86_400)
    assert "2 days in a row" in await solve_daily(club, club.bob)


async def test_the_released_ladder_is_what_working_it_out_again_gives(club):
    query = (
        "SELECT month, user_id, round(points, 6), wins, losses, played_at * (month = 0) "
        "FROM standings ORDER BY 1, 2"
    )
    migrated = club.sql(query)
    club.sql("UPDATE standings SET points = 0")
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    await club.restart()
    assert club.sql(query) == migrated
