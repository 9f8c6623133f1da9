"""Starting while Discord is away, or refuses the commands."""

from tests.support.standin import payloads, until
from tests.support.standin.api import ENTRY_POINT, Refused


async def test_a_gateway_that_is_down_gets_one_short_line_a_try(discord, match):
    discord.gateway.down = True
    await discord.launch()
    await until(lambda: discord.gateway.refusals >= 2)
    discord.gateway.down = False
    await until(lambda: discord.gateway.sockets)
    await match()
    assert "Traceback" not in "".join(discord.log)
    complaints = [line for line in discord.log if " WARNING " in line or " ERROR " in line]
    assert len(complaints) == discord.gateway.refusals
    assert max(map(len, complaints)) < 250


async def test_a_refused_command_sync_is_logged_and_stops_nothing(discord, match):
    async def refuse(request, body):
        if request.method == "PUT":
            raise Refused(400, 50035)

    discord.api.trouble = refuse
    await discord.start(ready=False)
    await match()
    await discord.excuse_errors()
    assert any("command" in line for line in discord.log if " INFO " not in line)

    discord.api.trouble = None
    await discord.start(ready=False)
    await until(lambda: discord.api.commands, 10)


async def test_an_entry_point_command_is_kept(discord):
    launch = {"type": ENTRY_POINT, "name": "launch", "description": "Launch", "handler": 2}
    known = {"id": "7", "application_id": str(payloads.BOT_ID), "version": "1"}
    discord.api.commands = [launch | known]
    await discord.start(ready=False)
    await until(lambda: len(discord.api.commands) > 1, 10)
    synced = {command["name"]: command for command in discord.api.commands}
    assert "challenge" in synced
    assert launch.items() <= synced["launch"].items()
