"""Two people who replay a known game on the stand-in, by what their board shows."""

import itertools

from rules import Effect, Game, Side, format_path
from tests.support.standin import buttons, control, menu_values, text, until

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
        # What was sent from each version, so that a repeated click plays the same steps.
        self._paths = {}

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

    def board_of(self, side):
        return self.board

    def rest_of_turn(self, version):
        """Who is to move at that version, and the digits that are left of their turn."""
        saved = sum(len(path) - 1 for sent, path in self._paths.items() if sent < version)
        left = self.steps[self.head_start + version + saved :]
        side, turn = next(itertools.groupby(left, key=lambda each: each[0]))
        return side, format_path(step for _, step in turn)

    def ends_turn(self, version):
        """Whether the click that was sent from that version does."""
        return self._paths[version] == self.rest_of_turn(version)[1]

    async def click(self, age=0.0, by_menu=False):
        """The next step by the board as it is shown, or the menu's longest entry that fits.

        It does not wait for an answer.
        """
        _, match_id, shown = control(self.board, "undo").split(":")
        side, turn = self.rest_of_turn(int(shown))
        board, user = self.board_of(side), self.users[side]
        entries = filter(turn.startswith, menu_values(board)) if by_menu else ()
        path = self._paths.setdefault(int(shown), max(entries, key=len, default=turn[0]))
        if by_menu or len(path) > 1:
            return await self.discord.pick(board, user, f"pick:{match_id}:{shown}", path)
        return await self.discord.click(board, user, f"step:{match_id}:{shown}:{path}", age)

    async def step(self, count=1):
        for _ in range(count):
            before = self.version
            await self.click()
            await until(lambda before=before: self.version != before)


class Strangers(Pair):
    """They meet by `/find` from two servers, and each plays on the board in their own."""

    def __init__(self, discord, channels, game):
        super().__init__(discord, channels[0], game)
        self.channels = dict(zip(self.users.values(), channels, strict=True))
        self._boards = {}

    async def seek(self, user):
        return await self.discord.slash(self.channels[user], user, "find", scope="anywhere")

    async def start(self):
        """Nobody else may be seeking meanwhile."""
        return await self.sit_down([await self._seek_until_heard(user) for user in self.channels])

    async def _seek_until_heard(self, user):
        while True:
            sent = await self.seek(user)
            await until(lambda sent=sent: any(map(text, sent.said)) or sent.expired)
            if sent.said and "very busy" not in text(sent.said[-1]):
                return sent

    async def sit_down(self, seeks):
        """Wait until the answer to each one's seek has become their board."""
        await until(lambda: all(seek.said and version_shown(seek.said[-1]) == 0 for seek in seeks))
        self._boards = {
            user: seek.said[-1] for user, seek in zip(self.channels, seeks, strict=True)
        }
        self.board = seeks[0].said[-1]
        seats = self.discord.sql(
            "SELECT side, user_id FROM seats WHERE match_id = ?", self.match_id
        )
        self.users = {Side(side): user for side, user in seats}
        assert set(self.users.values()) == set(self.channels)
        return self

    def board_of(self, side):
        return self._boards[self.users[side]]

    def find_the_mover(self):
        """Take the board of whoever is to move. False while it does not show their turn yet."""
        versions = list(map(version_shown, self._boards.values()))
        if None in versions:
            return False
        self.board = self.board_of(self.rest_of_turn(max(versions))[0])
        return self.version == max(versions)

    @property
    def over(self):
        return all(control(board, "rematch") for board in self._boards.values())

    async def step(self, count=1):
        for _ in range(count):
            await until(self.find_the_mover)
            await super().step()


def votes_shown(board):
    """The count on each proposal's button, by the button's id."""
    found = ((label, each) for label, each in buttons(board).items() if each.startswith("vote:"))
    return {each: int(label.split()[-1]) for label, each in found if label[-1].isdigit()}
