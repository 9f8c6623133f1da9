"""Nobody gets in where they do not belong."""

import json
import logging
import shutil

from bot.cli import main
from tests.support import managing, query_plans, simulated
from tests.support.club import FIRST_SCORES, Club, private_text
from tests.support.touch import link_in

DAY = 86_400


async def is_shut_out(page):
    await page.read_until(lambda _: False)
    return "For a new one, press Touch board" in page.closed["reason"] and not page.closed["retry"]


async def test_a_link_is_a_secret_that_ends(touch, club, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    statements = await query_plans.trace(club.env.bot.app.db)
    board = await club.start(pace="slow")
    answer = await club.press(club.ann, board, "Touch board")
    link, secret = link_in(answer), link_in(answer).partition("#")[2]
    ann = await touch.open(link)
    assert link == f"{touch.address}/#{secret}" and len(secret) >= 32
    assert not any(secret.encode() in file.read_bytes() for file in club.database.parent.iterdir())
    for wrong in ("", link[:-1], link + "x", "#\0"):
        assert await is_shut_out(await touch.open(wrong))
    polish = await touch.open("#", language="pl-PL")
    assert "Plansza dotykowa" in polish.closed["reason"] and polish.closed["texts"]

    await club.press(club.ann, answer.response, "Revoke my links")
    assert await is_shut_out(ann) and await is_shut_out(await touch.open(link))
    ann, second = [await touch.sit(club.ann, board) for _ in range(2)]
    await ann.send("revoke")
    assert await is_shut_out(ann) and await is_shut_out(second)

    watching, playing = [await touch.link(user, board) for user in (club.cat, club.bob)]
    cat = await touch.open(watching)
    await club.env.advance_time(DAY)
    await club.play(board, "0")
    assert await is_shut_out(cat) and cat.state["game"]["turns"] == []
    assert await is_shut_out(await touch.open(watching))
    assert club.sql("SELECT user_id FROM links") == [(club.bob.id,)]

    bob, ann = await touch.open(playing), await touch.sit(club.ann, board)
    await club.forget(club.bob)
    assert await is_shut_out(bob) and await is_shut_out(await touch.open(playing))
    assert (await ann.look())["players"]["second"]["name"] == "A former player"
    assert ann.state["me"]["may"] == []
    assert secret not in caplog.text
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_a_restored_backup_does_not_bring_a_revoked_link_back(touch, club, tmp_path_factory):
    answer = await club.press(club.ann, await club.start(pace="daily"), "Touch board")
    copy = tmp_path_factory.mktemp("elsewhere") / "copy.db"
    assert main(["backup", str(copy)]) == 0
    link = link_in(answer)
    await club.press(club.ann, answer.response, "Revoke my links")
    await club.env.bot.close()
    shutil.copy(copy, club.database)
    await club.restart()
    assert await is_shut_out(await touch.open(link))


async def test_a_link_does_no_more_than_its_owners_buttons(touch, club):
    den = simulated.private_thread(club.env, club.channel, club.boss, club.ann, club.bob)
    await club.start(channel=den)
    board = await club.start()
    assert "belongs elsewhere" in private_text(await club.forge(club.cat, board, "touch:1"))
    simulated.set_in_integrations(club.env, club.guild, "challenge", users={club.bob.id: False})
    await club.env.settle()
    ann, bob, cat = [await touch.sit(user, board) for user in (club.ann, club.bob, club.cat)]
    assert (await ann.act("turn", match=1, steps="0"))["stale"]
    for kind, fields in (("resign", {"cost": "void"}), ("undo", {}), ("rematch", {})):
        assert "cannot move" in (await cat.act(kind, **fields))["text"]
    await ann.act("resign", cost="void")
    assert (await bob.look())["me"]["may"] == [] and not (await bob.act("rematch"))["ok"]
    await club.block(club.bob, club.ann)
    assert (await ann.act("rematch"))["text"] == "Bob is not taking this challenge just now."
    assert club.sql("SELECT moves FROM matches") == [("",), ("",)]

    await managing.confirm(club, await managing.about_player(club, club.cat, "Bar from play"))
    assert await is_shut_out(cat)
    assert "barred" in private_text(await club.forge(club.cat, board, "touch:2"))


async def test_a_stranger_stays_a_nickname(touch, club):
    away = Club(club.env, club.database)
    ends = [(club, club.join("home-player")), (away, away.join("far-player"))]
    boards = [(await c.slash(user, "find", scope="anywhere")).response for c, user in ends]
    await club.env.advance_time(2)
    pages = [await touch.sit(user, board) for (_, user), board in zip(ends, boards, strict=True)]
    watcher = await touch.sit(club.cat, boards[0])
    movers = sorted(pages, key=lambda page: page.state["me"]["side"])
    for number, turn in enumerate(FIRST_SCORES.split()):
        await movers[number % 2].play(turn)
    await club.env.advance_time(2)
    for page in pages:
        assert (await page.act("rematch"))["ok"]
    await movers[1].play("0")
    await club.env.advance_time(2)

    for page, own in ((pages[0], 0), (watcher, 0), (pages[1], 1)):
        (here, player), (there, stranger) = ends[own], ends[1 - own]
        ((nickname,),) = club.sql("SELECT nickname FROM users WHERE id = ?", stranger.id)
        state = await page.look()
        assert {each["name"] for each in state["players"].values()} == {player.name, nickname}
        assert state["match"] == 2 and state["chat"].endswith(str(here.public()[-1].id))
        secrets = stranger.name, stranger.id, there.guild.id, there.channel.id, boards[1 - own].id
        assert not [each for each in secrets if str(each) in json.dumps(page.heard)]
    assert club.pinged() in ([], [ends[0][1].id]), "only when the first match was found"
