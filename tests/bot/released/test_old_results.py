"""Results that a release stored in its own way mean the same as today's."""

import sqlite3
from contextlib import closing

import pytest

from tests.support import released
from tests.support.club import text
from tests.support.managing import about_match, beat, confirm

# The match of the first fixture was given up at once. Schema 4 kept no rows of such a result.
FORFEIT = """
UPDATE matches SET status = 'void', winner = 'first', termination = 'resignation', moves = '',
    deadline = NULL, alarm = NULL, alarm_at = NULL, ended_at = 1767571220 WHERE id = 19;
UPDATE fixtures SET decision = 'played', winner = 4 WHERE id = 1;
"""
# The Swiss as a knockout whose final was match 8, which its loser ended by pressing Leave.
LEFT_THE_FINAL = """
DELETE FROM fixtures WHERE tournament_id = 2 AND id != 1;
UPDATE fixtures SET round = 2, decision = 'withdrawal' WHERE id = 1;
UPDATE entrants SET out = 1 WHERE tournament_id = 2 AND seed = 3;
UPDATE tournaments SET format = 'knockout', stage = 'finished', announced = 1 WHERE id = 2;
"""
# What voiding match 1 did.
VOIDED = """
DELETE FROM results WHERE match_id = 1;
UPDATE matches SET status = 'void', annulled = 1 WHERE id = 1;
"""


@pytest.fixture
def database(database, monkeypatch, changes):
    write = released.write_database

    def write_changed(path, schema):
        write(path, schema)
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(changes)

    monkeypatch.setattr(released, "write_database", write_changed)
    return database


async def said(club, user, command):
    return text((await club.slash(user, command)).response)


@pytest.mark.parametrize(("schema", "changes"), [(4, FORFEIT)], ids=["4"])
async def test_an_old_forfeit_is_a_result(club):
    winner = club.member(club.sql("SELECT user_id FROM entrants WHERE seed = 4")[0][0])
    assert "resignation · by forfeit" in await said(club, winner, "history")
    assert "Record: **1 win, 1 loss**\nStreak: 1 win" in await said(club, winner, "stats")
    await confirm(club, await about_match(club, "Void a result", 19))
    assert "Record: **0 wins, 1 loss**" in await said(club, winner, "stats")


@pytest.mark.parametrize(("schema", "changes"), [(15, LEFT_THE_FINAL + VOIDED)], ids=["15"])
async def test_an_old_void_is_listed_and_a_final_that_was_left_has_its_winner(club):
    assert "wins the tournament" in text(club.go_to("swiss"))
    assert "1 tournament title" in await said(club, club.ann, "stats")
    history = await said(club, club.bob, "history")
    assert "a manager's decision" in history
    assert history.count("by forfeit") == 1


@pytest.mark.parametrize(("schema", "changes"), [(15, "")], ids=["15"])
async def test_a_recount_of_old_and_new_matches_changes_no_number_and_no_title(club):
    club.go_to("kept lobby")
    await club.press_old(club.boss, "kept lobby", "Stop updating")
    for _ in range(2):
        await beat(club, club.fay, club.eve)
    queries = [
        "SELECT chat_id, month, user_id, round(points, 6), wins, losses FROM standings",
        "SELECT rating, rating_change, limited FROM seats",
        "SELECT * FROM season_champions",
    ]
    live = [club.sql(query) for query in queries]
    assert any(limited for *_, limited in live[1])
    assert live[2] == [(club.guild.id, 1, club.ann.id)]
    club.sql("UPDATE standings SET points = 0 WHERE chat_id = ?", club.guild.id)
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    await club.restart()
    assert [sorted(club.sql(query), key=repr) for query in queries] == [
        sorted(rows, key=repr) for rows in live
    ]
