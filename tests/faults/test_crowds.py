"""Teams, votes and seeks are stored before they are shown, so a kill loses none of them."""

import asyncio
from collections import Counter

from rules import Game
from tests.support.standin import buttons, control, text, until
from tests.support.standin.players import Strangers, version_shown, votes_shown

BLUE, ORANGE = range(101, 106), 201
GAME = Game.from_notation("2 2 0 6 6 6 0 0 0 2 07")


async def told(sending):
    sent = await sending
    return await until(lambda: "".join(map(text, sent.said)))


async def kill_and_start(discord):
    await discord.kill()
    await discord.start()


async def test_teams_votes_and_seeks_survive_kills(discord):
    await discord.start()
    strangers = Strangers(discord, (discord.channels[1], discord.channels[-1]), GAME)
    early, late = strangers.channels
    waiting = await strangers.seek(early)
    assert "looking for a match" in await until(lambda: "".join(map(text, waiting.said)))
    await until(lambda: discord.sql("SELECT 1 FROM challenges WHERE message_id"))
    asked = await discord.slash(discord.channels[0], BLUE[0], "team")
    (board,) = await until(lambda: asked.said)
    for user in (*BLUE, ORANGE):
        await discord.click(
            board, user, buttons(board)["Join Blue" if user in BLUE else "Join Orange"]
        )
    await until(
        lambda: all(f"user{user}`" in text(board).split("-#")[0] for user in (*BLUE, ORANGE))
    )

    await kill_and_start(discord)
    await strangers.sit_down([waiting, await strangers.seek(late)])
    await discord.click(board, BLUE[0], buttons(board)["Start"])
    await until(lambda: version_shown(board) == 0)
    assert "👥 5" in text(board) and "👥 1" in text(board)
    north, east = (control(board, "undo").replace("undo", "step") + f":{n}" for n in (0, 2))
    for user, arrow in zip(BLUE, (east, north, north), strict=False):
        assert "You back" in await told(discord.click(board, user, arrow))

    await kill_and_start(discord)
    await until(lambda: list(votes_shown(board).values()) == [1, 2])
    _, leader = votes_shown(board)
    assert "You back" in await told(discord.click(board, BLUE[1], leader))  # Not a second vote.
    await discord.click(board, BLUE[3], leader)
    await until(lambda: "Team Orange: propose" in text(board))
    await strangers.step(2)
    assert discord.sql("SELECT moves FROM matches ORDER BY id") == [("22",), ("0",)]


async def test_seekers_who_arrive_together_make_one_match_for_each_two(discord):
    await discord.start()
    here, there = discord.channels[0], discord.channels[-1]
    arrivals = [
        [(here, "here"), (here, "here")],
        [(here, "anywhere"), (there, "anywhere")],
        [(here, "anywhere"), (there, "anywhere")] * 4,
    ]
    people = []
    for number, together in enumerate(arrivals, 1):
        seekers = dict(enumerate(together, 100 * number))
        people += seekers
        seeks = await asyncio.gather(
            *(discord.slash(at, user, "find", scope=scope) for user, (at, scope) in seekers.items())
        )
        await until(lambda seeks=seeks: all(any(map(text, seek.said)) for seek in seeks))
        assert discord.sql("SELECT count(*) FROM matches") == [(len(people) // 2,)]
        assert Counter(user for (user,) in discord.sql("SELECT user_id FROM seats")) == Counter(
            people
        )
        assert discord.sql("SELECT * FROM challenges") == []
