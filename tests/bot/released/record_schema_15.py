"""Has bcea490 write `schema-15/`. See `recording.py` for how to run it."""

import json

from bot.usecases import engines, limits
from bot.usecases.puzzle_book import DAY, of_the_day
from recording import HERE, Recording, main

from engine import Engine
from rules import Game, format_path
from rules.puzzle import Kind
from tests.support import managing, tournaments
from tests.support.club import ARROWS, buttons, text

UP, RIGHT = ARROWS[0], ARROWS[2]
with (HERE / "schema-4" / "discord.jsonl").open(encoding="utf-8") as lines:
    IN_SCHEMA_4 = json.loads(next(lines))["actions"]
# At its usual low priority, a worker would starve on a busy machine.
engines._NICENESS = 0


class Schema15(Recording):
    commit, folder = "bcea490", "schema-15"
    # Only a review that an earlier release made can be asked for again.
    left_out = frozenset([*IN_SCHEMA_4, "review-again"])

    async def scenes(self):
        await self.seasons()
        await self.the_computer()
        await self.puzzles()
        await self.lessons()
        await self.plans()
        await self.managers()
        await self.tournaments()
        await self.across_servers()
        await self.challenges()
        await self.teams()
        await self.lobbies()
        await self.private_pages()

    # A second passes before each action, or simcord would really wait for a merged edit.
    async def slash(self, *arguments, **options):
        await self.env.advance_time(1.01)
        return await super().slash(*arguments, **options)

    async def press(self, *arguments):
        await self.env.advance_time(1.01)
        return await super().press(*arguments)

    async def follow(self, name, user, command, *labels, **options):
        """Use the command, and press those buttons in turn. Gives the last message."""
        message = (await self.slash(user, command, **options)).response
        for label in labels:
            message = (await self.press(user, message, label)).response or message
        self.named[name] = message
        return message

    async def box(self, user, message, label):
        opened = await self.press(user, message, label)
        custom_id = opened.modal["custom_id"]
        self.boxes[custom_id.split(":")[0]] = custom_id
        return opened

    async def seasons(self):
        """Ann has won the first season, and Cat leads the second."""
        await self.scene("seasons")
        panel = await self.follow("season settings", self.boss, "admin", "Seasons")
        for name, value in (("length", "1"), ("role", self.guild.create_role("champion"))):
            await self.boss.select(panel, [value], custom_id=f"season-{name}")
        await managing.beat(self, self.ann, self.bob)
        await self.env.advance_time(31 * DAY)
        self.named["podium"] = self.public()[-1]
        await managing.beat(self, self.cat, self.bob)
        await managing.beat(self, self.bob, self.dan)
        await self.ask("leaderboard", self.ann, "leaderboard")

    async def the_computer(self):
        await self.scene("computer")
        board = await self.ask("chat won", self.eve, "team", level="1", mode="relay")
        engine = Engine()
        while "Rematch" not in buttons(board):
            best = engine.analyse(Game.from_notation(self.moves()).position, 100).turn
            await self.slash(self.eve, "move", path=format_path(best))
        board = await self.ask("computer", self.eve, "play", level="2")
        await self.open("hint", self.eve, board, "Hint")
        viewer = await self.try_again("try again", self.ann, "5", ARROWS[1])
        await self.box(self.ann, viewer, "Type a path")
        await self.try_again("missed again", self.bob, "5", RIGHT)
        await self.try_again("play on", self.cat, "4", "Show me")

    async def try_again(self, name, user, turn, label):
        """Orange's turn 4 allows a goal, and Blue's turn 5 misses it."""
        viewer = await self.ask(name, user, "import", text="0 0 0 0 2")
        await self.press(user, viewer, "Review")
        await self.pick(user, viewer, turn)
        for each in ("Try again", label):
            await self.press(user, viewer, each)
        return viewer

    async def puzzles(self):
        await self.scene("puzzles")
        while {of_the_day(self.today + n).kind for n in (0, 1)} != {Kind.SCORE}:
            await self.env.advance_time(DAY)
        await self.ask("yesterday's puzzle", self.bob, "puzzle")
        await self.play(
            self.named["yesterday's puzzle"], of_the_day(self.today).solution[0], self.bob
        )
        await self.env.advance_time(DAY)
        self.solution = list(of_the_day(self.today).solution)
        assert len(self.solution) > 1
        await self.play(await self.ask("half solved", self.ann, "puzzle"), self.solution[0])
        solved = await self.ask("solved", self.bob, "puzzle")
        await self.play(solved, "".join(self.solution), self.bob)
        await self.follow("giving up", self.cat, "puzzle", "Give up")

    async def lessons(self):
        """Ann has passed two lessons, and is one step into the third."""
        await self.scene("lessons")
        page = await self.ask("lesson", self.ann, "learn")
        for answer in ("7", "01"):
            await self.play(page, answer)
            await self.press(self.ann, page, next(b for b in buttons(page) if "Next" in b))
        await self.play(page, "2")
        await self.follow("all lessons", self.bob, "learn", "All lessons")

    async def plans(self):
        """Ann has planned her turn. Bob has a reply to it, and another that he has not saved."""
        board = await self.match("planned", "2 0", pace="daily")
        await self.play(await self.open("plan", self.ann, board, "Plan"), "53")
        replies = await self.open("replies", self.bob, board, "Plan")
        await self.play(replies, "534", self.bob)
        for label in ("Save as replies", "My replies"):
            await self.press(self.bob, replies, label)
        await self.play(await self.open("unsaved", self.bob, board, "Plan"), "00", self.bob)

        board = await self.match("asked first", "0 0", self.boss, self.eve, pace="daily")
        await self.follow("asks always", self.boss, "preferences", "Before every turn ends")
        await self.open("confirming", self.boss, board, UP)
        await self.open("resigning", self.eve, board, "Resign")

    async def managers(self):
        await self.scene("managers")
        boss = self.boss
        await self.follow("admin", boss, "admin")
        await self.box(
            boss,
            await self.follow("which result", boss, "admin", "Void a result"),
            "Type its number",
        )
        self.named["voiding"] = await managing.about_match(self, "Void a result", 3)
        panel = await self.ask("settings", boss, "settings")
        await boss.select(
            panel, [self.guild.create_role("players", mentionable=True)], custom_id="setting-role"
        )
        await self.follow("daily post", boss, "help", "Set up", "Daily post")
        panel = await self.follow("post time", boss, "help", "Set up", "Daily post")
        box = await self.box(boss, panel, "Change the time")
        await boss.submit_modal(box, {"time": "6pm", "zone": "Warsaw"})

    async def tournaments(self):
        await self.scene("weekly")
        asked = await self.slash(
            self.cat, "tournament", name="Weekly", start="Friday 8pm", timezone="Warsaw"
        )
        overview = self.named["weekly"] = asked.response
        await self.press(self.cat, asked.followups[0], "Yes, every week")
        for player in (self.ann, self.bob, self.dan):
            await self.press(player, overview, "Join")
        panel = await self.open("manage", self.cat, overview, "Manage")
        box = await self.box(self.cat, panel, "Set the start")
        await self.cat.submit_modal(box, {"when": "Saturday 7pm", "zone": "Warsaw"})
        await self.open("manage", self.cat, overview, "Manage")

        # One round is over. In the second, one match is being played and the other waits.
        await self.scene("swiss")
        players = [self.ann, self.bob, self.dan, self.eve]
        overview = await self.ask("swiss", self.cat, "tournament", format="swiss", pace="daily")
        for player in players:
            await self.press(player, overview, "Join")
        await self.press(self.cat, overview, "Start")
        await tournaments.play_round(self, players, how=tournaments.resign)
        (playing, *both), (waiting, ready, _) = tournaments.ready_checks(self, players)
        for player, check in ((both[0], playing), (both[1], playing), (ready, waiting)):
            await self.press(player, check, tournaments.READY)
        await self.play(playing, "0 0", *both)
        self.named |= {"swiss match": playing, "ready check": waiting}
        self.named["removing"], _ = await tournaments.ask_to_remove(
            self, self.cat, overview, self.eve
        )
        panel = await self.open("cancelling", self.cat, overview, "Manage")
        await self.press(self.cat, panel, "Cancel the tournament")

        await self.scene("crowd")
        overview = await self.ask("crowd", self.cat, "tournament", format="swiss", pace="slow")
        self.crowd = [self.join(f"player{number}") for number in range(17)]
        for player in self.crowd:
            await self.press(player, overview, "Join")
        await self.press(self.cat, overview, "Start")

    async def across_servers(self):
        """Cat plays Fay, who is in a Polish server. They have finished one match before."""
        await self.scene("across")
        guild = self.env.create_guild("Klub", owner=self.boss.user)
        channel = guild.create_text_channel("boisko")
        boss, fay = guild.add_member(self.boss.user), guild.add_member(self.fay.user)
        panel = (await self.slash(boss, "settings", channel)).response
        await boss.select(panel, ["pl"], custom_id="setting:language")
        for is_over in (True, False):
            options = {"scope": "anywhere", "pace": "daily"}
            ends = [
                (self.cat, await self.ask("home board", self.cat, "find", **options)),
                (fay, await self.ask("away board", fay, "find", channel=channel, **options)),
            ]
            if f"🔵 {self.cat.mention}" not in text(ends[0][1]):
                ends.reverse()
            for player, board in ends:
                await self.press(player, board, UP)
            if is_over:
                await self.slash(fay, "resign", channel)
        await self.ask("all servers", self.cat, "leaderboard", scope="anywhere")

    async def challenges(self):
        """Bob has blocked Fay."""
        await self.scene("challenges")
        unwanted = (await self.slash(self.fay, "challenge", opponent=self.bob)).response
        await self.press(self.bob, unwanted, "Decline and block")
        await self.ask("preferences", self.bob, "preferences")
        await self.ask("open challenge", self.ann, "challenge", first="me", pace="daily")
        await self.ask("waiting", self.dan, "find", pace="slow")
        for opponent in self.crowd[: limits.OPEN_CHALLENGES + 1]:
            await self.ask("too many", self.boss, "challenge", opponent=opponent)

    async def form(self, name, blue, orange, **options):
        await self.scene(name)
        board = await self.ask(name, blue[0], "team", **options)
        for label, team in (("Join Blue", blue), ("Join Orange", orange)):
            for member in team:
                await self.press(member, board, label)
        return board

    async def teams(self):
        ann, bob, cat, dan, eve = self.ann, self.bob, self.cat, self.dan, self.eve
        await self.form("lineup", [ann, bob], [cat], pace="daily")
        board = await self.form("relay", [ann, bob], [cat], pace="daily", mode="relay")
        await self.press(ann, board, "Start")
        await self.play(board, "0 0", ann, cat)
        # After two turns, Ann backs one proposal, and Bob and Cat a later one.
        board = await self.form("vote", [ann, bob, cat, dan], [eve], pace="daily")
        await self.press(ann, board, "Start")
        for member, arrow in zip(
            (ann, bob, cat, eve, ann, bob, cat), (UP, UP, UP, UP, RIGHT, UP, UP), strict=True
        ):
            await self.press(member, board, arrow)

    async def lobbies(self):
        await self.scene("lobby")
        await self.ask("lobby", self.ann, "lobby")
        await self.follow("kept lobby", self.boss, "lobby", "Keep up to date")

    async def private_pages(self):
        await self.scene("help")
        for topic in ("Play", "Set up"):
            await self.follow(topic, self.boss, "help", topic)
        self.channel = self.guild.channels["planned"]
        page = await self.follow("My match", self.ann, "help", "My match")
        await self.box(self.ann, page, "Type a path")
        await self.ask("help", self.ann, "help")


if __name__ == "__main__":
    main(Schema15)
