import pytest

from bot.chat.ids import pack_steps
from bot.core import limits
from rendering import pitch_png
from rules import Game, parse_path
from tests.support import simulated
from tests.support.club import ARROWS, buttons, legal, options, private_text, text


async def plan(club, user, board, steps=""):
    opened = (await club.press(user, board, "Plan")).response
    assert opened.ephemeral
    for step in steps.replace(" ", ""):
        await club.press(user, opened, ARROWS[int(step)])
    return opened


async def test_a_plan_moves_both_sides_and_leaves_the_match_alone(club, valid_requests):
    board = await club.start()
    await club.play(board, "2")
    shown = text(board)
    trial = await plan(club, club.cat, board, "0")
    await club.pick(club.cat, trial, "53")
    drawn = pitch_png(Game.from_notation("2"), trial=parse_path("053"), planning=True)
    assert await trial.attachments[0].read() == drawn
    assert "Submit" not in buttons(trial)
    await club.press(club.cat, trial, "↩️")
    assert "Blue: bounce, go again" in text(trial)
    await club.press(club.cat, trial, "Reset")
    assert legal(trial) == legal(board)
    assert (club.moves(), text(board)) == ("2", shown)


async def test_submit_plays_the_first_whole_turn_even_after_a_restart(club, valid_requests):
    board = await club.start()
    await club.play(board, "2 0")
    trial = await plan(club, club.ann, board, "5")
    await club.press(club.ann, trial, "Submit")
    assert ("whole turn first" in text(trial), club.moves()) == (True, "20")
    await club.play(trial, "344", club.ann)
    await club.restart()
    await club.press(club.ann, trial, "Submit")
    assert club.moves() == "2053"
    assert f"{club.bob.mention} to move" in text(board)
    assert "🟠⬇️ 🔵⬇️" in text(trial)
    await club.press(club.ann, trial, "Submit")
    assert ("not your turn" in text(trial), club.moves()) == (True, "2053")


async def test_a_whole_game_by_plan(club):
    board = await club.start()
    for number, turn in enumerate(["0", "0", "0", "0", "17"]):
        player = (club.ann, club.bob)[number % 2]
        await club.press(player, await plan(club, player, board, turn), "Submit")
    assert "Goal!" in text(board)


@pytest.mark.parametrize(("played", "kept"), [("0", True), ("1", False)])
async def test_submit_after_the_match_moved_on_only_moves_the_plan(club, played, kept):
    board = await club.start()
    trial = await plan(club, club.bob, board, "0 2")
    await club.play(board, played)
    await club.press(club.bob, trial, "Submit")
    assert ("moved on, so nothing was played" in text(trial), club.moves()) == (True, played)
    await club.press(club.bob, trial, "Submit")
    assert club.moves() == ("02" if kept else "1")


async def test_a_plan_notices_an_undo_but_outlasts_a_repost(club):
    board = await club.start()
    await club.play(board, "2 0 5")
    undone = await plan(club, club.ann, board, "3")
    await club.press(club.ann, board, "↩️")
    await club.press(club.ann, undone, "Submit")
    assert ("moved on" in text(undone), club.moves()) == (True, "20")
    trial = await plan(club, club.ann, board, "0")
    await club.slash(club.bob, "board")
    await club.press(club.ann, trial, "Submit")
    assert club.moves() == "200"


async def test_a_plan_for_a_match_that_has_ended_does_nothing(club):
    trial = await plan(club, club.ann, await club.start(), "0")
    await club.slash(club.bob, "resign")
    for name in ("⬆️", "Submit", "Reset"):
        assert "is over" in private_text(await club.press(club.ann, trial, name))
    assert club.moves() == ""


async def test_a_plan_on_the_text_board_in_polish_in_a_group_dm(club):
    await club.forge(
        club.ann, (await club.slash(club.ann, "preferences")).response, "prefer:text_board:1"
    )
    with simulated.group_dm(club.ann):
        board = await club.start()
        with simulated.speaking("pl"):
            trial = await plan(club, club.ann, board, "1")
            assert ("Piłka jest na F7" in text(trial), trial.attachments) == (True, [])
            await club.press(club.ann, trial, "Zagraj ruch")
    assert club.moves() == "1"


async def test_a_plan_holds_its_limit_and_no_more(club):
    trial = await plan(club, club.ann, await club.start(pitch="12x16"))
    game = Game.new(Game.new().pitch.parse("12x16"))
    while len(game.steps) < limits.PLAN_STEPS:  # Always to the point with the most ways out.
        ways = [game.play([step]) for step in game.position.legal_steps]
        game = max(ways, key=lambda after: len(after.position.legal_steps))
    start = buttons(trial)["↩️"]["custom_id"].split(":")[1:4]
    line = ":".join(["plan-go", *start, pack_steps(game.steps[:-1]), str(game.steps[-1].value)])
    await club.forge(club.ann, trial, line)
    assert legal(trial) == "".join(str(step.value) for step in game.position.legal_steps)
    assert "120 steps" in private_text(
        await club.press(club.ann, trial, ARROWS[int(legal(trial)[0])])
    )


async def prepare(club, user, board, steps):
    trial = await plan(club, user, board, steps)
    await club.press(user, trial, "Save as replies")
    return trial


async def test_prepared_replies_are_played_at_once_after_a_restart(club, valid_requests):
    board = await club.start(pace="daily")
    before = text(board)
    assert "Saved 2 replies" in text(await prepare(club, club.bob, board, "2 0 53 4"))
    assert text(board) == before
    assert "None yet" in text((await club.forge(club.ann, board, "replies:1")).response)
    assert "not playing" in private_text(await club.forge(club.cat, board, "replies:1"))
    await club.restart()
    since = len(club.env.http_requests)
    await club.play(board, "2")
    assert club.moves() == "20"
    await club.pick(club.ann, board, "53")
    assert club.moves() == "20534"
    assert club.bob.id not in club.pinged(since)
    assert club.sql("SELECT * FROM prepared_replies") == []


async def test_both_sides_replies_follow_one_another(club):
    board = await club.start(pace="slow")
    await prepare(club, club.bob, board, "0 0 0 0")
    await prepare(club, club.ann, board, "0 0 0 0 17")
    await club.play(board, "0")
    assert "Goal!" in text(board)


async def test_replies_can_be_seen_and_deleted_and_say_when_they_lapse(club, valid_requests):
    board = await club.start(pace="daily")
    for line in ("0 1", "1 2", "2 3"):
        panel = await prepare(club, club.bob, board, line)
    trial, planned = panel, text(panel)
    panel = (await club.press(club.bob, trial, "My replies")).response
    assert text(trial) == planned
    assert "If 🔵⬆️ then 🟠↗️" in text(panel)
    await club.pick(club.bob, panel, next(iter(options(panel))))
    assert len(options(panel)) == 2
    await club.play(board, "0")
    assert club.moves() == "0"
    panel = (await club.press(club.bob, trial, "My replies")).response
    assert "2 replies were dropped" in text(panel)


async def test_a_reply_that_cannot_be_played_is_dropped_and_the_turn_stands(club):
    board = await club.start(pace="daily")
    await prepare(club, club.bob, board, "0 1")
    club.sql("UPDATE prepared_replies SET turn = '4'")
    await club.play(board, "0")
    assert (club.moves(), club.sql("SELECT * FROM prepared_replies")) == ("0", [])


async def test_saving_says_why_it_saves_nothing(club, monkeypatch):
    board = await club.start(pace="daily")
    assert "your whole answer" in text(await prepare(club, club.bob, board, "0"))
    monkeypatch.setattr(limits, "PREPARED_REPLIES", 1)
    trial = await plan(club, club.bob, board, "0 0 0 0")
    assert "holds 1 prepared" in private_text(await club.press(club.bob, trial, "Save as replies"))
    await club.play(board, "1")
    await club.press(club.bob, trial, "Save as replies")
    assert "nothing was saved" in text(trial)
    assert club.sql("SELECT * FROM prepared_replies") == []
    assert "Save as replies" not in buttons(await plan(club, club.bob, await club.start()))


async def test_replies_go_with_their_match(club):
    await prepare(club, club.bob, await club.start(pace="daily"), "0 1")
    await club.slash(club.ann, "resign")
    assert club.sql("SELECT * FROM prepared_replies") == []


async def test_a_reply_that_loses_at_once_is_neither_saved_nor_played(club):
    board = await club.start(pace="daily")
    await club.play(board, "0 0 0 0")
    assert "loses at once, so nothing" in text(await prepare(club, club.bob, board, "0 0"))
    assert club.sql("SELECT * FROM prepared_replies") == []

    await prepare(club, club.bob, board, "0 3")
    club.sql("UPDATE prepared_replies SET turn = '0'")  # As schema 15 could store it.
    await club.play(board, "0")
    assert f"{club.bob.mention} to move" in text(board)


async def test_a_plan_takes_a_typed_path_whole_or_not_at_all(club, valid_requests):
    trial = await plan(club, club.cat, await club.start(), "2 0")
    for typed in ("sw se n", "sw se"):
        result = await club.cat.submit_modal(
            await club.press(club.cat, trial, "Type a path"), {"path": typed}
        )
        if typed == "sw se n":
            assert "turn has already ended" in private_text(result)
    assert "🔵➡️ 🟠⬆️ 🔵↙️↘️" in text(trial)
