"""Who opens the owner's panel, and what it shows."""

import re

from bot.chat import ids
from bot.chat.feature import features_in
from bot.features import owner as owner_feature
from tests.support import query_plans, simulated
from tests.support.club import Club, buttons, private_text, text

DAY = 86_400
OWNERS_IDS = [
    ids.custom_id(action.name, *(0 for _ in action.kinds))
    for feature in features_in(owner_feature)
    for action in feature.actions
]


async def is_let_in(club, user):
    hub = (await club.slash(user, "help")).response
    result = await club.forge(user, hub, "owner")
    assert "Recent errors" in text(hub) or "this bot's owner" in private_text(result)
    return "Recent errors" in text(hub)


async def test_a_manager_who_is_not_the_owner_gets_in_by_no_id(club):
    with simulated.application(owner=simulated.user_payload(club.env, club.ann)):
        admin = (await club.slash(club.boss, "admin")).response
        assert "Owner's panel" not in buttons(admin)
        assert len(OWNERS_IDS) == 8
        for custom_id in OWNERS_IDS:
            assert "this bot's owner" in private_text(await club.forge(club.boss, admin, custom_id))
    assert club.public() == []
    assert not list(club.database.parent.glob("*.quiet"))


async def test_an_owner_who_is_no_manager_gets_only_the_panel(club):
    (command,) = [each for each in await club.env.bot.tree.fetch_commands() if each.name == "admin"]
    club.guild.set_command_permissions(command, {club.ann: True, club.bob: True})
    with simulated.application(owner=simulated.user_payload(club.env, club.ann)):
        admin = (await club.slash(club.ann, "admin")).response
        assert list(buttons(admin)) == ["Owner's panel"]
        assert "Manage Server" in private_text(await club.forge(club.ann, admin, "admin-home"))
        assert "Manage Server" in private_text(await club.slash(club.bob, "admin"))
        await club.press(club.ann, admin, "Owner's panel")
    assert "All is well" in text(admin)


async def test_of_a_team_only_those_who_have_joined_and_could_reset_the_token(club):
    invited, accepted = 1, 2
    roles = {
        club.boss: ("read_only", accepted),  # A team's owner has no role of their own.
        club.ann: ("admin", accepted),
        club.bob: ("developer", accepted),
        club.cat: ("read_only", accepted),
        club.join("dan"): ("admin", invited),
        club.join("eve"): ("a role of the future", accepted),
    }
    members = [
        {"user": simulated.user_payload(club.env, user), "role": role, "membership_state": state}
        for user, (role, state) in roles.items()
    ]
    team = {"id": "7", "name": "Us", "icon": None, "owner_user_id": str(club.boss.id)}
    with simulated.application(team=team | {"members": members}, owner=members[3]["user"]):
        assert [await is_let_in(club, user) for user in roles] == [True] * 3 + [False] * 3
        del members[1]
        await club.env.advance_time(61)
        assert not await is_let_in(club, club.ann)
        await club.env.advance_time(61)
        club.env.inject_error("GET", "/oauth2/applications/@me", status=503)
        assert [await is_let_in(club, club.bob) for _ in range(2)] == [False, True]


async def test_each_day_counts_its_servers_players_and_matches(club, open_panel, valid_requests):
    away = Club(club.env, club.database)
    await club.start(pace="daily")
    await club.start(club.ann, club.cat, pace="daily")
    await away.start(pace="daily")
    club.sql("UPDATE matches SET started_at = started_at - ?", 2 * DAY)
    club.sql("UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'matches'")  # As after a restore.
    with simulated.group_dm(club.boss):
        await club.start(club.boss, club.cat)
    statements = await query_plans.trace(club.env.bot.app.db)
    panel = await open_panel()
    days = re.findall(r"^\w{3} \d\d +(\d+) +(\d+) +(\d+)$", text(panel), re.MULTILINE)
    assert ["".join(day) for day in days] == ["021", "000", "253", "000", "000", "000", "000"]
    assert "Servers: 2" in text(panel)
    plans = query_plans.plans(club.database, statements).values()
    assert [step for plan in plans for step in query_plans.scans(plan)] == []


async def test_it_shows_the_last_backup(club, open_panel):
    panel = await open_panel()
    assert "Last backup: none yet" in text(panel)
    await club.env.advance_time(301)
    await club.press(club.boss, panel, "Refresh")
    assert "Last backup: <t:" in text(panel)


async def test_an_error_is_listed_by_its_reference_and_names_nobody(club, open_panel, caplog):
    await club.start()
    club.sql("CREATE TRIGGER odd BEFORE DELETE ON users BEGIN SELECT RAISE(ABORT, 'inner'); END")
    question = (await club.slash(club.ann, "forget-me")).response
    said = private_text(await club.press(club.ann, question, "Forget me"))
    caplog.clear()
    shown = text(await open_panel())
    assert re.search(r"reference `(\w+)`", said)[1] in shown
    assert "'forget:…' failed: IntegrityError at " in shown
    assert str(club.ann.id) not in shown


async def test_it_opens_while_the_database_cannot_be_read(club, open_panel, caplog):
    assert club.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    club.sql("PRAGMA user_version = 0")  # Any change makes the bot drop the pages that it holds.
    with club.database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xa5" * (club.database.stat().st_size - 4096))
    shown = text(await open_panel())
    assert "The database is damaged" in shown
    assert "The database cannot be read" in shown
    caplog.clear()
