import json

import pytest

from bot.features.puzzles.puzzle_book import DAY
from rules import Game, format_path, parse_path
from rules.tactics import Prover
from tests.bot.features.puzzles.test_puzzles import click, give_up, open_puzzle
from tests.bot.features.puzzles.test_room import act
from tests.support import managing, query_plans, simulated
from tests.support.club import buttons, private_text, text
from tests.support.real_games import ALLOWS_A_WIN
from tests.support.teams import TeamClub

pytestmark = pytest.mark.usefixtures("public_url", "valid_requests")

# Orange allows a goal in turn 4, and Blue misses it.
MISSED = "0 0 0 0 2"
NOTHING = "No puzzle from your games is waiting."


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


async def played(club, moves, **options):
    """Ann is Blue, and resigns."""
    board = await club.start(**options)
    for number, turn in enumerate(moves.split()):
        await club.slash((club.ann, club.bob)[number % 2], "move", path=turn)
    await club.slash(club.ann, "resign")
    return board


async def reviewed(club, moves):
    return (await club.press(club.bob, await played(club, moves), "Review")).response


def keep_review(club, game=1, turns=5):
    """Of the newest match. It points at nothing, and costs no search."""
    verdicts = [{"best": "", "had_win_in": None, "allowed_win_in": None}] * turns
    sql = "INSERT INTO reviews (match_id, game, verdicts) SELECT max(id), ?, ? FROM matches"
    club.sql(sql, game, json.dumps(verdicts))


async def mine(club, user):
    return await open_puzzle(club, user, show="mistakes")


async def test_a_missed_goal_comes_back_each_day_until_it_is_solved(club):
    ann, bob = club.ann, club.bob
    statements = await query_plans.trace(club.env.bot.app.db)
    assert NOTHING in text(await mine(club, ann))
    review = await reviewed(club, MISSED)
    onlookers = (await club.slash(club.cat, "review", match="1")).response
    assert "My mistakes" not in buttons(onlookers)
    assert NOTHING in text(await mine(club, club.cat))

    theirs = (await club.press(bob, review, "My mistakes")).response
    assert "Your match #1, turn 4**\nYou allowed a goal here" in text(theirs)
    assert "the pitch is turned round" in text(theirs)
    await click(club, bob, theirs, [4])
    assert "Orange scores with" in text(theirs)
    await club.press(bob, theirs, "Try again")
    await click(club, bob, theirs, [2])
    assert "Solved!\n🟥🟩\nIn the game you played ⬇️" in text(theirs)
    assert "Turn 4 of 5" in private_text(await club.press(bob, theirs, "See the game"))
    assert "⬆️" in buttons((await club.press(bob, theirs, "Explore")).response)

    for _ in range(2):
        board = await mine(club, ann)
        assert "turn 5**\nYou missed a goal here" in text(board)
        await give_up(club, ann, board)
        assert "It comes back <t:" in text(board)
        assert "1 that you failed comes back" in text(await mine(club, ann))
        await club.env.advance_time(DAY)
    await club.restart()
    assert club.sql("SELECT * FROM solvers") == club.sql("SELECT * FROM chat_solvers") == []

    daily = await open_puzzle(club, ann)
    await give_up(club, ann, daily)
    standing = club.sql("SELECT * FROM solvers")
    with simulated.group_dm(ann):
        board = (await club.press(ann, daily, "My mistakes")).response
        await click(club, ann, board, [1])
        assert "Bounce, go again" in text(await mine(club, ann))
        assert "Puzzle #" in text(await open_puzzle(club, ann, show="practice"))
        attempt = buttons(board)["Give up"]["custom_id"].split(":")[1]
        assert "Your match" not in private_text(
            await club.forge(bob, theirs, f"puzzle-resume:{attempt}")
        )
        await click(club, ann, board, [7])
    assert "Solved!" in text(board)
    await club.forge(ann, board, f"puzzle-share:{attempt}")
    assert club.sql("SELECT * FROM puzzle_shares") == []
    assert club.sql("SELECT * FROM solvers") == standing
    await club.env.advance_time(3 * DAY)
    assert f"{NOTHING}\nSolved so far: 1" in text(await mine(club, ann))

    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}
    await club.forget(ann)
    for table in ("own_puzzles", "reviewed_games", "puzzle_attempts"):
        assert club.sql(f"SELECT DISTINCT user_id FROM {table}") == [(bob.id,)]


@pytest.mark.parametrize("engine_workers", [0])
async def test_stats_name_the_commonest_mistake_to_its_owner_and_a_position_is_kept_once(
    club, monkeypatch
):
    ann, bob = club.ann, club.bob
    for moves in (MISSED, "1 7 0 0 2", "7 1 0 0 6", MISSED):
        await played(club, moves)
        keep_review(club)
    early = private_text(await club.slash(ann, "stats"))
    assert "Reviewed games: 4. From 5 on" in early
    assert "2 puzzles from your games are waiting" in early

    monkeypatch.setattr("bot.core.limits.OWN_PUZZLES", 2)
    await played(club, "0 0 0 2 2", pitch="6x8")
    keep_review(club)
    stats = await club.slash(ann, "stats")
    assert "mistake" not in text(stats.response)
    assert "mistake: **missing a goal**\n-# 5 times in your last 5" in private_text(stats)
    assert "**allowing a goal**" in private_text(await club.slash(bob, "stats"))
    assert not (await club.slash(bob, "stats", player=ann)).followups
    kept = club.sql("SELECT match_id FROM own_puzzles WHERE user_id = ? ORDER BY 1", ann.id)
    assert kept == [(4,), (5,)]
    board = (await club.press(ann, stats.followups[0], "My mistakes")).response
    assert "Your match #5, turn 5" in text(board)

    await managing.void(club, 5)
    assert "Reviewed games: 4" in private_text(await club.slash(ann, "stats"))
    assert "Your match #4" in text(await mine(club, ann))
    await club.play(await club.start(series="best-of-3-keep-lines"), "0 0 0 0")
    assert "Finish the match first" in text(await mine(club, ann))

    for user, turn in zip((ann, bob) * 3, ["17", *"4444", "2"], strict=True):
        await club.slash(user, "move", path=turn)
    await club.slash(ann, "resign")
    keep_review(club, game=2)
    board = (await club.forge(ann, board, "puzzle-own:6")).response
    assert "Your match #6, turn 4** · Game 2" in text(board)


async def test_wins_in_two_on_the_text_board_and_nothing_from_imports_or_teams(
    touch, club, monkeypatch
):
    ann, bob = club.ann, club.bob
    viewer = (await club.slash(ann, "import", text=MISSED)).response
    assert "My mistakes" not in buttons((await club.press(ann, viewer, "Review")).response)
    teams = TeamClub(club)
    board = await teams.teams([ann], [bob])
    await teams.play(board, "0 0 0 0")
    await teams.slash(ann, "move", path="17")
    await teams.wait()
    assert "My mistakes" not in buttons((await teams.press(bob, board, "Review")).response)
    assert club.sql("SELECT count(*) FROM reviews") == [(2,)]
    assert NOTHING in text(await mine(club, ann))
    assert NOTHING in text(await mine(club, bob))

    review = await reviewed(club, f"{ALLOWS_A_WIN} 4")
    club.sql("UPDATE users SET text_board = 1")
    board = (await club.press(bob, review, "My mistakes")).response
    assert "You allowed a forced win here" in text(board)
    assert "The turns so far" in text(board)
    assert not board.attachments
    await click(club, bob, board, parse_path("331"))
    assert "Orange forces a win with" in text(board)
    await club.press(bob, board, "Try again")
    with monkeypatch.context() as patch:
        patch.setattr("rules.mistakes.BUDGET", 1)
        assert "It costs no try" in private_text(await club.press(bob, board, "↖️"))
    await click(club, bob, board, [7])
    assert "Solved!\n🟥🟩" in text(board)

    page = await touch.sit(ann, await mine(club, ann))
    assert "You missed a win here" in page.state["detail"]
    for turns in (2, 1):
        position = Game.from_notation(" ".join(page.state["game"]["turns"])).position
        await act(
            page, "turn", steps=format_path(Prover(position.pitch).winning_turn(position, turns))
        )
    assert (page.state["status"], page.state["score"]) == ("Solved!", "🟩")
    assert club.sql("SELECT * FROM solvers") == []
