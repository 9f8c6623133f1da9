"""Two people who replay a known game on the stand-in, by what their board shows."""

import itertools

from rules import Effect, Game, Side
from tests.support.standin import control, text, until

_people = itertools.count(2 * 10**17)


def new_people():
    return {side: next(_people) for side in Side}


def random_game(rng):
    """A whole game that leans towards the goals, so that it is short."""
    game = Game.new()
    while not game.outcome:
        position = game.position
        safe = [step for step in position.legal_steps if position.effect(step) is not Effect.LOSES]
        steps = safe or position.legal_steps
        game = game.play(rng.choices(steps, [3 if step.dy < 0 else 1 for step in steps]))
    return game


def version_shown(message):
    return int(found.split(":")[2]) if (found := control(message, "undo")) else None


class Pair:
    """`head_start` is the number of steps that were played before the board's version 0."""

    def __init__(self, discord, channel, game, head_start=0):
        self.discord, self.channel = discord, channel
        self.users = new_people()
        self.board = None
        self.use(game, head_start)

    def use(self, game, head_start=0):
        self.steps = [(turn.side, step) for turn in game.turns for step in turn.steps]
        self.head_start = head_start

    async def challenge(self, **options):
        first = self.users[Side.FIRST]
        return await self.discord.slash(self.channel, first, "challenge", first="me", **options)

    async def accept(self):
        accept = control(self.board, "accept")
        return await self.discord.click(self.board, self.users[Side.SECOND], accept)

    async def start(self, **options):
        invitation = await self.challenge(**options)
        self.board = await until(
            lambda: next((each for each in invitation.said if control(each, "accept")), None)
        )
        await self.accept()
        await until(lambda: self.version == 0)
        return self

    @property
    def version(self):
        return version_shown(self.board)

    @property
    def match_id(self):
        return int((control(self.board, "resign") or control(self.board, "rematch")).split(":")[1])

    @property
    def over(self):
        return bool(control(self.board, "rematch"))

    @property
    def text(self):
        return text(self.board)

    async def click(self, age=0.0):
        """The next step by the board as it is shown. It does not wait for an answer."""
        _, match_id, version = control(self.board, "undo").split(":")
        side, step = self.steps[self.head_start + int(version)]
        custom_id = f"step:{match_id}:{version}:{step.value}"
        return await self.discord.click(self.board, self.users[side], custom_id, age)

    async def step(self, count=1):
        for _ in range(count):
            before = self.version
            await self.click()
            await until(lambda before=before: self.version != before)
