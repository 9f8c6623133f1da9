"""Team against team, by vote."""

import pytest

from bot.core import limits
from tests.bot.features.privacy.test_privacy import holds
from tests.support import simulated
from tests.support.club import buttons, listed, private_text, text
from tests.support.teams import (
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    HOUR,
    LEFT,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
    TeamClub,
    proposals,
)


@pytest.fixture
def club(club):
    return TeamClub(club)


async def test_teams_form_vote_to_the_end_through_a_restart_and_play_again(club, valid_requests):
    ann, bob, cat, dan, eve = club.ann, club.bob, club.cat, club.dan, club.eve
    board = (await club.slash(ann, "team")).response
    for user in (ann, bob, cat, dan):
        await club.press(user, board, "Join Blue")
    assert "needs someone" in private_text(await club.press(ann, board, "Start"))
    await club.press(dan, board, "Join Orange")
    await club.press(eve, board, "Join Orange")
    await club.press(eve, board, "Leave")
    assert "organiser" in private_text(await club.press(bob, board, "Start"))
    await club.press(ann, board, "Start")
    assert "🔵 `ann`, `bob`, `cat`\n-# 🟠 `dan`" in text(board)

    assert f"You back {RIGHT}" in private_text(await club.press(ann, board, RIGHT))
    await club.press(bob, board, UP)
    assert proposals(board) == [f"A {RIGHT} · 1", f"B {UP} · 1"]
    await club.restart()
    changed = await club.press(ann, board, LEFT)
    assert not changed.followups
    assert proposals(board) == [f"B {UP} · 1", f"C {LEFT} · 1"]
    assert f"**B** {UP} · `bob`\n-# **C** {LEFT} · `ann`" in text(board)
    assert f"You back {UP} (**B**)" in private_text(await club.back(bob, board, "B"))
    assert club.moves() == ""
    await club.back(cat, board, "B")
    assert f"🔵 Last vote: B {UP} won, with 2 of 3" in text(board)
    assert (club.moves(), proposals(board)) == ("0", [])

    for user in (dan, bob, ann, dan):
        await club.press(user, board, UP)
    await club.slash(bob, "move", path="17")
    await club.back(cat, board, "A")
    assert "Team Blue wins" in text(board)
    assert "Most turns played: `bob` (3), `dan` (2)" in text(board)
    assert all(listed(user) in text(board) for user in (ann, cat))
    assert club.sql("SELECT * FROM standings") == []
    assert "Won · Team Orange" in text((await club.slash(cat, "history")).response)
    assert "In a team**\n0 wins, 1 loss" in text((await club.slash(dan, "stats")).response)
    assert (await club.press(eve, board, "Replay")).response.attachments

    assert "not playing" in private_text(await club.press(eve, board, "Rematch"))
    again = (await club.press(dan, board, "Rematch")).response
    await club.press(bob, board, "Rematch")
    await club.press(dan, again, "Start")
    assert "🔵 `dan`\n-# 🟠 `bob`" in text(again)
    assert "already started" in private_text(await club.press(ann, board, "Rematch"))


async def test_every_way_to_play_proposes_and_paths_to_one_position_are_one_proposal(club):
    ann, bob, cat, dan, eve = club.ann, club.bob, club.cat, club.dan, club.eve
    board = await club.teams([ann], [dan])
    await club.play(board, "0 2 4", ann, dan)
    for user in (bob, cat, eve, club.boss):
        await club.press(user, board, "Join Orange")
    club.crowd(6, "second")

    plan = (await club.press(dan, board, UP_LEFT)).response
    assert plan.ephemeral
    assert "That bounces" in text(plan)
    assert proposals(board) == []
    await club.press(dan, plan, UP)
    await club.press(dan, plan, "Submit")
    assert f"You back {UP_LEFT}{UP}" in text(plan)
    await club.wait()
    await club.pick(bob, board, "2")
    box = await club.press(cat, board, "Type a path")
    await cat.submit_modal(box, {"path": "s"})
    assert proposals(board) == [f"A {UP_LEFT}{UP} · 1", f"B {RIGHT} · 1", f"C {DOWN} · 1"]
    assert "cannot be played" in private_text(await club.slash(eve, "move", path="n"))
    for user in (eve, club.boss):
        await club.slash(user, "move", path="e")
    await club.wait(45)
    assert club.moves() == "0242"

    await club.press(ann, board, DOWN_LEFT)
    await club.slash(dan, "move", path="0632")
    said = private_text(await club.slash(bob, "move", path="7242"))
    assert f"You back {UP}{LEFT}{DOWN_RIGHT}{RIGHT}" in said
    assert proposals(board) == [f"A {UP}{LEFT}{DOWN_RIGHT}{RIGHT} · 2"]


async def test_a_window_closes_on_the_earliest_of_a_tie_and_no_vote_loses_on_time(club):
    board = await club.teams([club.ann, club.bob], [club.cat, club.dan])
    await club.wait(100)
    await club.press(club.bob, board, RIGHT)
    await club.press(club.ann, board, UP)
    await club.wait(30)
    assert club.moves() == ""
    await club.wait(15)
    assert club.moves() == "2"

    await club.wait(285)
    await club.press(club.cat, board, UP)
    await club.wait(15)
    assert club.moves() == "20"
    await club.wait(301)
    assert "Team Blue ran out of time" in text(board)


async def test_an_outage_does_not_use_up_the_window(club):
    board = await club.teams([club.ann, club.bob, club.cat], [club.dan])
    await club.press(club.ann, board, UP)
    await club.restart(downtime=100)
    await club.press(club.bob, board, RIGHT)
    await club.wait(25)
    assert club.moves() == ""
    await club.wait(25)
    assert club.moves() == "0"


async def test_a_vote_that_may_not_count_gets_a_reason_and_changes_nothing(club):
    ann, bob, cat, dan, eve = club.ann, club.bob, club.cat, club.dan, club.eve
    board = await club.teams([ann, bob, cat], [dan])
    await club.press(ann, board, UP)
    old, (label,) = club.snapshot(board), proposals(board)
    vote, arrow = (buttons(board)[name]["custom_id"] for name in (label, RIGHT))
    for name in (label, RIGHT):
        assert "not your team's turn" in private_text(await club.press(dan, board, name))
        assert "Join a team" in private_text(await club.press(eve, board, name))
    assert "Join a team" in private_text(await club.slash(eve, "move", path="n"))
    assert "cannot change sides" in private_text(await club.press(dan, board, "Join Blue"))
    assert "already in" in private_text(await club.press(ann, board, "Join Blue"))
    assert proposals(board) == [label]

    plan = (await club.press(cat, board, "Plan")).response
    await club.press(cat, plan, RIGHT)
    ((closes_at,),) = club.sql("SELECT alarm_at FROM matches")
    assert all(f"<t:{int(closes_at)}:R>" in text(each) for each in (board, plan))
    await club.back(bob, board, "A")
    await club.press(dan, board, UP)
    assert "already been played" in private_text(await club.forge(cat, old, vote))
    assert "already changed" in private_text(await club.forge(cat, old, arrow))
    await club.press(cat, plan, "Submit")
    assert "moved on" in text(plan)
    assert (club.moves(), proposals(board)) == ("00", [])


async def test_resigning_takes_a_majority_whose_votes_lapse(club):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    board = await club.teams([dan], [ann, bob, cat])
    for _ in range(2):
        assert "1 more vote" in private_text(await club.slash(ann, "resign"))
    assert "Votes to resign: 1" in text(board)
    for user in (dan, ann, bob):
        await club.press(user, board, UP)
    assert "Votes to resign" not in text(board)
    assert "1 more vote" in private_text(await club.slash(bob, "resign"))
    question = (await club.press(cat, board, "Resign")).response
    await club.press(cat, question, "Resign")
    assert "Team Orange resigned" in text(board)


async def test_a_daily_vote_pings_the_team_and_one_ping_stands(club):
    board = await club.teams([club.ann, club.bob], [club.cat, club.dan], pace="daily")
    (ping,) = club.standing_pings()
    assert f"{club.ann.mention} {club.bob.mention}, it is your turn" in ping
    await club.press(club.ann, board, UP)
    await club.wait(4 * HOUR - 60)
    assert club.moves() == ""
    await club.wait(61)
    (ping,) = club.standing_pings()
    assert f"{club.cat.mention} {club.dan.mention}, it is your turn" in ping
    await club.wait(23 * HOUR)
    (ping,) = club.standing_pings()
    assert "runs out" in ping
    await club.wait(HOUR + 1)
    (news,) = club.standing_pings()
    assert "Match void" in news


async def test_a_daily_vote_in_a_group_dm_goes_by_tokens_alone(club):
    with simulated.group_dm(club.ann):
        board = await club.teams([club.ann, club.bob], [club.cat], pace="daily")
        assert "`/board` shows the latest" in text(board)
        await club.wait(HOUR)
        await club.press(club.ann, board, UP)
        assert proposals(board) == [f"A {UP} · 1"]
        await club.wait(5 * HOUR)
        assert "already been played" in private_text(await club.back(club.bob, board, "A"))
        assert "Team Orange: propose a turn" in text(board)
        await club.press(club.cat, board, UP)
        assert f"{club.bob.mention}, it is your turn" in club.standing_pings()[-1]
        await club.wait(HOUR)
        board = (await club.slash(club.bob, "move", path="e")).response
        assert proposals(board) == [f"A {RIGHT} · 1"]
        await club.back(club.ann, board, "A")
    assert club.moves() == "002"
    assert [each.path for each in club.env.http_requests if "/channels/" in each.path] == []


async def test_a_vote_runs_on_a_teams_bank_and_through_a_series(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = await club.teams([ann, bob], [cat], pace="15+10", series="best-of-3")
    await club.press(ann, board, UP)
    await club.wait(30)
    assert "👥 2 · ⏱️ **14:3" in text(board)
    for user in (cat, ann, bob, cat):
        await club.press(user, board, UP)
    for user in (ann, bob):
        await club.slash(user, "move", path="17")
    assert "Team Blue wins game 1" in text(board)
    board = next(message for message in reversed(club.public()) if "Resign" in buttons(message))
    assert "👥 2 · ⏱️ **15:00" in text(board)
    await club.press(cat, board, DOWN)
    await club.press(bob, board, DOWN_LEFT)
    assert proposals(board) == [f"A {DOWN_LEFT} · 1"]


async def test_forget_me_takes_a_vote_and_a_name_away_and_the_team_plays_on(club):
    async def forget(user):
        await club.press(user, (await club.slash(user, "forget-me")).response, "Forget me")
        assert not holds(club, user.id)
        assert listed(user) not in text(board)

    board = await club.teams([club.ann, club.bob, club.cat, club.eve], [club.dan])
    await club.press(club.ann, board, UP)
    await forget(club.ann)
    assert proposals(board) == []
    assert "propose a turn" in text(board)
    await club.wait(60)
    await club.press(club.bob, board, RIGHT)
    await club.press(club.cat, board, UP)
    await club.wait(20)
    assert club.moves() == ""
    await forget(club.bob)
    await club.wait(30)
    assert club.moves() == "0"


async def test_votes_that_arrive_together_count_once_and_share_edits(club):
    board = await club.teams([club.ann], [club.dan])
    fans = [club.join(f"fan{number}") for number in range(8)]
    seen = club.snapshot(board)

    async def together(names):
        await club.wait()
        ids = [buttons(board)[name]["custom_id"] for name in names]
        clicks = zip(fans * 2, ids, strict=False)
        results = [simulated.emit_click(club.env, fan, seen, each) for fan, each in clicks]
        await club.env.settle()
        assert all(result.acknowledged for result in results)

    await together(["Join Blue"] * 8)
    since = len(club.env.http_requests)
    await together([UP, UP, UP_RIGHT, RIGHT] * 4)
    assert sorted(label[2:] for label in proposals(board)) == sorted(
        [f"{UP} · 4", f"{UP_RIGHT} · 2", f"{RIGHT} · 2"]
    )
    assert sum(each.method == "PATCH" for each in club.env.http_requests[since:]) <= 2


async def test_one_persons_changes_of_mind_do_not_use_up_the_proposals(club, monkeypatch):
    monkeypatch.setattr(limits, "PROPOSALS", 2)
    board = await club.teams([club.ann, club.bob, club.cat], [club.dan])
    for arrow in (UP, RIGHT, DOWN):
        await club.press(club.ann, board, arrow)
    await club.press(club.bob, board, LEFT)
    assert "2 proposals already" in private_text(await club.press(club.cat, board, UP))
    assert proposals(board) == [f"C {DOWN} · 1", f"D {LEFT} · 1"]


async def test_full_teams_with_long_names_fit_a_polish_text_board(club, valid_requests):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    await club.press(ann, (await club.slash(ann, "preferences")).response, "Switch on")
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["pl"], custom_id="setting:language")
    board = (await club.slash(ann, "team", pitch="12x16", pace="daily")).response
    for user in (ann, bob, cat, dan):
        await club.press(user, board, "Do Niebieskich")
    await club.press(club.eve, board, next(name for name in buttons(board) if "Pomara" in name))
    await club.forge(ann, board, "lineup-start:1")
    club.crowd(limits.TEAM_SIZE - 4, "first", "W" * 32)
    club.crowd(limits.TEAM_SIZE - 1, "second", "@everyone **" + "`" * 20)
    assert "500 people" in private_text(await club.press(club.boss, board, "Do Niebieskich"))

    for user, arrow in zip((ann, bob, cat, dan), (UP, RIGHT, DOWN, LEFT), strict=True):
        await club.press(user, board, arrow)
    assert "Drużyna Niebieskich: trwa głosowanie" in text(board)
    assert "Propozycja D: lewo." in text(board)
    assert board.attachments
    since = len(club.env.http_requests)
    await club.wait(4 * HOUR + 1)
    assert len(club.pinged(since)) == 50
    await club.press(club.eve, board, UP)
    await club.wait(29 * HOUR)
    assert text(board).count("475") == 2
    assert club.sql("SELECT count(*), sum(won) FROM results") == [(1000, 500)]


async def test_a_letter_stays_with_its_proposal_however_often_minds_change(club):
    board = await club.teams([club.ann, club.bob, club.cat], [club.dan], pace="slow")
    await club.press(club.bob, board, UP)
    club.sql("UPDATE proposals SET number = 24")
    for arrow in (LEFT, RIGHT, DOWN, LEFT):
        await club.press(club.ann, board, arrow)
    assert proposals(board) == [f"Y {UP} · 1", f"Z {LEFT} · 1"]
    await club.press(club.ann, board, DOWN)
    assert proposals(board) == [f"Y {UP} · 1", f"B2 {DOWN} · 1"]
    assert "Proposal B2: down" in board.attachments[0].description


async def test_a_voter_whose_name_does_not_fit_on_the_board_is_told_in_private(club):
    board = await club.teams([club.bob], [club.dan], pace="slow")
    club.crowd(20, "first")
    await club.press(club.ann, board, "Join Blue")
    await club.press(club.bob, board, UP)
    club.sql("UPDATE members SET backs = 1 WHERE user_id > ? AND user_id % 4 = 0", club.eve.id)
    club.sql("UPDATE members SET queue = 9e18 WHERE user_id = ?", club.ann.id)
    await club.press(club.ann, board, LEFT)
    assert f"You back {UP} (**A**)" in private_text(await club.back(club.ann, board, "A"))


async def test_long_proposals_that_start_alike_show_where_they_part(club):
    board = await club.teams([club.dan], [club.ann, club.bob, club.cat], pace="slow")
    crowded = "052130317566307005211303666033250367567713234"
    crowded += "677605320547532055310364133002574521645003220"
    club.sql("UPDATE matches SET moves = ?", crowded)
    await club.slash(club.ann, "move", path="16475600")
    await club.slash(club.bob, "move", path="16475617")
    await club.wait()
    assert proposals(board) == [f"A …{UP}{UP} · 1", f"B …{UP_RIGHT}{UP_LEFT} · 1"]


async def test_the_last_of_a_team_resigns_by_being_forgotten(club):
    board = await club.teams([club.ann], [club.dan])
    await club.play(board, "0 0", club.ann, club.dan)
    await club.press(club.dan, (await club.slash(club.dan, "forget-me")).response, "Forget me")
    await club.wait()
    assert "Team Orange resigned" in text(board)
