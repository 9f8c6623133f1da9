import itertools
import random

import discord
import pytest

from bot.chat.visibility import Readers
from bot.features.lobby.handlers import keeping as handler
from storage.values import Place
from tests.support import query_plans, simulated
from tests.support.club import FIRST_SCORES, buttons, listed, private_text, text

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SHOWN = discord.PermissionOverwrite(view_channel=True)


@pytest.fixture
def prompt(monkeypatch):
    """The simulator really waits for a near timer."""
    monkeypatch.setattr(handler, "MERGE_SECONDS", 0.05)


async def open_lobby(club, channel=None, user=None):
    return (await club.slash(user or club.boss, "lobby", channel)).response


async def kept_lobby(club, channel=None):
    lobby = await open_lobby(club, channel)
    await club.press(club.boss, lobby, "Keep up to date")
    return lobby


async def team_match(club, channel=None):
    board = (await club.slash(club.ann, "team", channel)).response
    await club.press(club.ann, board, "Join Blue")
    await club.press(club.bob, board, "Join Orange")
    await club.press(club.ann, board, "Start")
    return board


def links_to(lobby, message):
    return f"/{message.channel_id}/{message.id}" in text(lobby)


def edits(club, message):
    names = f"/{message.id}", "/@original"
    return sum(r.method == "PATCH" and r.path.endswith(names) for r in club.env.http_requests)


async def test_everything_listed_can_be_joined_from_an_older_lobby(club, valid_requests):
    statements = await query_plans.trace(club.env.bot.app.db)
    hall = club.guild.create_text_channel("hall")
    lobby = await open_lobby(club, hall)
    assert "Nobody is waiting" in text(lobby)
    assert list(buttons(lobby)) == ["Solve it", "Look for a match", "Refresh", "Keep up to date"]
    with simulated.nicknamed(club.ann, "@everyone `[x](y)"):
        teams = await team_match(club)
        invitation = (await club.slash(club.ann, "find")).response
    await club.slash(club.bob, "challenge", opponent=club.boss)
    overview = (await club.slash(club.bob, "tournament", name="Cup")).response
    await club.press(club.cat, lobby, "Refresh")
    assert "`@everyone '[x](y)`" in text(lobby)
    assert listed(club.bob) not in text(lobby)
    assert links_to(lobby, teams)

    assert "You are in" in private_text(await club.press(club.cat, lobby, "Join"))
    assert listed(club.cat) in text(overview)
    assert "Players: 1 of" in text(lobby)
    sides = (await club.press(club.cat, lobby, "Join in")).response
    await club.press(club.cat, sides, "Join Orange")
    assert club.sql("SELECT side FROM members WHERE user_id = ?", club.cat.id) == [("second",)]
    assert "Puzzle of the day" in private_text(await club.press(club.cat, lobby, "Solve it"))

    assert "your own" in private_text(await club.press(club.ann, lobby, "Accept"))
    stale = await open_lobby(club, hall)
    accept = buttons(lobby)["Accept"]["custom_id"]
    for forged in (accept, "lobby-keep", "lobby-stop", "lobby-refresh"):
        assert private_text(await club.forge(club.boss, overview, forged))
    assert "Lobby" not in text(overview)
    assert "The match is on" in private_text(await club.press(club.cat, lobby, "Accept"))
    assert "Resign" in buttons(invitation)
    assert links_to(lobby, invitation)
    assert "no longer open" in private_text(await club.press(club.bob, stale, "Accept"))
    assert "Accept" not in buttons(stale)

    await club.press(club.boss, lobby, "Look for a match")
    assert club.sql("SELECT scope FROM challenges WHERE opponent_id IS NULL") == [("here",)]
    plans = query_plans.plans(club.database, statements)
    assert any("lobbies" in sql for sql in plans)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


@pytest.mark.parametrize("lineups", [1, 4])
async def test_a_crowded_lobby_fits_and_says_how_many_more_there_are(club, lineups):
    longest = {"goal": "4", "crossing": False, "series": "best-of-3-keep-lines", "pace": "15+10"}
    people = [club.join(f"{number}".ljust(32, "w")) for number in range(6)]
    for first, second in itertools.pairwise(people):
        await club.start(first, second)
    for person in people:
        await club.slash(person, "challenge", rated=False, **longest)
    for _ in range(3):
        await team_match(club)
    for person in people[:lineups]:
        await club.slash(person, "team", mode="relay", **longest)
    for _ in range(5):
        await club.slash(club.cat, "tournament", name="w" * 60)
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["pl"], custom_id="setting:language")
    shown = text(await open_lobby(club))
    more = [line for line in shown.splitlines() if "i jeszcze" in line]
    assert more == ["-# i jeszcze 2"] * (3 if lineups > 2 else 2) + ["-# i jeszcze 3"]
    assert shown.count("[Oglądaj]") == 6


async def test_a_kept_lobby_follows_everything_across_a_restart(club, prompt):
    hall = club.guild.create_text_channel("hall")
    lobby = await open_lobby(club, hall)
    assert "Manage Server" in private_text(await club.press(club.ann, lobby, "Keep up to date"))
    await club.press(club.boss, lobby, "Keep up to date")
    board = await club.start()
    assert f"{listed(club.ann)} vs {listed(club.bob)}" in text(lobby)
    assert links_to(lobby, board)

    before = edits(club, lobby)
    await club.restart()
    await club.slash(club.cat, "challenge", opponent=club.boss)
    await club.play(board, FIRST_SCORES[:7])
    assert edits(club, lobby) == before
    await club.play(board, "17")
    assert "Playing now" not in text(lobby)

    await club.slash(club.cat, "find")
    assert listed(club.cat) in text(lobby)
    question = (await club.slash(club.cat, "forget-me")).response
    await club.forge(club.cat, question, f"forget:{club.cat.id}")
    assert "Nobody is waiting" in text(lobby)

    await club.slash(club.ann, "tournament")
    await club.press(club.bob, lobby, "Join")
    assert "Players: 1 of" in text(lobby)
    today = int(buttons(lobby)["Solve it"]["custom_id"].split(":")[1])
    await club.env.advance_time(86_400)
    assert buttons(lobby)["Solve it"]["custom_id"] == f"puzzle-day:{today + 1}"
    await club.env.advance_time(13 * 86_400 + 5)
    assert "Open tournaments" not in text(lobby)


async def test_a_kept_lobby_is_replaced_stopped_or_deleted(club, prompt):
    statements = await query_plans.trace(club.env.bot.app.db)
    first, second = await kept_lobby(club), await kept_lobby(club)
    assert "has moved" in text(first)
    assert links_to(first, second)
    assert "Manage Server" in private_text(await club.press(club.ann, second, "Stop updating"))
    await club.press(club.boss, second, "Stop updating")
    await club.slash(club.ann, "find")
    assert "Nobody is waiting" in text(second)

    await club.press(club.boss, second, "Keep up to date")
    await club.env.advance_time(1000)
    club.env.inject_error("PATCH", f"/channels/*/messages/{second.id}", status=500)
    await club.slash(club.bob, "find", pace="daily")
    simulated.clear_faults(club.env)
    await club.env.advance_time(31)
    assert listed(club.bob) in text(second)

    simulated.delete_message(club.env, second)
    before = edits(club, second)
    await club.start()
    await club.start()
    await club.env.advance_time(60)
    assert edits(club, second) == before + 1
    assert club.sql("SELECT * FROM lobbies") == []
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_a_kept_lobby_follows_a_board_that_moves_and_a_new_language(club, prompt):
    await club.start()
    lobby = await kept_lobby(club)
    board = (await club.slash(club.ann, "board")).response
    assert links_to(lobby, board)
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["pl"], custom_id="setting:language")
    assert "Poczekalnia" in text(lobby)


async def test_changes_that_come_together_make_one_edit(club):
    options = {"rated": False, "pace": "daily"}
    invitations = [(await club.slash(club.ann, "challenge", **options)).response for _ in "123"]
    lobby = await kept_lobby(club)
    for invitation in invitations:
        accept = buttons(invitation)["Accept"]["custom_id"]
        simulated.emit_click(club.env, club.bob, club.snapshot(invitation), accept)
    await club.env.settle()
    assert all(links_to(lobby, board) for board in invitations)
    assert edits(club, lobby) == 1


async def test_it_lists_only_what_all_its_readers_can_see(club, prompt):
    staff = club.guild.create_role("staff")
    overwrites = {club.guild.default_role: HIDDEN, staff: SHOWN, club.env.bot.user: SHOWN}
    office = club.guild.create_text_channel("office", overwrites=overwrites)
    hall = club.guild.create_text_channel("hall")
    den = simulated.private_thread(club.env, hall, club.ann, club.ann, club.bob)
    dan, eve = (club.guild.add_member(club.env.create_user(n), roles=[staff]) for n in "de")
    secret = await club.start(dan, eve, office)
    await club.slash(dan, "find", office)
    await club.slash(dan, "tournament", office)
    private, public = await club.start(channel=den), await club.start()
    await club.slash(club.bob, "challenge", rated=False)

    lobby, snapshot = await kept_lobby(club, hall), await open_lobby(club, hall)
    boards = (public, secret, private)
    assert [links_to(lobby, board) for board in boards] == [True, False, False]
    assert not any(word in text(lobby) for word in (listed(dan), "tournament", " more"))
    in_office = await open_lobby(club, office, dan)
    assert [links_to(in_office, board) for board in boards] == [True, True, False]
    in_den = await open_lobby(club, den, club.ann)
    assert links_to(in_den, private)
    assert "Keep up to date" not in buttons(in_den)

    channel = club.env.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.default_role, overwrite=HIDDEN)
    await club.env.settle()
    assert not links_to(lobby, public)
    assert "cannot see" in private_text(await club.press(club.cat, snapshot, "Accept"))


async def test_what_readers_can_see_agrees_with_discord_for_every_set_of_roles(club):
    rng = random.Random(1)
    viewing = discord.Permissions(view_channel=True)
    roles = [
        club.guild.create_role(name, permissions=rights)
        for name, rights in (("a", viewing), ("b", None), ("c", None))
    ]
    role_sets = [held for size in range(4) for held in itertools.combinations(roles, size)]
    # Those who are named in an overwrite are named together, as one person with any roles.
    unnamed, named = (
        [club.guild.add_member(club.env.create_user(name), roles=held) for held in role_sets]
        for name in ("unnamed", "named")
    )
    groups = [[club.guild.default_role], *([role] for role in roles), named]
    channels = []
    for number in range(24):
        overwrites = {} if number % 3 == 0 else {club.env.bot.user: SHOWN}
        for group in rng.sample(groups, number % 4):
            overwrites |= dict.fromkeys(group, rng.choice([HIDDEN, SHOWN]))
        channels.append(club.guild.create_text_channel("room", overwrites=overwrites))
    await club.env.settle()
    bot = club.env.bot
    server = bot.get_guild(club.guild.id)
    members = [*unnamed, *named]

    def views(person, channel):
        rights = club.env.backend.compute_permissions(server.id, person.id, channel.id)
        return discord.Permissions(rights).view_channel

    for everyone in (viewing, discord.Permissions.none()):
        await server.default_role.edit(permissions=everyone)
        await club.env.settle()
        viewers = {
            Place(server.id, each.id, True): {m.id for m in members if views(m, each)}
            for each in channels
        }
        shown = {each.id for each in channels if views(bot.user, each)}
        assert len(shown) < len(channels)
        for here, there in itertools.permutations(viewers, 2):
            said, true = Readers(bot, here).can_see(there), viewers[here] <= viewers[there]
            assert said == true if {here.channel_id, there.channel_id} <= shown else said <= true


async def test_a_stranger_appears_only_by_nickname(club):
    away = club.env.create_guild("Away")
    far, zed = away.create_text_channel("far"), away.add_member(club.env.create_user("zed"))
    await club.slash(zed, "find", far, scope="anywhere")
    assert "Nobody is waiting" in text(await open_lobby(club))
    board = (await club.slash(club.ann, "find", scope="anywhere")).response
    lobby = await open_lobby(club)
    ((nickname,),) = club.sql("SELECT nickname FROM users WHERE id = ?", zed.id)
    assert f"`{nickname}`" in text(lobby)
    assert listed(club.ann) in text(lobby)
    assert links_to(lobby, board)
    assert not any(str(each) in text(lobby) for each in ("zed", zed.id, away.id, far.id))


async def test_without_the_bot_it_lists_this_channel_and_cannot_be_kept(club):
    with simulated.group_dm(club.ann):
        await club.slash(club.ann, "find")
        lobby = await open_lobby(club, user=club.bob)
        assert "Keep up to date" not in buttons(lobby)
        board = (await club.press(club.bob, lobby, "Accept")).response
        assert "Resign" in buttons(board)
        await club.press(club.bob, lobby, "Refresh")
        assert f"/@me/{club.channel.id}/{board.id}" in text(lobby)
    hall = club.guild.create_text_channel("hall")
    with simulated.server_without_the_bot(77):
        here, there = await club.start(), await club.start(channel=hall)
        lobby = await open_lobby(club)
    assert [links_to(lobby, here), links_to(lobby, there)] == [True, False]
    assert "Keep up to date" not in buttons(lobby)
