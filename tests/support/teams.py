"""What the members of a team do, and what they see on its board."""

from tests.support.club import ARROWS, Club, buttons

UP, UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, LEFT, UP_LEFT = ARROWS
HOUR = 3600


class TeamClub(Club):
    """A second passes before each action, or simcord would really wait for a merged edit."""

    def __init__(self, club):
        vars(self).update(vars(club))
        self.dan, self.eve = self.join("dan"), self.join("eve")

    async def wait(self, seconds=1.01):
        await self.env.advance_time(seconds)

    async def slash(self, *arguments, **options):
        await self.wait()
        return await super().slash(*arguments, **options)

    async def press(self, *arguments):
        await self.wait()
        return await super().press(*arguments)

    async def teams(self, blue, orange, **options):
        """Form the teams and start. Gives the board."""
        board = (await self.slash(blue[0], "team", **options)).response
        for label, team in (("Join Blue", blue), ("Join Orange", orange)):
            for user in team:
                await super().press(user, board, label)
        await self.press(blue[0], board, "Start")
        return board

    async def back(self, user, board, letter):
        (label,) = [each for each in proposals(board) if each[0] == letter]
        return await self.press(user, board, label)

    def crowd(self, count, side, name="fan"):
        """Put so many more people in a team of the newest match, without a click for each."""
        people = (
            "WITH RECURSIVE people(id) AS (SELECT max(id) + 1 FROM users UNION ALL "
            "SELECT id + 1 FROM people LIMIT ?) "
        )
        self.sql(f"{people} INSERT INTO users (id) SELECT id FROM people", count)
        newest = "FROM users ORDER BY id DESC LIMIT ?"
        self.sql(
            "INSERT INTO members (match_id, user_id, side, queue) "
            f"SELECT (SELECT max(id) FROM matches), id, ?, id {newest}",
            side,
            count,
        )
        self.sql(
            f"INSERT INTO names (user_id, chat_id, name) SELECT id, ?, ? {newest}",
            self.guild.id,
            name,
            count,
        )

    def standing_pings(self):
        return [message.content for message in self.public() if message.content]


def proposals(board):
    """The labels of the buttons that back a proposal."""
    found = buttons(board).items()
    return [
        label
        for label, button in found
        if button.get("custom_id", "").startswith("vote:") and not button["disabled"]
    ]
