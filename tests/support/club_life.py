"""The things that five people do in two servers, as the steps of a state machine."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.support import simulated
from tests.support.club import ARROWS, buttons, text
from tests.support.machines import BotMachine, waited_for
from tests.support.tournaments import READY, in_threads

FORMATS = ["arena", "round-robin", "knockout", "swiss"]
PACES = ["normal", "normal", "blitz", "daily"]
# The buttons that lead into a match or out of one, and what a press on each offers.
WAYS = {
    "Accept": None,
    "Decline and block": None,
    "Join Blue": "lineup",
    "Join Orange": "lineup",
    "Start": None,
    "Leave": None,
    "Join": None,
    READY: "ready",
    "Rematch": "rematch",
}


class ClubActs(BotMachine):
    """`after` hears of each act, with who made it and what it offered to the others."""

    def __init__(self, database):
        super().__init__(database)
        self.blocks, self.overviews = set(), []
        self.gather()

    @waited_for
    async def gather(self):
        club = self.club
        self.people = [club.ann, club.bob, club.cat, club.join("dan"), club.join("eve")]
        away = self.env.create_guild("Away")
        self.far = away.create_text_channel("far")
        self.abroad = {each.id: away.add_member(each.user) for each in self.people}

    def after(self, user_id, offered):
        raise NotImplementedError

    async def acted(self, user=None, offered=None):
        await self.env.advance_time(1.01)  # For edits that are merged.
        self.after(user and user.id, offered)

    def messages(self):
        return [*self.club.public(), *self.club.public(self.far), *in_threads(self.club)]

    def person(self, user_id, channel_id=None):
        if channel_id == self.far.id:
            return self.abroad[user_id]
        return next(each for each in self.people if each.id == user_id)

    def board(self, match_id, side):
        ((channel_id, message_id),) = self.club.sql(
            "SELECT channel_id, message_id FROM boards "
            "WHERE match_id = ?1 AND coalesce(side, ?2) = ?2",
            match_id,
            side,
        )
        return next(m for m in simulated.messages(self.env, channel_id) if m.id == message_id)

    def places(self):
        """Each person's side in each match."""
        seated = "SELECT match_id, user_id, side FROM {} WHERE user_id IS NOT NULL"
        rows = self.club.sql(f"{seated.format('seats')} UNION {seated.format('members')}")
        return {(match_id, user_id): side for match_id, user_id, side in rows}

    def running(self):
        return [row[0] for row in self.club.sql("SELECT id FROM matches WHERE status = 'playing'")]

    async def press(self, user, message, label):
        result = await self.club.press(self.person(user.id, message.channel_id), message, label)
        if label == "Decline and block" and "Blocked." in "".join(map(text, result.followups)):
            (challenger,) = [p for p in self.people if p != user and p.mention in text(message)]
            self.blocks.add((user.id, challenger.id))
        await self.acted(user, WAYS.get(label))
        return result

    async def slash(self, user, command, channel=None, **options):
        member = self.person(user.id, channel and channel.id)
        result = await self.club.slash(member, command, channel, **options)
        await self.acted(user, "challenge" if command in ("challenge", "find") else None)
        return result.response

    @initialize(dice=st.randoms(use_true_random=True))
    def seed(self, dice):
        self.dice = dice

    @rule()
    @waited_for
    async def someone_acts(self):
        """One rule, since Hypothesis leaves out some rules in each life, and there are few."""
        playing = len(self.running())
        asked = any(READY in buttons(each) for each in self.overviews)
        weights = {
            self.challenge: 3,
            self.find: 2,
            self.form_teams: 2.5,
            self.hold_a_tournament: 0.7 if asked else 6,
            self.say_ready: 3 if asked else 0,
            self.press_what_is_there: 4,
            self.play_and_resign: 2 * min(playing, 3),
            self.block_or_unblock: 2,
            self.forget_me: 0.7,
            self.time_passes: 1,
        }
        (act,) = self.dice.choices(list(weights), list(weights.values()))
        await act(self.dice)

    async def challenge(self, dice):
        user, opponent = dice.sample(self.people, 2)
        named = {"opponent": opponent} if dice.random() < 0.7 else {}
        posted = await self.slash(user, "challenge", pace=dice.choice(PACES), **named)
        if "Accept" in buttons(posted) and dice.random() < 0.5:
            await self.press(opponent, posted, "Accept")

    async def find(self, dice):
        for user in dice.sample(self.people, dice.randint(1, 2)):
            channel, scope = dice.choice([None, self.far]), dice.choice(["here", *["anywhere"] * 2])
            await self.slash(user, "find", channel, scope=scope)

    async def form_teams(self, dice):
        people, mode = dice.sample(self.people, 3), dice.choice(["vote", "relay"])
        lineup = await self.slash(people[0], "team", pace=dice.choice(PACES), mode=mode)
        for user, label in zip(people, ("Join Blue", "Join Orange", "Join Blue"), strict=True):
            await self.press(user, lineup, label)
        if dice.random() < 0.3:
            await self.press(people[0], lineup, "Start")

    async def hold_a_tournament(self, dice):
        kind = FORMATS[len(self.overviews) % len(FORMATS)]
        overview = (await self.club.slash(self.club.boss, "tournament", format=kind)).response
        self.overviews.append(overview)
        for user in dice.sample(self.people, 4):
            await self.press(user, overview, "Join")
        await self.club.press(self.club.boss, overview, "Start")

    async def press_what_is_there(self, dice):
        """Mostly by someone whom the message names."""
        labels = [(m, label) for m in self.messages() for label in buttons(m) if label in WAYS]
        for message, label in dice.sample(labels, min(len(labels), 4)):
            if label in buttons(message):
                shown = text(message)
                named = [p for p in self.people if p.mention in shown or f"`{p.name}`" in shown]
                await self.press(dice.choice(named * 5 + self.people), message, label)

    async def say_ready(self, dice):
        for check in (m for m in self.messages() if {READY, "Tournament"} <= buttons(m).keys()):
            for user in (p for p in self.people if p.mention in text(check)):
                if READY in buttons(check) and dice.random() < 0.7:
                    await self.press(user, check, READY)

    async def play_and_resign(self, dice):
        match_id, sides = dice.choice(self.running()), ("first", "second")
        places = [(user, side) for (m, user), side in self.places().items() if m == match_id]
        for turn, side in enumerate(sides if dice.random() < 0.8 else ()):
            for user_id in (user for user, own in places if own == side):
                moves = self.club.sql("SELECT moves FROM matches WHERE id = ?", match_id)[0][0]
                if len(moves) == turn and ARROWS[0] in buttons(board := self.board(match_id, side)):
                    await self.press(self.person(user_id), board, ARROWS[0])
        loser = dice.choice(sides)
        for user in (self.person(user) for user, own in places if own == loser):
            if "Resign" in buttons(board := self.board(match_id, loser)):
                await self.press(user, (await self.press(user, board, "Resign")).response, "Resign")

    async def block_or_unblock(self, dice):
        user, other = dice.sample(self.people, 2)
        await self.club.block(user, other)
        self.blocks ^= {(user.id, other.id)}
        await self.acted(user)

    async def forget_me(self, dice):
        """Mostly someone who is blocked. Only their own blocks go."""
        blocked = [self.person(user_id) for _, user_id in sorted(self.blocks)]
        user = dice.choice(blocked or self.people)
        await self.club.forget(user)
        self.blocks = {pair for pair in self.blocks if pair[0] != user.id}
        await self.acted(user)

    async def time_passes(self, dice):
        if dice.random() < 0.25:
            await self.club.restart(downtime=20)
        else:
            await self.env.advance_time(dice.choice([50, 130, 320]))
        await self.acted()
