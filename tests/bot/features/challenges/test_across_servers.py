"""Matches between two servers. Every test also proves that neither learns anything of the other."""

from dataclasses import dataclass
from typing import Any

import pytest

from bot.features.privacy.erasing import GRACE_DAYS
from rendering import Look, pitch_png
from rules import Game
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import ARROWS, FIRST_SCORES, buttons, private_text, text

# Buttons that would change the match, or how it is played.
NOT_TRIED = {"step", "undo", "plan-play", "resign-at", "rematch", "prefer", "confirm-when"}


@dataclass
class End:
    """One server's end of a match."""

    club: Any
    name: str
    board: Any = None

    def __post_init__(self):
        env = self.club.env
        self.user = env.create_user(f"{self.name}-user", global_name=f"{self.name}-display")
        self.guild = env.create_guild(f"{self.name}-server", owner=self.user)
        self.channel = self.guild.create_text_channel(f"{self.name}-channel")
        self.player = self.guild.add_member(self.user, nick=f"{self.name}-nick")
        self.onlooker = self.guild.add_member(env.create_user(f"{self.name}-onlooker"))

    async def slash(self, name, **options):
        await self.club.env.advance_time(1)  # A board's edits are a second apart.
        return await self.club.slash(self.player, name, self.channel, **options)

    async def press(self, action, message=None):
        """The button whose id starts with that action, whatever its language."""
        await self.club.env.advance_time(1)
        message = message or self.board
        (label,) = [k for k, v in buttons(message).items() if action in (k, action_of(v))]
        return await self.club.press(self.player, message, label)

    async def set(self, **settings):
        panel = (await self.slash("settings")).response
        for name, value in settings.items():
            await self.player.select(panel, [value], custom_id=f"setting:{name}")

    def public(self):
        return self.club.public(self.channel)

    def nickname(self):
        return self.club.sql("SELECT nickname FROM users WHERE id = ?", self.user.id)[0][0]

    def secrets(self):
        messages = simulated.messages(self.club.env, self.channel.id)
        owners = (self.user, self.onlooker, self.guild, self.channel, self.board, *messages)
        return [self.name, *(str(each.id) for each in owners if each)]


def action_of(control):
    return control.get("custom_id", "").partition(":")[0]


def leaks(sent, source, to):
    return [s for s in source.secrets() if any(s.encode() in data for data in sent[to.guild.id])]


@pytest.fixture
async def ends(club):
    home, away = End(club, "homely"), End(club, "faraway")
    await club.env.settle()
    with simulated.recording_by_server(club.env) as sent:
        yield home, away
    assert leaks(sent, home, away) == leaks(sent, away, home) == []
    # The scan can see: a server is told of its own player.
    assert str(home.user.id) in leaks(sent, home, home)


async def start(home, away, **options):
    """Gives the end that kicks off, and then the other."""
    for end in (home, away):
        end.board = (await end.slash("find", scope="anywhere", **options)).response
    (first,) = home.club.sql("SELECT user_id FROM seats WHERE side = 'first' AND playing")[0]
    return (home, away) if first == home.user.id else (away, home)


async def play(first, second, moves):
    for number, turn in enumerate(moves.split()):
        await (first, second)[number % 2].slash("move", path=turn)


async def try_everything(end):
    """Run the commands that show something, and press each kind of button that turns up."""
    club, channel = end.club, end.channel
    for person in (end.onlooker, end.player):
        pressed = {""}  # A link has no action.
        for name in ("history", "stats", "leaderboard", "preferences", "replay", "board"):
            options = {"match": "1"} if name == "replay" else {}
            await club.slash(person, name, channel, **options)
        await person.autocomplete(channel, "replay", "match", "")
        while found := [
            (message, control["custom_id"])
            for message in reversed(simulated.messages(club.env, channel.id))
            if not message.ephemeral or simulated.is_for(club.env, message, person)
            for control in walk(message.components)
            if control.get("type") == 2 and action_of(control) not in pressed | NOT_TRIED
        ]:
            message, custom_id = found[0]
            pressed.add(custom_id.partition(":")[0])
            await club.forge(person, message, custom_id)
    end.board = [each for each in end.public() if "🌍" in text(each)][-1]
    return pressed


async def assert_both_show(home, away, moves):
    for end, look in ((home, "green"), (away, "paper")):
        drawn = pitch_png(Game.from_notation(moves), Look(look))
        assert await end.board.attachments[0].read() == drawn


async def test_a_whole_match_in_two_languages_and_looks(club, ends):
    home, away = ends
    await home.set(pitch="6x8")
    await away.set(language="pl", look="paper")
    first, second = await start(home, away, pace="daily")
    await club.env.advance_time(120)
    assert home.user.id in club.pinged()
    for end, other in (ends, ends[::-1]):
        assert f"`{other.nickname()}`" in text(end.board)
        assert end.player.mention in text(end.board)
    assert ("Resign" in buttons(home.board), "Resign" in buttons(away.board)) == (True, False)
    await assert_both_show(home, away, "")

    assert private_text(await second.press("⬆️"))
    await first.press("⬆️")
    await assert_both_show(home, away, "0")
    plan = (await first.press("plan")).response
    for name in ("⬆️", "⬆️", "plan-save"):
        await first.press(name, plan)
    await club.restart()
    plan = (await second.press("plan")).response
    for name in ("⬆️", "plan-play"):
        await second.press(name, plan)
    await assert_both_show(home, away, "0 0 0")

    await club.env.advance_time(23 * 3600)
    reminder = text(second.public()[-1])
    assert second.player.mention in reminder
    assert first.nickname() in reminder
    for end in ends:
        assert {"plan-go", "replies", "resign", "standings-all"} <= await try_everything(end)
    await play(second, first, "0 17")
    for end in ends:
        assert "🏆" in text(end.board)
        assert {"replay", "viewer", "turn"} <= await try_everything(end)
        record = await (await end.slash("replay")).response.attachments[1].read()
        assert f'[White "{first.nickname()}"]' in record.decode()

    assert "No rated matches" in text((await home.slash("leaderboard")).response)
    ladder = await home.slash("leaderboard", scope="anywhere")
    assert f"🥇 `{first.nickname()}`" in private_text(ladder)
    assert f"You are `{home.nickname()}`" in private_text(ladder)
    assert not any("You are" in text(each) for each in home.public())
    assert {pool for (pool,) in club.sql("SELECT chat_id FROM standings")} == {0}


async def test_a_turn_that_stops_on_a_bounce_and_an_undo_reach_the_far_board(club, ends):
    await ends[1].set(look="paper")
    first, second = await start(*ends)
    await play(first, second, "2 0")
    await first.press(ARROWS[5])
    await club.env.advance_time(11)
    await assert_both_show(*ends, "2 0 5")
    await first.press("undo")
    await assert_both_show(*ends, "2 0")
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await first.press("⬆️")
    simulated.clear_faults(club.env)
    await club.restart()
    await assert_both_show(*ends, "2 0 0")


@pytest.mark.parametrize("order", [1, -1], ids=["loser asks", "winner asks"])
async def test_resigning_and_a_rematch(club, ends, order):
    first, second = await start(*ends)
    await play(first, second, "0 0")
    await second.press("resign-at", (await second.press("resign")).response)
    assert f"`{second.nickname()}` resigned" in text(first.board)
    asker, other = (second, first)[::order]
    await asker.press("rematch")
    assert "already asked" in private_text(await asker.press("rematch"))
    assert f"`{asker.nickname()}` has asked" in text(other.board)
    assert other.player.mention in text(other.public()[-1])
    await club.restart()
    await other.press("rematch")
    assert asker.player.mention in text(asker.public()[-1])
    assert "already started" in private_text(await asker.press("rematch"))
    await play(second, first, FIRST_SCORES)
    for end in ends:
        assert "Goal!" in text([each for each in end.public() if "Replay" in buttons(each)][-1])


async def test_a_player_in_both_servers_is_not_given_away_in_the_other(club):
    home, away = End(club, "homely"), End(club, "faraway")
    visitor = away.guild.add_member(home.user)
    await play(*await start(home, away), "0 0")
    for name, options in (("board", {}), ("resign", {}), ("move", {"path": "n"})):
        assert private_text(await club.slash(visitor, name, away.channel, **options))
    assert "your own board" in private_text(await club.press(visitor, away.board, "Resign"))
    assert club.moves() == "00"
    await home.slash("resign")
    table = (await club.slash(visitor, "leaderboard", away.channel)).response
    assert "You are" in private_text(await club.press(visitor, table, "All servers"))
    await club.slash(visitor, "replay", away.channel)
    shown = "".join(map(text, away.public()))
    assert [secret for secret in (*home.secrets(), "You are") if secret in shown] == []


async def test_a_text_board_is_one_sides_own_and_a_block_silences_a_rematch(club, ends):
    home, away = ends
    panel = (await home.slash("preferences")).response
    await club.forge(home.player, panel, "prefer:text_board:1")
    await start(home, away)
    assert (len(home.board.attachments), len(away.board.attachments)) == (0, 1)
    await home.slash("resign")
    club.sql("INSERT INTO blocks VALUES (?, ?)", home.user.id, away.user.id)
    since = len(club.env.http_requests)
    assert "has been asked" in private_text(await away.press("rematch"))
    assert club.pinged(since) == []


async def test_from_a_dm_with_the_bot(club):
    loner = club.env.create_user("loner")
    board = (await loner.slash("find", scope="anywhere")).response
    await club.slash(club.ann, "find", scope="anywhere")
    assert "Resign" in buttons(board)
    assert club.ann.mention not in text(board)


async def test_a_deleted_board_stops_neither_side(club, ends):
    first, second = await start(*ends)
    simulated.delete_message(club.env, second.board)
    await first.press("⬆️")
    second.board = (await second.slash("board")).response
    await second.press("⬆️")
    await play(first, second, "0 0 17")
    assert all("Goal!" in text(end.board) for end in ends)


async def test_the_match_outlives_a_server_that_removes_the_bot(club, ends):
    stays, leaves = await start(*ends, pace="slow")
    await play(stays, leaves, "0 0")
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(leaves.guild.id)})
    await club.env.settle()
    # Its grace ran out long ago, so that the purge comes while the match is running.
    club.sql("UPDATE chats SET removed_at = removed_at - ?", GRACE_DAYS * 86_400)
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(club.guild.id)})
    await stays.press("⬆️")
    assert club.sql("SELECT chat_id FROM boards") == [(stays.guild.id,)]
    await club.env.advance_time(3 * 86_400 + 60)
    assert f"`{leaves.nickname()}` ran out of time" in text(stays.board)
    assert "no longer plays" in private_text(await stays.press("rematch"))
    assert leaves.nickname() in private_text(await stays.slash("history"))
    await try_everything(stays)


async def test_nobody_is_paired_or_asked_in_a_server_that_has_removed_the_bot(club, ends):
    home, away = ends
    await start(home, away)
    await home.slash("resign")
    await away.slash("find", scope="anywhere")
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(away.guild.id)})
    assert "no longer plays" in private_text(await home.press("rematch"))
    assert "Cancel" in buttons((await home.slash("find", scope="anywhere")).response)


async def test_both_have_to_look_anywhere_and_a_manager_can_switch_it_off(club, ends):
    home, away = ends
    await away.slash("find")
    await home.slash("find", scope="anywhere")
    await home.set(anywhere="0")
    await away.slash("find", scope="anywhere")
    assert "switched off" in private_text(await home.slash("find", scope="anywhere"))
    assert club.sql("SELECT * FROM matches") == []
    await home.set(anywhere="1")
    await home.slash("find", scope="anywhere")
    assert club.sql("SELECT * FROM challenges") == []
    await home.slash("resign")
    await away.set(anywhere="0")
    board = [each for each in home.public() if "Rematch" in buttons(each)][-1]
    assert "no longer plays" in private_text(await home.press("rematch", board))


async def test_ten_who_arrive_together_from_two_servers_get_one_match_each(club, ends):
    for number in range(10):
        end = ends[number % 2]
        seeker = end.guild.add_member(club.env.create_user(f"{end.name}{number}"))
        simulated.emit_command(club.env, seeker, end.channel, "find", scope="anywhere")
    await ends[0].slash("challenge", rated=False)
    assert club.sql("SELECT count(*), count(DISTINCT user_id) FROM seats") == [(10, 10)]


async def test_forget_me_takes_the_nickname_from_the_far_board_and_the_ladder(
    club, ends, valid_requests
):
    first, second = await start(*ends)
    await play(first, second, "0 0")
    nickname = first.nickname()
    await first.press("forget", (await first.slash("forget-me")).response)
    await club.env.advance_time(2)
    assert "A former player resigned" in text(second.board)
    assert nickname not in private_text(await second.slash("leaderboard", scope="anywhere"))
    assert club.sql("SELECT * FROM users WHERE nickname = ?", nickname) == []


@pytest.mark.parametrize("engine_workers", [1])
async def test_the_computer_meanwhile_and_a_review_from_either_side(compiled_engine, club, ends):
    home, away = ends
    await home.press("practice-at", (await home.slash("find", scope="anywhere")).response)
    assert "Computer" in text(home.public()[-1])
    await home.slash("resign")
    assert club.sql("SELECT scope FROM challenges") == [("anywhere",)]
    first, second = await start(home, away)
    await play(first, second, FIRST_SCORES)
    for end in ends:
        assert first.nickname() in private_text(await end.press("review"))
