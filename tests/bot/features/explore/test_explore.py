"""Explore in the chat, on a bot whose computer is switched off."""

import pytest

from bot.chat.ids import pack_steps
from bot.core import limits
from rules import Game, Match, Pitch, Series, Side, parse_path
from rules.records import write_match
from tests.support import query_plans, simulated
from tests.support.club import buttons, legal, options, private_text, text
from tests.support.exploring import empty_pitch, explore, type_path
from tests.support.managing import about_player, confirm

pytestmark = pytest.mark.usefixtures("valid_requests")


async def test_an_onlooker_leaves_a_finished_game_and_comes_back_to_it(club):
    final = await club.win()
    board = await explore(club, club.cat, final)
    assert board.ephemeral
    assert "After turn 5 of 5" in text(board)
    assert not legal(board)
    assert "Best turns" not in buttons(board)
    for label in ("◀️", "◀️", "➡️", "⬇️"):
        await club.press(club.cat, board, label)
    assert "Side line from turn 4 · 🟠➡️ 🔵⬇️" in text(board)
    await club.pick(club.cat, board, "6")
    assert "Orange: bounce, go again" in text(board)
    assert buttons(board)["Share"]["disabled"]

    await club.restart()
    for label in ("↩️", "↩️", "⏮️"):
        await club.press(club.cat, board, label)
    assert "Kick-off" in text(board)
    await club.press(club.cat, board, "⏭️")
    assert "Side line from turn 4 · 🟠➡️ 🔵⬇️" in text(board)
    await club.press(club.cat, board, "Back to the game")
    assert "After turn 3 of 5" in text(board)
    await club.press(club.cat, board, "⬆️")
    assert "After turn 4 of 5" in text(board)
    assert club.moves() == "000017"

    again = await explore(club, club.cat, final)
    for label in ("◀️", "◀️", "➡️", "▶️"):
        await club.press(club.cat, again, label)
    assert "🟠➡️ 🔵⬇️" in text(again)


async def test_it_opens_after_a_puzzle_and_not_before(club):
    puzzle = (await club.slash(club.ann, "puzzle")).response
    assert "Explore" not in buttons(puzzle)
    assert "out of date" in private_text(await club.forge(club.ann, puzzle, "explore:puzzle:1:1:0"))
    paths = options(puzzle)
    await club.press(club.ann, puzzle, "Give up")
    await club.press(club.ann, puzzle, "Give up")
    board = await explore(club, club.ann, puzzle)
    assert options(board) == paths
    assert not buttons(board)["▶️"]["disabled"]


async def test_a_shared_question_stays_text_and_goes_with_its_sharer(club):
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, "2 0 53")
    box = await club.press(club.ann, board, "Share")
    since = len(club.env.http_requests)
    question = f"`@everyone {club.bob.mention}\n# [win](https://example.com)?"
    post = (await club.ann.submit_modal(box, {"question": question})).response
    assert not post.ephemeral
    assert f"`'@everyone {club.bob.mention} # [win](https://example.com)?`" in text(post)
    assert club.pinged(since) == []
    assert options(await explore(club, club.bob, post)) == options(board)

    elsewhere = club.guild.create_text_channel("other")
    other = (await club.slash(club.bob, "leaderboard", elsewhere)).response
    forged = buttons(post)["Explore"]["custom_id"]
    assert "no longer kept" in private_text(await club.forge(club.bob, other, forged))
    await club.forget(club.ann)
    assert club.sql("SELECT user_id FROM explorations") == [(club.bob.id,)]
    assert "no longer kept" in private_text(await club.press(club.bob, post, "Explore"))
    assert "no longer kept" in private_text(await club.press(club.ann, board, "⬇️"))


async def test_a_friend_plays_on_from_a_position_and_again_with_the_sides_swapped(club):
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, "0 0 0")
    await club.press(club.ann, board, "Play from here")
    assert "You play 🟠 Orange" in text(board)
    assert "Computer" not in buttons(board)
    await club.block(club.cat, club.ann)
    assert (await club.ann.select(board, [club.cat])).response.ephemeral
    match = (await club.ann.select(board, [club.bob])).response
    assert f"{club.ann.mention} plays Orange, and Orange is to move" in text(match)
    assert "After turn 3 of 3" in text(await explore(club, club.bob, match))

    await club.restart()
    await club.press(club.bob, match, "Accept")
    assert f"🟠 {club.ann.mention} to move" in text(match)
    assert "unrated · played on from a position" in text(match)
    await club.play(match, "0")
    takeback = buttons(match)["Takeback"]["custom_id"]
    assert "no turn to take back" in private_text(await club.forge(club.bob, match, takeback))
    await club.play(match, "17", club.bob)
    assert f"{club.bob.mention} wins" in text(match)
    assert club.sql("SELECT * FROM standings") == []

    again = (await club.press(club.ann, match, "Rematch")).response
    await club.press(club.bob, again, "Accept")
    assert f"🟠 {club.bob.mention} to move" in text(again)
    assert club.moves() == "000"


async def test_a_game_among_kept_lines_on_the_text_board_in_a_group_dm(club):
    pitch, kept = Pitch(6, 8, 4, False), Series.BEST_OF_3_KEEP_LINES
    series = Match.from_notation("00000/44422", pitch, kept).resign(Side.FIRST)
    with simulated.group_dm(club.ann):
        panel = (await club.slash(club.ann, "preferences")).response
        await club.forge(club.ann, panel, "prefer:text_board:1")
        viewer = (await club.slash(club.ann, "import", text=write_match(series), game=2)).response
        board = await explore(club, club.ann, viewer)
        assert not board.attachments
        assert "Lines from earlier games: D10–D9" in text(board)
        assert legal(board) == "".join(str(int(n)) for n in series.game.position.legal_steps)
        box = await club.press(club.ann, board, "Share")
        post = (await club.ann.submit_modal(box, {"question": ""})).response
    assert "The ball is on F2" in text(post)
    assert "6x8 pitch · wide goal · no crossing" in text(post)


async def test_bad_paths_forged_ids_and_the_limits_get_a_private_reason(club):
    running = await club.start()
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, "0 0")
    shown, none = text(board), pack_steps(())
    for path, cause in (("4", "already drawn"), ("x", "not a direction")):
        assert cause in private_text(await type_path(club, club.ann, board, path))
    for forged, cause in {
        "explore:match:1:1:0": "still being played",
        "explore:import:1:1:0": "out of date",
        "explore-at:1:1:3:0": "out of date",
        "explore-at:1:2:0:0": "side line is no longer kept",
        f"explore-undo:1:1:2:{pack_steps(parse_path('4'))}": "out of date",
        f"explore-undo:1:1:2:{pack_steps(parse_path('2'))}": "out of date",
        f"explore-best:1:1:2:{none}": "switched off",
        "explore-computer:1:1:2:first": "switched off",
    }.items():
        assert cause in private_text(await club.forge(club.ann, board, forged))
    theirs = await empty_pitch(club, club.bob)
    assert "no longer kept" in private_text(
        await club.forge(club.bob, theirs, "explore-at:1:1:2:0")
    )
    assert "out of date" in private_text(await club.forge(club.ann, running, "explore-at:1:1:2:0"))
    assert text(board) == shown

    oldest = club.snapshot(board)
    pairs = [(a, b) for a, after in Game.new().position.turns() for b, _ in after.turns()]
    for first, second in [pair for pair in pairs if pair[0] != (0,)][: limits.SIDE_LINES]:
        assert "oldest has gone" not in text(board)
        await club.forge(club.ann, board, f"explore-turn:1:0:0:{pack_steps(first + second)}:0")
    assert f"I keep {limits.SIDE_LINES} side lines, so the oldest has gone" in text(board)
    stale = await club.forge(club.ann, oldest, f"explore-go:1:1:2:{none}:2")
    assert "side line is no longer kept" in private_text(stale)


async def test_a_servers_denials_and_bars_hold_and_only_so_much_is_kept(club, monkeypatch):
    statements = await query_plans.trace(club.env.bot.app.db)
    monkeypatch.setattr(limits, "EXPLORATIONS_KEPT", 1)
    monkeypatch.setattr(limits, "SHARED_POSITIONS_KEPT", 1)
    board, posts = await empty_pitch(club, club.ann), []
    for _ in range(2):
        box = await club.press(club.ann, board, "Share")
        posts.append((await club.ann.submit_modal(box, {"question": ""})).response)
    assert "no longer kept" in private_text(await club.press(club.bob, posts[0], "Explore"))
    newer = await explore(club, club.ann, await club.win())
    assert "no longer kept" in private_text(await club.press(club.ann, board, "⬆️"))
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}

    for label in ("◀️", "Play from here"):
        await club.press(club.ann, newer, label)
    simulated.set_in_integrations(club.env, club.guild, "challenge", users={club.ann.id: False})
    assert "does not let you" in private_text(await club.press(club.ann, newer, "Anyone here"))
    await club.press(club.ann, newer, "Back")
    box = await club.press(club.ann, newer, "Share")
    await confirm(club, await about_player(club, club.ann, "Bar from play"))
    assert "barred you" in private_text(await club.ann.submit_modal(box, {"question": "?"}))
