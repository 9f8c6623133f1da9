"""A simulated server with the real bot in it, and the things that players do there."""

import io
import sqlite3
from contextlib import closing

from PIL import Image

from bot import create_bot
from tests.support import simulated
from tests.support.api_limits import walk

ARROWS = ["⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"]
# Whole games on the standard pitch, with the first player kicking off.
FIRST_SCORES = "0 0 0 0 17"
SECOND_SCORES_OWN_GOAL = "0 0 0 0 0 0"
FIRST_IS_TRAPPED = "0 1 1 1 1"


def text(message):
    """All the words that a message shows."""
    parts = [part["content"] for part in walk(message.components) if "content" in part]
    return "\n".join([message.content, *parts]).strip()


def buttons(message):
    """The message's buttons, by label or else by emoji."""
    found = [part for part in walk(message.components) if part.get("type") == 2]
    return {part.get("label") or part["emoji"]["name"]: part for part in found}


def legal(message):
    """The digits of the pad's enabled arrows."""
    pad = buttons(message)
    return "".join(str(n) for n, arrow in enumerate(ARROWS) if not pad[arrow].get("disabled"))


def private_text(result):
    """What the user alone was told."""
    assert result.acknowledged
    said = [each for each in (result.response, *result.followups) if each and each.ephemeral]
    assert said, "nothing was said in private"
    return "\n".join(map(text, said))


class Club:
    """`ann` and `bob` play, `cat` looks on, and `boss` owns the server."""

    def __init__(self, env, database):
        self.env = env
        self.database = database
        owner = env.create_user("boss")
        self.guild = env.create_guild(owner=owner)
        self.channel = self.guild.create_text_channel("pitch")
        self.boss = self.guild.add_member(owner)
        self.ann, self.bob, self.cat = map(self.join, ("ann", "bob", "cat"))

    def join(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def slash(self, user, name, /, channel=None, **options):
        result = await user.slash(channel or self.channel, name, **options)
        assert result.acknowledged
        return result

    async def press(self, user, message, name):
        """Click the button with that label or emoji."""
        result = await user.click(message, custom_id=buttons(message)[name]["custom_id"])
        assert result.acknowledged
        return result

    async def pick(self, user, message, value):
        """Choose that entry of the message's only menu."""
        result = await user.select(message, [value], custom_id=menu_id(message))
        assert result.acknowledged
        return result

    async def from_hub(self, user, hub, label):
        """Choose that entry of the hub's menu."""
        (value,) = [key for key, shown in options(hub).items() if shown.partition(" ")[2] == label]
        return await self.pick(user, hub, value)

    def moves(self):
        """The steps of the newest match."""
        return self.sql("SELECT moves FROM matches ORDER BY id DESC LIMIT 1")[0][0]

    async def forge(self, user, message, custom_id, values=None):
        """Click with any id, on a message or on an old snapshot of one."""
        seen = message if isinstance(message, dict) else self.snapshot(message)
        result = simulated.emit_click(self.env, user, seen, custom_id, values)
        await self.env.settle()
        assert result.acknowledged
        return result

    def snapshot(self, message):
        return simulated.snapshot(self.env, message)

    async def start(self, first=None, second=None, channel=None, **options):
        """Challenge and accept. Gives the board, which stays current."""
        first, second = first or self.ann, second or self.bob
        options = {"opponent": second, "first": "me", **options}
        board = (await self.slash(first, "challenge", channel, **options)).response
        await self.press(second, board, "Accept")
        return board

    async def play(self, board, moves, first=None, second=None):
        """Click through the turns, with `first` taking the first of them."""
        players = (first or self.ann, second or self.bob)
        for number, turn in enumerate(moves.split()):
            for step in turn:
                await self.press(players[number % 2], board, ARROWS[int(step)])

    async def win(self, winner=None, loser=None, **options):
        """A whole match. Gives its final board."""
        board = await self.start(winner, loser, **options)
        await self.play(board, FIRST_SCORES, winner, loser)
        return board

    async def block(self, user, other):
        """Or unblock. Gives the panel of preferences."""
        panel = (await self.slash(user, "preferences")).response
        await user.select(panel, [other], custom_id="block")
        return panel

    async def forget(self, user):
        question = (await self.slash(user, "forget-me")).response
        await self.press(user, question, "Forget me")
        return question

    def public(self, channel=None):
        """The channel's public messages, oldest first."""
        found = simulated.messages(self.env, (channel or self.channel).id)
        return [message for message in found if not message.ephemeral]

    def pinged(self, since=0):
        """The ids that new messages were allowed to notify, from that request on."""
        posts = [r.json for r in self.env.http_requests[since:] if r.method == "POST" and r.json]
        bodies = [body.get("data", body) for body in posts if body.get("type") != 7]
        return [
            int(user) for b in bodies for user in b.get("allowed_mentions", {}).get("users", [])
        ]

    async def restart(self, downtime=0):
        await self.env.bot.close()
        await self.env.advance_time(downtime)
        await self.env.restart_bot(create_bot())

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()


async def picture(message, name):
    """The attached picture of that name, opened."""
    (attachment,) = [each for each in message.attachments if each.filename == name]
    return Image.open(io.BytesIO(await attachment.read()))


def menu_id(message):
    """The id of the message's only menu."""
    (menu,) = [part for part in walk(message.components) if part.get("type") in (3, 5)]
    return menu["custom_id"]


def listed(user):
    """A person as lists show them."""
    return f"`{user.name}`"


def options(message):
    """The entries of the message's only menu: each one's label, by its value."""
    (menu,) = [part for part in walk(message.components) if part.get("type") == 3]
    return {option["value"]: option["label"] for option in menu["options"]}
