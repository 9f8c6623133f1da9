"""Who is in the demo, in which servers, and what they find there."""

from dataclasses import dataclass

from simcord import Env
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle, GuildHandle, UserHandle

from bot.client import Bot

_SEATS = 6
# Each server's name, its channel, and the numbers of its seats. The first of them manages it.
_SERVERS = (("Home", "pitch", (1, 2, 3, 4)), ("Away", "park", (1, 5, 6)))

# The bot's own hello follows it.
_WELCOME = (
    "This is the real bot in a simulated Discord, and nothing is kept. "
    "At the top, take a friend's seat or skip ahead in time."
)


@dataclass(frozen=True)
class Server:
    guild: GuildHandle
    channel: ChannelHandle
    members: dict[int, MemberActor]


@dataclass(frozen=True)
class Scene:
    seats: list[UserHandle]
    servers: list[Server]

    def channels(self) -> dict[int, tuple[Server, ChannelHandle]]:
        """Every channel and thread as of now, by its id."""
        env = self.seats[0]._env
        return {
            channel.id: (server, ChannelHandle(env, server.guild, channel))
            for server in self.servers
            for channel in env.backend.channels.values()
            if channel.guild_id == server.guild.id
        }


async def set_the_scene(env: Env, bot: Bot) -> Scene:
    numbers = range(1, _SEATS + 1)
    seats = [env.create_user(f"player{n}", global_name=f"Player {n}") for n in numbers]
    servers = []
    for name, channel_name, seat_numbers in _SERVERS:
        users = [seats[number - 1] for number in seat_numbers]
        guild = env.create_guild(name, owner=users[0])
        channel = guild.create_text_channel(channel_name)
        servers.append(Server(guild, channel, {user.id: guild.add_member(user) for user in users}))
    for server in servers:
        await bot.get_partial_messageable(server.channel.id).send(_WELCOME)
    return Scene(seats, servers)
