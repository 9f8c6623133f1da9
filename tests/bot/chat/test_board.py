import pytest

from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import ARROWS, buttons, legal, private_text, text

GREY, BLUE, GREEN, RED = 2, 1, 3, 4


def moves(club):
    return [row[0] for row in club.sql("SELECT moves FROM matches ORDER BY id")]


async def test_the_board_says_who_is_who(club):
    board = await club.start()
    assert board.flags.components_v2
    assert f"🔵 {club.ann.mention} attacks ▲ up\n🟠 {club.bob.mention} attacks ▼ down" in text(
        board
    )
    ((started_at,),) = club.sql("SELECT started_at FROM matches")
    assert f"<t:{int(started_at + 300)}:R>" in text(board)


async def test_the_pad_shows_what_each_step_does(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 1")
    assert f"{club.ann.mention}: bounce, go again" in text(board)
    assert legal(board) == "3467"
    assert [buttons(board)[ARROWS[step]]["style"] for step in (3, 7)] == [GREY, GREEN]
    assert "Goal (green): ↖️" in text(board)
    await club.press(club.ann, board, "↩️")
    await club.play(board, "0")
    assert [buttons(board)[ARROWS[step]]["style"] for step in (0, 2)] == [RED, BLUE]
    assert buttons(board)["↩️"]["disabled"]


async def test_the_alt_text_describes_the_position(club):
    board = await club.start()
    await club.play(board, "2 0")
    (alt,) = [part["description"] for part in walk(board.components) if "media" in part]
    assert "on F7: 1 square right of centre, 4 from the top goal line" in alt
    assert "Last turn, by Orange from F6: up." in alt
    assert "down-left (bounces)" in alt


async def test_a_click_costs_one_request(club):
    board = await club.start()
    before = len(club.env.http_requests)
    await club.play(board, "2 0 53")
    assert len(club.env.http_requests) == before + 4


async def test_onlookers_and_players_out_of_turn_change_nothing(club):
    board = await club.start()
    for name in ("⬆️", "Type a path", "Resign"):
        assert "not playing" in private_text(await club.press(club.cat, board, name))
    for name in ("⬆️", "Type a path"):
        assert "not your turn" in private_text(await club.press(club.bob, board, name))
    assert "not your turn" in private_text(await club.slash(club.bob, "move", path="n"))
    assert "no running match" in private_text(await club.slash(club.cat, "move", path="n"))
    assert moves(club) == [""]


async def test_fifty_simultaneous_clicks_make_one_step(club):
    board = await club.start()
    await club.play(board, "2 0")
    seen, bounce = club.snapshot(board), buttons(board)["↙️"]["custom_id"]
    clicks = [simulated.emit_click(club.env, club.ann, seen, bounce) for _ in range(50)]
    await club.env.settle()
    assert moves(club) == ["205"]
    assert all("already changed" in private_text(click) for click in clicks[1:])
    assert "bounce, go again" in text(board)


async def test_a_click_from_before_an_undo_is_stale(club):
    board = await club.start()
    await club.play(board, "2 0")
    seen, step = club.snapshot(board), buttons(board)["⬆️"]["custom_id"]
    await club.play(board, "5")
    await club.press(club.ann, board, "↩️")
    assert "already changed" in private_text(await club.forge(club.ann, seen, step))
    assert moves(club) == ["20"]


async def test_a_stale_board_repairs_itself(club):
    board = await club.start()
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, "*", status=503, times=None)
    await club.ann.click(board, custom_id=buttons(board)["⬆️"]["custom_id"])
    simulated.clear_faults(club.env)
    assert (moves(club), legal(board)) == (["0"], "01234567")
    assert "already changed" in private_text(await club.press(club.bob, board, "➡️"))
    assert (moves(club), legal(board)) == (["0"], "0123567")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("sw e", "Step 2 (right) cannot be played: that line is already drawn"),
        ("sw se s", "Step 3 (down) cannot be played: the turn has already ended"),
        ("nne", "`nne` could mean two things"),
        ("8", "number pad"),
        ("@everyone **x**", "`@` is not a direction"),
    ],
)
async def test_a_bad_path_names_its_cause_and_plays_nothing(club, path, cause):
    board = await club.start()
    await club.play(board, "2 0")
    assert cause in private_text(await club.slash(club.ann, "move", path=path))
    box = await club.press(club.ann, board, "Type a path")
    assert cause in private_text(await club.ann.submit_modal(box, {"path": path}))
    assert moves(club) == ["20"]


async def test_autocomplete_explains_a_bad_path_and_is_empty_out_of_turn(club):
    await club.play(await club.start(), "0")
    assert await club.ann.autocomplete(club.channel, "move", "path", "") == []
    offered = await club.bob.autocomplete(club.channel, "move", "path", "")
    assert [choice["value"] for choice in offered] == list("0123567")
    (warning,) = await club.bob.autocomplete(club.channel, "move", "path", "s")
    assert "already drawn" in warning["name"]


async def test_board_reposts_and_retires_the_old_one(club):
    old = await club.start()
    seen, step = club.snapshot(old), buttons(old)["⬆️"]["custom_id"]
    new = (await club.slash(club.bob, "board")).response
    assert not buttons(old)
    assert str(new.id) in text(old)
    assert "already changed" in private_text(await club.forge(club.ann, seen, step))
    assert not buttons(old)
    await club.play(new, "0 0")
    await club.env.advance_time(301)
    assert "ran out of time" in text(new)


@pytest.mark.parametrize(("command", "options"), [("board", {}), ("move", {"path": "n"})])
async def test_a_deleted_board_comes_back(club, command, options):
    simulated.delete_message(club.env, await club.start())
    await club.slash(club.ann, command, **options)
    (board,) = club.public()
    assert legal(board).startswith("0123")


async def test_an_onlooker_gets_a_private_look(club):
    board = await club.start()
    glance = (await club.slash(club.cat, "board")).response
    assert glance.ephemeral
    assert glance.attachments
    assert legal(board)


async def test_a_command_that_could_mean_two_matches_asks_which(club):
    await club.start()
    second = await club.start(second=club.cat)
    question = (await club.slash(club.ann, "move", path="e")).response
    assert "Which match?" in text(question)
    assert moves(club) == ["", ""]
    await club.press(club.ann, question, "2")
    assert moves(club) == ["", "2"]
    assert f"{club.cat.mention} to move" in text(second)
    await club.slash(club.ann, "move", path="w")
    assert moves(club) == ["6", "2"]
    question = (await club.slash(club.ann, "resign")).response
    await club.press(club.ann, question, "1")
    assert club.sql("SELECT status FROM matches") == [("void",), ("playing",)]


async def test_rules_teach_with_pictures(club, valid_requests):
    lesson = (await club.slash(club.cat, "rules")).response
    assert all(word in text(lesson) for word in ("Bounce", "Goal", "Trap"))
    assert [each.filename for each in lesson.attachments] == ["bounce.png", "goal.png", "trap.png"]
    assert len({await each.read() for each in lesson.attachments}) == 3


async def test_a_takeback_is_the_opponents_to_decide(club, valid_requests):
    board = await club.start(rated=False)
    await club.play(board, "2 0 53")
    request = (await club.press(club.ann, board, "Takeback")).response
    assert club.pinged()[-1] == club.bob.id
    assert "opponent decides" in private_text(await club.press(club.ann, request, "Accept"))
    await club.press(club.bob, request, "Accept")
    assert moves(club) == ["20"]
    assert f"{club.ann.mention} to move" in text(board)

    request = (await club.press(club.bob, board, "Takeback")).response
    await club.press(club.ann, request, "Decline")
    assert "already been asked" in private_text(await club.press(club.bob, board, "Takeback"))
    assert moves(club) == ["20"]


async def test_a_takeback_lapses_with_the_next_step(club):
    board = await club.start(rated=False)
    await club.play(board, "2")
    request = (await club.press(club.ann, board, "Takeback")).response
    seen, accept = club.snapshot(request), buttons(request)["Accept"]["custom_id"]
    await club.press(club.bob, board, "⬆️")
    assert "moved on" in private_text(await club.forge(club.bob, seen, accept))


async def test_a_rated_match_has_no_takebacks(club):
    board = await club.start()
    await club.play(board, "2")
    assert "Takeback" not in buttons(board)
    assert "unrated" in private_text(await club.forge(club.ann, board, "takeback:1:1"))


async def test_reposting_a_board_leaves_a_takeback_request_open(club):
    board = await club.start(rated=False)
    await club.play(board, "2")
    request = (await club.press(club.ann, board, "Takeback")).response
    await club.slash(club.bob, "board")
    await club.press(club.bob, request, "Accept")
    assert moves(club) == [""]


async def test_a_text_box_outlasts_a_repost_but_not_a_step(club):
    board = await club.start()
    boxes = [await club.press(club.ann, board, "Type a path") for _ in range(2)]
    reposted = (await club.slash(club.bob, "board")).response
    await club.ann.submit_modal(boxes[0], {"path": "n"})
    await club.press(club.bob, reposted, "➡️")
    assert "already changed" in private_text(await club.ann.submit_modal(boxes[1], {"path": "n"}))
    assert moves(club) == ["02"]


async def test_a_resigned_match_describes_no_legal_steps(club):
    board = await club.start()
    assert "can step" in board.attachments[0].description
    await club.slash(club.ann, "resign")
    assert "can step" not in board.attachments[0].description
