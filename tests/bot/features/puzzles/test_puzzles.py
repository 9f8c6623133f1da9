from itertools import pairwise

import discord
import pytest

from bot.features.puzzles.puzzle_book import DAY, book, day_of, of_the_day
from rules import format_path
from rules.puzzle import SOLVER, Kind, judge
from rules.tactics import Prover
from tests.support import simulated
from tests.support.club import ARROWS, buttons, listed, options, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")


def now(club):
    with club.env.time_context():
        return discord.utils.utcnow().timestamp()


def today(club):
    return day_of(now(club))


async def go_to(club, wanted):
    """Wait for a day whose puzzle is like that."""
    days = next(days for days in range(len(book())) if wanted(of_the_day(today(club) + days)))
    await club.env.advance_time(days * DAY)
    return of_the_day(today(club))


async def open_puzzle(club, user, **chosen):
    board = (await club.slash(user, "puzzle", **chosen)).response
    assert board.ephemeral
    return board


async def click(club, user, board, steps):
    for step in steps:
        await club.press(user, board, ARROWS[step])


async def solve(club, user, board, puzzle):
    for turn in puzzle.game(puzzle.solution).turns[len(puzzle.game().turns) :: 2]:
        await click(club, user, board, turn.steps)
    assert "Solved!" in text(board)


async def give_up(club, user, board):
    await club.press(user, board, "Give up")
    await club.press(user, board, "Give up")
    assert "A solution:" in text(board)


def newest(club):
    """The puzzle that was opened last."""
    ((puzzle_id,),) = club.sql("SELECT puzzle_id FROM puzzle_attempts ORDER BY -id LIMIT 1")
    return book()[puzzle_id - 1]


def wrong_turn(puzzle):
    position = puzzle.game().position
    prover, left = Prover(position.pitch), puzzle.kind.turns - 1
    turns = sorted(prover.turns(position), key=len)
    return next(t for t in turns if not judge(prover, puzzle.kind, position.play(t), left).right)


@pytest.mark.parametrize("kind", Kind)
async def test_each_kind_is_solved_on_the_pad_with_the_computer_answering(club, kind):
    puzzle = await go_to(club, lambda each: each.kind is kind)
    board, other = await open_puzzle(club, club.ann), await open_puzzle(club, club.bob)
    assert await board.attachments[0].read() == await other.attachments[0].read()
    await solve(club, club.ann, board, puzzle)
    assert "🟩 🔥 1 day in a row" in text(board)
    assert "because your first try was right" in text(board)
    assert "Solved!" in text(await open_puzzle(club, club.ann))
    assert "Your move" in text(other)


def other_goals(puzzle):
    turns = puzzle.game().position.turns() if puzzle.kind is Kind.SCORE else ()
    goals = {format_path(t) for t, end in turns if end.outcome and end.outcome.winner is SOLVER}
    return sorted(goals - {puzzle.solution})


async def test_any_path_that_scores_counts(club):
    other = other_goals(await go_to(club, other_goals))[0]
    board = await open_puzzle(club, club.ann)
    await club.ann.submit_modal(await club.press(club.ann, board, "Type a path"), {"path": other})
    assert "Solved!" in text(board)


async def test_three_tries_and_then_the_solution(club):
    puzzle = await go_to(club, lambda each: each.kind is Kind.DEFEND)
    board = await open_puzzle(club, club.ann)
    for left in ("2 tries left", "1 try left"):
        await click(club, club.ann, board, wrong_turn(puzzle))
        assert "Orange scores with" in text(board)
        assert left in text(board)
        await club.restart()
        await club.press(club.ann, board, "Try again")
    await click(club, club.ann, board, wrong_turn(puzzle))
    assert "A solution:" in text(board)
    assert "🟥🟥🟥" in text(board)
    ((rating,),) = club.sql("SELECT rating FROM solvers")
    assert f"is **{rating}**.\n📉 Down by {1000 - rating}, because your first try" in text(board)
    assert club.sql("SELECT rated_puzzles, rating < 1000, streak FROM solvers") == [(1, 1, 0)]


async def test_undo_a_stale_click_and_someone_elses_click(club):
    puzzle = await go_to(club, lambda each: each.kind is Kind.SCORE)
    board, bobs = await open_puzzle(club, club.ann), await open_puzzle(club, club.bob)
    first = buttons(board)[ARROWS[int(puzzle.solution[0])]]["custom_id"]
    assert "out of date" in private_text(await club.forge(club.bob, bobs, first))
    await club.forge(club.ann, board, first)
    assert "Bounce, go again" in text(board)
    await club.press(club.ann, board, "↩️")
    assert "already changed" in private_text(await club.forge(club.ann, board, first))
    await solve(club, club.ann, board, puzzle)


async def test_streaks_the_table_and_a_result_that_spoils_nothing(club):
    for players in ([club.ann, club.bob], [club.ann], [club.ann, club.bob]):
        await club.env.advance_time(DAY)
        for player in players:
            board = await open_puzzle(club, player)
            await solve(club, player, board, of_the_day(today(club)))
    shared = (await club.press(club.bob, board, "Share")).response
    assert not shared.ephemeral
    assert not shared.attachments
    assert text(shared).endswith(f"{club.bob.mention} 🟩 🔥 1 day in a row")
    table = text((await club.slash(club.cat, "puzzle", show="table")).response)
    assert f"🥇 {listed(club.ann)} 🔥 **3** · 🧩 3" in table
    assert f"🥈 {listed(club.bob)} 🔥 **1** · 🧩 2" in table
    await club.env.advance_time(2 * DAY)
    assert "🔥 **3**" not in text((await club.slash(club.cat, "puzzle", show="table")).response)


async def test_practice_is_new_near_the_solvers_rating_and_cannot_be_skipped(club):
    hard = await go_to(club, lambda each: each.rating >= 1400)
    await solve(club, club.ann, await open_puzzle(club, club.ann), hard)
    for rating in (850, 1400):
        club.sql("UPDATE solvers SET rating = ?", rating)
        board, puzzle = await open_puzzle(club, club.ann, show="practice"), newest(club)
        assert abs(puzzle.rating - rating) <= 50
        easy = await open_puzzle(club, club.ann, show="easy")
        assert newest(club).easy
        await give_up(club, club.ann, easy)
        assert text(await open_puzzle(club, club.ann, show="practice")) == text(board)
        await solve(club, club.ann, board, puzzle)
    assert club.sql("SELECT dailies, streak FROM solvers") == [(1, 1)]


async def test_a_newcomer_is_led_from_the_daily_puzzle_to_the_easiest_and_then_up(club):
    daily = await open_puzzle(club, club.ann)
    assert text(daily).startswith("**New to puzzles?")
    board, first = (await club.press(club.ann, daily, "Easy puzzle")).response, newest(club)
    assert (first.kind, len(first.solution)) == (Kind.SCORE, 2)
    assert "you bounce: you go again" in text(board)
    ratings = []
    for _ in range(4):
        ratings.append(newest(club).rating)
        assert "For beginners" in text(board) or not newest(club).easy
        await solve(club, club.ann, board, newest(club))
        board = (await club.press(club.ann, board, "Another puzzle")).response
    assert all(50 <= later - earlier <= 150 for earlier, later in pairwise(ratings))
    assert "New to puzzles" not in text(await open_puzzle(club, club.ann))
    with simulated.group_dm(club.bob):
        assert "For beginners" in text(await open_puzzle(club, club.bob, show="practice"))


async def test_give_up_asks_first_and_an_old_question_does_nothing(club):
    puzzle = await go_to(club, lambda each: each.kind is Kind.SCORE)
    board = await open_puzzle(club, club.ann)
    before = text(board)
    await club.press(club.ann, board, "Give up")
    assert "Give up this puzzle?" in text(board)
    assert "counts as a miss" in text(board)
    old_answer = buttons(board)["Give up"]["custom_id"]
    await club.press(club.ann, board, "Keep trying")
    assert text(board) == before
    await click(club, club.ann, board, [int(puzzle.solution[0])])
    assert "already changed" in private_text(await club.forge(club.ann, board, old_answer))
    assert club.sql("SELECT stage, rating_change FROM puzzle_attempts") == [("solving", None)]
    await club.press(club.ann, board, "Give up")
    await club.restart()
    await club.press(club.ann, board, "Give up")
    assert "because you gave up" in text(board)
    assert "Easy puzzle" in buttons(board)


async def test_share_posts_once_in_a_chat_and_a_failed_post_does_not_count(club):
    board = await open_puzzle(club, club.ann)
    await give_up(club, club.ann, board)
    with simulated.replies_forced_private(club.env):
        assert "nobody else" in private_text(await club.press(club.ann, board, "Share"))
    seen, share = club.snapshot(board), buttons(board)["Share"]["custom_id"]
    for _ in range(2):
        simulated.emit_click(club.env, club.ann, seen, share)
    await club.env.settle()
    await club.restart()
    again = await open_puzzle(club, club.ann)
    assert "already shared" in private_text(await club.press(club.ann, again, "Share"))
    assert len(club.public()) == 1

    other = club.env.create_guild("Elsewhere")
    channel, ann = other.create_text_channel("general"), other.add_member(club.ann.user)
    await club.press(ann, (await club.slash(ann, "puzzle", channel)).response, "Share")
    assert len(club.public(channel)) == 1


async def test_a_puzzle_is_closed_to_the_players_of_a_match_that_stands_at_it(club):
    puzzle = min((p for p in book() if p.kicks_off is SOLVER), key=lambda each: len(each.moves))
    board = await open_puzzle(club, club.ann, show="easy")
    club.sql("UPDATE puzzle_attempts SET puzzle_id = ?", puzzle.id)
    await club.press(club.ann, board, "Give up")
    mirrored = (format_path((8 - step) % 8 for step in turn.steps) for turn in puzzle.game().turns)
    await club.play(await club.start(), " ".join(mirrored))
    assert "Finish the match first" in private_text(await club.press(club.ann, board, "Give up"))
    asked = await club.slash(club.ann, "puzzle", show="easy")
    assert "Finish the match first" in private_text(asked)
    assert "Your move" in text(await open_puzzle(club, club.ann))
    await club.slash(club.bob, "resign")
    await club.press(club.ann, board, "Give up")
    assert "A solution:" in text(board)


async def test_the_daily_post_comes_once_a_day_across_restarts(club):
    def posts():
        return [message for message in club.public() if "Solve it" in buttons(message)]

    assert "Manage Server" in private_text(await club.slash(club.ann, "puzzle", post=True))
    for on in (True, False, True):
        await club.slash(club.boss, "puzzle", post=on)
    await club.restart()
    assert len(posts()) == 1
    await club.env.advance_time(DAY)
    await club.restart()
    assert len(posts()) == 2
    await club.restart(downtime=3 * DAY)
    assert len(posts()) == 3
    assert "Your move" in private_text(await club.press(club.ann, posts()[-1], "Solve it"))
    assert "That day is over" in private_text(await club.press(club.ann, posts()[0], "Solve it"))

    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await club.env.advance_time((today(club) + 1) * DAY + 60 - now(club))
    simulated.clear_faults(club.env)
    await club.env.advance_time(600)
    assert len(posts()) == 4
    await club.slash(club.boss, "puzzle", post=False)
    await club.env.advance_time(2 * DAY)
    assert len(posts()) == 4


async def test_the_menu_plays_a_puzzle_and_does_not_give_it_away(club):
    puzzle = await go_to(club, lambda each: each.kind is Kind.SCORE)
    board = await open_puzzle(club, club.ann)
    assert "net" not in "".join(options(board).values())
    left = format_path(puzzle.game(puzzle.solution).turns[-1].steps)
    while left:
        picked = max((path for path in options(board) if left.startswith(path)), key=len)
        await club.pick(club.ann, board, picked)
        left = left.removeprefix(picked)
    assert "Solved!" in text(board)
