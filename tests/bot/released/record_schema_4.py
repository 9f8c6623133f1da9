"""Has 98e3947 write `schema-4/`. See `recording.py` for how to run it."""

import os

from bot.usecases.puzzle_book import DAY, of_the_day
from recording import Recording, main

from rules import format_path
from rules.puzzle import Kind
from tests.support import simulated
from tests.support.club import ARROWS, FIRST_SCORES, buttons, text


class Schema4(Recording):
    commit, folder = "98e3947", "schema-4"

    async def scenes(self):
        await self.the_past()
        await self.matches()
        await self.polish_server()
        await self.puzzles()
        await self.tournaments()
        await self.the_computer()
        await self.lists()

    async def the_past(self):
        ann, bob, cat, dan = self.ann, self.bob, self.cat, self.dan
        won = await self.match("won", FIRST_SCORES)
        lost = await self.match("lost", FIRST_SCORES, cat, ann)
        await self.match("resigned", "0 0", ann, dan)
        await self.slash(dan, "resign")
        await self.match("void", "0")
        await self.slash(bob, "resign")
        gone = self.join("gone")
        await self.match("forgotten", FIRST_SCORES, bob, gone)
        await self.press(gone, (await self.slash(gone, "forget-me")).response, "Forget me")
        await self.match("timed out", "0 0", bob, cat)
        await self.env.advance_time(DAY)
        while of_the_day(self.today).kind is not Kind.SCORE:
            await self.env.advance_time(DAY)
        await self.open("review", ann, won, "Review")
        await self.open("replay", ann, won, "Replay")
        await self.open("rematch offer", cat, lost, "Rematch")
        await self.ask("import", ann, "import", text="2 2 0 6 6 6 0")
        self.boxes["pasted"] = (await self.slash(ann, "import")).modal["custom_id"]

    async def matches(self):
        ann, bob, cat, dan = self.ann, self.bob, self.cat, self.dan
        board = await self.match("mid-turn", "0 0 0 0 1")
        self.boxes["typed"] = (await self.press(ann, board, "Type a path")).modal["custom_id"]
        await self.open("card", ann, await self.match("takeback", "0 0 2", rated=False), "Takeback")
        await self.match("daily", "0 0", pace="daily")
        await self.open("question", bob, await self.match("resigning", "0 0"), "Resign")
        await self.match("before repost", "0 0")
        await self.ask("reposted", bob, "board")
        for series in ("best-of-3", "best-of-3-keep-lines"):
            await self.match(f"{series} game 1", FIRST_SCORES, ann, cat, series=series)
            self.named[series] = self.public()[-1]
            await self.play(self.named[series], "3", cat)
        await self.match("one of two", "0 0", ann, dan)
        self.named["two of two"] = await self.start(ann, cat, rated=False)
        await self.ask("which to move", ann, "move", path="0")
        await self.ask("which to repost", ann, "board")

        await self.scene("thread")
        await self.start(thread=True)
        self.named["thread"] = self.public(self.channel.threads[0])[-1]
        await self.play(self.named["thread"], "0 0")
        with simulated.group_dm(ann):
            await self.match("group dm", "0 0")

        await self.scene("challenges")
        await self.ask("challenge", bob, "challenge", opponent=ann, first="opponent", pitch="6x8")
        await self.ask("open challenge", ann, "challenge", first="me", rated=False)

    async def polish_server(self):
        guild = self.env.create_guild("Klub", owner=self.boss.user)
        channel = guild.create_text_channel("boisko")
        boss, ann, bob = (guild.add_member(each.user) for each in (self.boss, self.ann, self.bob))
        panel = await self.ask("settings", boss, "settings", channel=channel)
        for name, value in (("look", "paper"), ("language", "pl")):
            await boss.select(panel, [value], custom_id=f"setting:{name}")
        board = await self.ask("polish", ann, "challenge", channel=channel, first="me")
        await self.press(bob, board, "Przyjmij")
        await self.play(board, "0 0", ann, bob)

    async def puzzles(self):
        await self.scene("puzzles")
        await self.slash(self.boss, "puzzle", post=True)
        (self.named["daily post"],) = self.public()
        puzzle = of_the_day(self.today)
        self.solution = list(puzzle.solution)
        assert len(self.solution) > 1
        board = await self.ask("half solved", self.ann, "puzzle")
        await self.play(board, self.solution[0])
        box = await self.press(self.ann, board, "Type a path")
        self.boxes["puzzle-typed"] = box.modal["custom_id"]
        await self.play(await self.ask("solved", self.bob, "puzzle"), puzzle.solution, self.bob)
        turns = puzzle.game().position.turns()
        miss = min((format_path(turn) for turn, end in turns if not end.outcome), key=len)
        await self.play(await self.ask("missed", self.cat, "puzzle"), miss, self.cat)

    async def tournaments(self):
        players = (self.ann, self.bob, self.cat, self.dan)
        for name, count in (("running tournament", 4), ("open tournament", 2)):
            await self.scene(name)
            overview = await self.ask(name, self.ann, "tournament", name=name.title())
            for player in players[:count]:
                await self.press(player, overview, "Join")
            if count == 4:
                await self.press(self.ann, overview, "Start")
                await self.first_round(players)
                await self.open("leaving", self.dan, overview, "Leave")
        await self.open("manage", self.ann, overview, "Manage")

    async def first_round(self, players):
        def pair(call):
            present = [player for player in players if player.mention in text(call)]
            return sorted(present, key=lambda player: f"🔵 {player.mention}" not in text(call))

        playing, waiting = (each for each in self.public() if "Tournament" in buttons(each))
        await self.press(pair(waiting)[0], waiting, "I'm ready")
        for player in (both := pair(playing)):
            await self.press(player, playing, "I'm ready")
        await self.play(playing, "0 0", *both)
        self.named |= {"tournament match": playing, "ready check": waiting}

    async def the_computer(self):
        await self.scene("computer")
        board = await self.ask("computer", self.eve, "play", level="2", pitch="6x8")
        await self.ask("rules", self.ann, "rules")
        os.environ["ENGINE_WORKERS"] = "0"  # So that its reply is still to come.
        await self.restart()
        await self.press(self.eve, board, ARROWS[0])

    async def lists(self):
        await self.scene("lists")
        await self.ask("forget-me", self.fay, "forget-me")
        await self.ask("preferences", self.fay, "preferences")
        for command in ("leaderboard", "stats", "history"):
            await self.ask(command, self.ann, command)
        await self.ask("this month", self.ann, "leaderboard", period="month")
        await self.ask("history of bob", self.bob, "history")
        await self.ask("puzzle table", self.ann, "puzzle", show="table")


if __name__ == "__main__":
    main(Schema4)
