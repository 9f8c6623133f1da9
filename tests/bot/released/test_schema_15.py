"""Play goes on from the database and the messages in `schema-15/`.

`record_schema_15.py` says where each scene stands. These tests look at outcomes, not at wording.
"""

import pytest

from tests.bot.released.checks import (
    READY,
    assert_nothing_is_lost_or_posted_again,
    players,
    standing,
    unknown_actions,
)
from tests.support.api_limits import walk
from tests.support.club import ARROWS, FIRST_SCORES, buttons, text
from tests.support.tournaments import pass_the_timers

UP, DAY = ARROWS[0], 86_400


@pytest.fixture
def schema():
    return 15


@pytest.fixture
async def quiet(club):
    """After every change, simcord would really wait for the kept lobby's edit."""
    club.go_to("kept lobby")
    await club.press_old(club.boss, "kept lobby", "Stop updating")


def ids(message, action):
    """The arguments of each of the message's controls for that action."""
    found = [part.get("custom_id", "").split(":") for part in walk(message.components)]
    return [arguments for name, *arguments in found if name == action]


def match(club, board):
    """The moves and the winner of the match that this board showed while it was running."""
    ((number,),) = ids(board, "resign")
    return club.sql("SELECT moves, winner FROM matches WHERE id = ?", number)[0]


async def press(club, user, name, label):
    await pass_the_timers(club)
    return await club.press_old(user, name, label)


async def press_new(club, user, message, action):
    await pass_the_timers(club)
    return await club.forge(user, message, ":".join([action, *ids(message, action)[0]]))


async def move(club, user, path):
    await pass_the_timers(club)
    await club.slash(user, "move", path=path)


async def test_a_vote_a_relay_and_a_lineup_go_on(club, quiet):
    assert_nothing_is_lost_or_posted_again(club)
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    board = club.go_to("vote")
    (leading,) = [label for label in buttons(club.then["vote"]) if label.endswith(f"{UP} · 2")]
    await press(club, bob, "vote", leading)
    assert match(club, club.then["vote"]) == ("00", None)
    await press(club, dan, "vote", leading)
    assert match(club, board) == ("000", None)
    for member, path in ((club.eve, "0"), (ann, "17"), (bob, "17"), (cat, "17")):
        await move(club, member, path)
    assert match(club, club.then["vote"]) == ("000017", "first")

    board = club.go_to("relay")
    await press(club, ann, "relay", UP)
    assert match(club, board) == ("00", None)
    await press(club, bob, "relay", UP)
    assert match(club, board) == ("000", None)

    board = club.go_to("lineup")
    await press(club, dan, "lineup", "Join Orange")
    await press(club, ann, "lineup", "Start")
    ((number,),) = ids(board, "resign")
    sides = dict(club.sql("SELECT user_id, side FROM members WHERE match_id = ?", number))
    assert sides == {ann.id: "first", bob.id: "first", cat.id: "second", dan.id: "second"}


async def test_the_timers_close_a_vote_start_the_weekly_and_crown_the_season(club, quiet):
    crowd = club.go_to("crowd")
    await club.forge(club.cat, crowd, f"cup-cancel-yes:{ids(crowd, 'cup-manage')[0][0]}")
    await club.env.advance_time(4 * 3600)
    assert match(club, club.then["vote"]) == ("000", None)

    club.go_to("weekly")
    query = "SELECT starts_at FROM tournaments WHERE name = 'Weekly' ORDER BY id"
    ((starts_at,),) = club.sql(query)
    await club.env.advance_time(starts_at - club.env.now().timestamp() + 1)
    entrants = [club.ann, club.bob, club.dan]
    for _ in range(2):
        await play_round(club, entrants)
    assert champion(club, "Weekly") == club.ann.id
    assert club.sql(query) == [(starts_at,), (starts_at + 7 * DAY,)]

    club.go_to("podium")
    members = club.env.backend.get_guild(club.guild.id).members
    role = club.roles["champion"].id
    assert [each for each in members if role in members[each].role_ids] == [club.ann.id]
    for loser in (club.ann, club.dan, club.eve):
        await club.play(await club.start(club.cat, loser), FIRST_SCORES, club.cat, loser)
    await club.env.advance_time(28 * DAY)
    assert [each for each in members if role in members[each].role_ids] == [club.cat.id]
    podiums = [each for each in club.public() if ids(each, "season")]
    assert [ids(each, "season")[0][1] for each in podiums] == ["1", "2"]
    assert club.cat.mention in text(podiums[1])


async def resign(club, player, board):
    question = (await press_new(club, player, board, "resign")).response
    await press_new(club, player, question, "resign-at")


async def play_round(club, entrants):
    """The earlier in `entrants` wins, as the other gives up."""
    for check in [each for each in club.public() if {READY, "Tournament"} <= set(buttons(each))]:
        for player in (pair := players(club, check)):
            await club.press(player, check, READY)
        await resign(club, max(pair, key=entrants.index), check)


def champion(club, name):
    query = "SELECT user_id FROM entrants JOIN tournaments t ON t.id = tournament_id"
    ((user_id,),) = club.sql(f"{query} WHERE champion AND name IS ?", name)
    return user_id


async def test_a_swiss_is_played_to_its_title(club, quiet):
    overview = club.go_to("swiss")
    ((number,),) = ids(overview, "cup-manage")
    entrants = [club.ann, club.bob, club.dan, club.eve]
    first, second = players(club, club.then["swiss match"])
    assert second == club.ann
    await press(club, first, "swiss match", UP)
    assert match(club, club.then["swiss match"]) == ("000", None)
    await resign(club, first, club.now["swiss match"])
    ready, awaited = players(club, club.then["ready check"])
    await press(club, awaited, "ready check", READY)
    await club.play(club.now["ready check"], FIRST_SCORES, ready, awaited)
    await play_round(club, entrants)
    assert champion(club, "") == club.ann.id
    met = club.sql(
        "SELECT min(first, second), max(first, second) FROM fixtures WHERE tournament_id = ?",
        number,
    )
    assert len(met) == len(set(met)) == 6


async def test_a_match_across_servers_ends_on_both_boards_and_keeps_its_secrets(club, quiet):
    def rated():
        return [standing(club, each, chat=0)[2:] for each in (club.cat, club.fay)]

    assert rated() == [(1, 0), (0, 1)]
    ends = [("home board", "cat"), ("away board", "fay")]
    if cat_is_second := f"🔵 {club.cat.mention}" not in text(club.then["home board"]):
        ends.reverse()
    club.go_to(ends[0][0])
    await press(club, getattr(club, ends[0][1]), ends[0][0], UP)
    for (name, player), path in zip(reversed(ends), ("0", "17"), strict=True):
        club.go_to(name)
        await move(club, getattr(club, player), path)
    assert match(club, club.then["away board"]) == ("000017", "first")
    assert rated() == ([(1, 1), (1, 1)] if cat_is_second else [(2, 0), (0, 2)])
    for name, stranger in (("home board", club.fay), ("away board", club.cat)):
        assert ids(club.now[name], "rematch")
        assert str(stranger.id) not in text(club.now[name])
    assert "Rewanż" in buttons(club.now["away board"])


async def test_challenges_a_block_and_the_kept_lobby_hold(club):
    board, lobby = club.go_to("open challenge"), club.now["kept lobby"]
    assert (await club.slash(club.fay, "challenge", opponent=club.bob)).response.ephemeral
    await press(club, club.bob, "preferences", "Unblock everyone")
    assert not (await club.slash(club.fay, "challenge", opponent=club.bob)).response.ephemeral

    waiting = ids(lobby, "lobby-accept")
    await press(club, club.eve, "open challenge", "Accept")
    assert players(club, board) == [club.ann, club.eve]
    await pass_the_timers(club)
    assert len(ids(lobby, "lobby-accept")) == len(waiting) - 1 == 1
    await club.slash(club.cat, "find", pace="slow")
    assert set(players(club, club.now["waiting"])) == {club.cat, club.dan}
    await pass_the_timers(club)
    assert ids(lobby, "lobby-accept") == []


async def test_private_pads_and_questions_carry_on_where_they_were(club, quiet):
    board = club.go_to("planned")
    await press(club, club.ann, "plan", "Submit")
    assert match(club, board) == ("20534", None)  # Bob's saved reply follows hers.

    board = club.go_to("asked first")
    await press(club, club.boss, "confirming", "Play it")
    assert match(club, board) == ("000", None)
    await press(club, club.eve, "resigning", "Resign")
    assert match(club, club.then["asked first"]) == ("000", "first")

    pad, solution = club.go_to("half solved"), club.world["solution"]
    await press(club, club.ann, "half solved", ARROWS[int(solution[1])])
    await club.play(pad, solution[2:])
    assert club.sql("SELECT dailies FROM solvers WHERE user_id = ?", club.ann.id) == [(1,)]

    club.go_to("lesson")
    query = "SELECT count(*) FROM lessons_passed WHERE user_id = ?"
    assert club.sql(query, club.ann.id) == [(2,)]
    await press(club, club.ann, "lesson", ARROWS[7])
    assert club.sql(query, club.ann.id) == [(3,)]


async def test_every_released_action_is_still_answered(club, quiet):
    boxes = {
        "admin-typed": ("which result", {"number": "1"}),
        "cup-typed": ("manage", {"when": "Friday 20:00", "zone": "UTC"}),
        "daily-typed": ("daily post", {"time": "20:00", "zone": "UTC"}),
        "help-moved": ("My match", {"path": "0"}),
        "try-path": ("try again", {"path": "7"}),
    }
    assert await unknown_actions(club, boxes) == []
