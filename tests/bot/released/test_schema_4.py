"""Play goes on from the database and the messages that the release left. See `released/`."""

import logging
import re

import pytest
from openskill.models import PlackettLuce

from bot import create_bot
from rules import Game, Pitch
from tests.bot.test_streaks import solve as solve_daily
from tests.support import api_limits, released, simulated
from tests.support.api_limits import walk
from tests.support.club import ARROWS, FIRST_SCORES, buttons, legal, picture, private_text, text

UP, READY, DAY = ARROWS[0], "I'm ready", 86_400
RELEASED_RATINGS = PlackettLuce(mu=1500, sigma=250, beta=125, tau=12)
KEPT = [
    "SELECT id, moves, version, status, winner, termination FROM matches",
    "SELECT match_id, user_id, opponent_id, level, won, termination, rating, ended_at FROM results",
    "SELECT chat_id, month, user_id, points, deviation, wins, losses FROM standings",
    "SELECT id, challenger_id, opponent_id, message_id, rematch_of FROM challenges",
    "SELECT id, name, stage, organiser_id FROM tournaments",
    "SELECT user_id, rating, dailies, streak FROM solvers",
    "SELECT id, user_id, puzzle_id, steps, misses, stage FROM puzzle_attempts",
]


@pytest.fixture
async def club(database, caplog):
    """Fails the test on any logged error, and on any request past Discord's limits."""
    released.write_database(database)
    env = simulated.PatientEnv(create_bot(), settle_timeout=9)
    club = released.UpgradedClub(env, database)
    club.rows_before = [sorted(club.sql(query)) for query in KEPT]
    await env.start()
    try:
        yield club
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        api_limits.check_limits(request)
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


def standing(club, player, chat=None):
    """Rating, deviation, wins and losses."""
    query = "SELECT points, deviation, wins, losses FROM standings"
    found = club.sql(
        f"{query} WHERE month = 0 AND chat_id = ? AND user_id = ?", chat or club.guild.id, player.id
    )
    return found[0] if found else (1500, 250, 0, 0)


class Stakes:
    """What a rated match is worth, worked out before it ends."""

    def __init__(self, club, winner, loser, chat=None):
        self.club, self.players, self.chat = club, (winner, loser), chat
        self.before = [standing(club, player, chat) for player in self.players]

    def check(self, board):
        after = RELEASED_RATINGS.rate([[RELEASED_RATINGS.rating(*old[:2])] for old in self.before])
        for player, old, (new,), won in zip(self.players, self.before, after, (1, 0), strict=True):
            change = round(new.mu) - round(old[0])
            assert f"{player.mention} **{round(new.mu)}** ({change:+d})" in text(board)
            expected = (new.mu, new.sigma, old[2] + won, old[3] + 1 - won)
            assert standing(self.club, player, self.chat) == pytest.approx(expected)


async def finish(club, name, first, second, chat=None):
    """A rated match that stands at `0 0`: the first player scores."""
    board, stakes = club.now[name], Stakes(club, first, second, chat)
    await club.press_old(first, name, UP)
    await club.play(board, "0 17", second, first)
    stakes.check(board)
    return board


def players(club, message):
    return [club.member(each) for each in re.findall(r"[🔵🟠] <@(\d+)>", text(message))[:2]]


def match_id(message):
    return int(buttons(message)["Resign"]["custom_id"].split(":")[1])


def assert_says_the_same(new, old):
    """Line by line, but a person may be shown by name, and a deadline may have moved."""
    patterns = re.sub(r"out\\ <t:\d+:R>", r"out <t:\\d+:R>", re.escape(text(old)))
    for name, user_id in released.WORLD["users"].items():
        patterns = patterns.replace(f"<@{user_id}>", rf"(<@{user_id}>|\W*{name}\W*)")
    for line, pattern in zip(text(new).split("\n"), patterns.split("\\\n"), strict=True):
        assert re.fullmatch(pattern, line)


async def test_nothing_is_lost_or_posted_again_and_the_lists_say_the_same(club):
    assert all(club.rows_before)
    assert [sorted(club.sql(query)) for query in KEPT] == club.rows_before
    assert club.sql("PRAGMA foreign_key_check") == []
    requests = club.env.http_requests
    assert [r.path for r in requests if r.method == "POST" and "/channels/" in r.path] == []
    for name, user, command, options in [
        ("leaderboard", club.ann, "leaderboard", {}),
        ("this month", club.ann, "leaderboard", {"period": "month"}),
        ("stats", club.ann, "stats", {}),
        ("history", club.ann, "history", {}),
        ("history of bob", club.bob, "history", {}),
        ("puzzle table", club.ann, "puzzle", {"show": "table"}),
    ]:
        assert_says_the_same((await club.slash(user, command, **options)).response, club.then[name])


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
    board = club.go_to("open challenge")
    await club.press_old(club.eve, "open challenge", "Accept")
    await club.play(board, FIRST_SCORES, ann, club.eve)
    assert f"{ann.mention} wins" in text(board)
    assert standing(club, club.eve)[2:] == (0, 0)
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
    assert not buttons(club.now["challenge"])
    club.go_to("daily post")
    assert sum("Solve it" in buttons(message) for message in club.public()) == 2


async def test_replays_imports_and_puzzles_open_where_they_were(club):
    ann, solution = club.ann, released.WORLD["solution"]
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


async def play_rounds(club, overview):
    """Whoever kicks off wins. Gives the champion."""
    while "wins the tournament" not in text(overview):
        call = next(each for each in club.public() if {READY, "Tournament"} <= set(buttons(each)))
        first, second = players(club, call)
        for player in (first, second):
            await club.press(player, call, READY)
        await club.play(call, FIRST_SCORES, first, second)
    return first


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
    stored = club.sql("SELECT champion_id FROM tournaments ORDER BY id")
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
        assert_says_the_same(review, club.then["review"])
        deeper = (await club.press(club.ann, review, "Review more deeply")).response
        assert "accuracy" in text(deeper)
        assert "Review more deeply" not in buttons(deeper)


def choice(club, control):
    """A value that the control offers, or None for a button."""
    if "options" in control:
        return [control["options"][0]["value"]]
    return {5: [str(club.bob.id)], 8: []}.get(control["type"])


async def test_every_released_action_is_still_answered(club):
    """A refusal for a reason is an answer. The one that an unknown id gets is not."""
    unknown = private_text(await club.use_old(club.ann, "won", "no-such-action:1"))
    controls = {
        part["custom_id"].split(":")[0]: (name, part)
        for name, message in reversed(club.then.items())
        for part in walk(message.components)
        if "custom_id" in part
    }
    boxes = {"typed": "mid-turn", "puzzle-typed": "half solved", "pasted": None}
    assert sorted([*controls, *boxes]) == released.WORLD["actions"]
    results = {}
    for action, name in boxes.items():
        club.go_to(name or "import")
        field = "path" if name else "record"
        results[action] = await club.submit_old(club.ann, action, name, **{field: "0"})
    for action, (name, control) in controls.items():
        club.go_to(name)
        values = choice(club, control)
        results[action] = await club.use_old(club.reader(name), name, control["custom_id"], values)
    said = {
        action: [text(each) for each in (result.response, *result.followups) if each]
        for action, result in results.items()
    }
    assert [action for action in said if unknown in said[action]] == []


async def test_the_streak_of_a_released_solver_carries_on(club):
    await club.env.advance_time(86_400)
    assert "2 days in a row" in await solve_daily(club, club.bob)


async def test_the_released_ladder_is_what_working_it_out_again_gives(club):
    query = (
        "SELECT month, user_id, round(points, 6), wins, losses, beaten, played_at * (month = 0), "
        "coalesce(one_beaten_id, 0) + coalesce(other_beaten_id, 0) FROM standings ORDER BY 1, 2"
    )
    migrated = club.sql(query)
    assert {row[5] for row in migrated} == {1, 2}
    club.sql("UPDATE standings SET points = 0, beaten = 3")
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    await club.restart()
    assert club.sql(query) == migrated
