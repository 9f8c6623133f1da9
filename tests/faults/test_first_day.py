"""`setup` and `doctor --online` on a terminal, and a start with an install switched off."""

import asyncio
import socket
import sys

import pytest
from discord import Permissions

from tests.support.standin import TOKEN, payloads, until
from tests.support.standin.api import Refused
from tests.support.standin.application import GUILD_INSTALL, USER_INSTALL
from tests.support.standin.terminal import CTRL_C, CTRL_D, on_terminal
from tests.support.standin.touching import touch_settings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")

PASTE, AGREE, ADDRESS = "stays hidden): ", "[Y/n] ", "Public address (Enter"
SKIP = (ADDRESS, "\n")
OLD_ENV = "# żółć\r\nexport discord_token = old.token.here\r\nBACKUPS_KEPT=3\r\n".encode("utf-16")
CLIENT_SECRET = "made-up_client_secret_0123456789"


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
def operator(discord, tmp_path):
    """Runs a command and answers its prompts. Gives its status and the screen."""

    async def run(command, *dialogue, port=None, **settings):
        port, settings = port or discord.port, {"ENGINE_WORKERS": "0", **settings}
        with on_terminal(tmp_path, port, *command.split(), **settings) as terminal:
            for prompt, keys in dialogue:
                await terminal.answer(prompt, keys)
            status, screen = await terminal.status(), terminal.screen
        print(screen)
        assert not any(each in screen for each in ("made-up", "old.token", "Traceback"))
        return status, screen

    return run


def defaults(discord, kind):
    return discord.application.settings["integration_types_config"][kind]["oauth2_install_params"]


async def test_from_a_token_to_a_game(discord, operator, env_file, match):
    discord.application.make_new()
    status, screen = await operator(
        "setup", (PASTE, f"{TOKEN}\n"), (AGREE, "?\n"), (AGREE, "\n"), SKIP
    )
    assert status == 0
    assert env_file.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert env_file.stat().st_mode & 0o777 == 0o600
    asked = defaults(discord, GUILD_INSTALL)
    assert Permissions(int(asked["permissions"])).attach_files and "bot" in asked["scopes"]
    assert defaults(discord, USER_INSTALL)["scopes"] == ["applications.commands"]
    assert discord.application.icon.size == (512, 512)
    assert "/play" in discord.application.settings["description"]
    assert f"client_id={payloads.BOT_ID}" in screen
    assert f"permissions={asked['permissions']}" in screen

    edits = discord.api.requests["edit_application"]
    status, screen = await operator("setup", (PASTE, "\n"), SKIP)
    assert (status, discord.api.requests["edit_application"]) == (0, edits)

    touch = touch_settings()
    await discord.start(ready=False, DISCORD_TOKEN="", **touch)
    await match()
    status, screen = await operator("doctor --online", **touch)
    assert status == 0
    assert f"ok   address: {touch['PUBLIC_URL']} leads to this bot" in screen
    assert "ok   commands: Discord has all" in screen
    assert "note " not in screen


async def test_setup_keeps_what_the_operator_has_chosen(discord, operator, env_file):
    env_file.write_bytes(OLD_ENV)
    own = {"scopes": ["bot"], "permissions": str(Permissions(manage_roles=True).value)}
    discord.application.settings = {
        "description": "Our club's bot",
        "icon": "1" * 32,
        "interactions_endpoint_url": "https://example.invalid/",
        "integration_types_config": {GUILD_INSTALL: {"oauth2_install_params": own}},
    }
    pasted = (PASTE, f'DISCORD_TOKEN="Bot {TOKEN}" \n')
    status, screen = await operator(
        "setup", pasted, (AGREE, "y\n"), SKIP, DISCORD_TOKEN="old.token.too"
    )
    assert status == 0
    assert env_file.read_text("utf-8") == f"# żółć\nDISCORD_TOKEN={TOKEN}\nBACKUPS_KEPT=3\n"
    assert env_file.stat().st_mode & 0o777 == 0o600
    assert discord.application.settings["description"] == "Our club's bot"
    assert discord.application.icon is None
    asked = Permissions(int(defaults(discord, GUILD_INSTALL)["permissions"]))
    assert asked.manage_roles and asked.attach_files
    assert "Interactions Endpoint URL" in screen
    assert "wins over .env" in screen


async def test_setup_takes_keeps_and_removes_a_public_address(discord, operator, env_file):
    async def answer(*typed, **settings):
        dialogue = [(PASTE, "\n"), (AGREE, "n\n"), *((ADDRESS, f"{each}\n") for each in typed)]
        status, screen = await operator("setup", *dialogue, **settings)
        assert status == 0
        return screen, env_file.read_text().removeprefix(before)

    env_file.write_text(before := f"DISCORD_TOKEN={TOKEN}\nWEB_PORT=8123\n")
    screen, added = await answer("soccer.example", '"HTTPS://Soccer.example/"')
    assert "write https://soccer.example\n" in screen
    assert "pass https://soccer.example on to port 8123" in screen
    assert added == "PUBLIC_URL=https://soccer.example\n"
    assert (await answer(""))[1] == added
    screen, added = await answer("off", PUBLIC_URL="https://soccer.example")
    assert added == "PUBLIC_URL=\n"
    assert "another PUBLIC_URL is set in the environment" in screen


@pytest.mark.parametrize("keys", ["n\n", "y\n"], ids=["declined", "refused"])
async def test_the_token_is_saved_though_the_application_stays(discord, operator, env_file, keys):
    async def refuse_installs(request, body):
        if "integration_types_config" in body:
            raise Refused(400, 50035)

    discord.application.make_new()
    discord.api.trouble = refuse_installs
    status, screen = await operator("setup", (PASTE, f"{TOKEN}\n"), (AGREE, keys), SKIP)
    assert status == 0
    assert TOKEN in env_file.read_text()
    agreed = keys == "y\n"
    assert bool(discord.application.icon) == ("Installation: Discord refused" in screen) == agreed


@pytest.mark.parametrize(
    ("dialogue", "cause", "asks_discord"),
    [
        ([(PASTE, "another.made-up.token\n")], "Discord rejected", True),
        ([(PASTE, f"{CLIENT_SECRET}\n")], "not the client secret", False),
        ([(PASTE, "two made-up words\n")], "copy it again", False),
        ([(PASTE, CTRL_C)], "was stopped", False),
        ([(PASTE, CTRL_D)], "was stopped", False),
        ([(PASTE, f"{TOKEN}\n"), (AGREE, CTRL_C)], "was stopped", True),
        ([(PASTE, f"{TOKEN}\n"), (AGREE, "n\n"), (ADDRESS, CTRL_C)], "was stopped", True),
    ],
    ids=["wrong token", "client secret", "words", "Ctrl-C", "Ctrl-D", "Ctrl-C later", "at the end"],
)
async def test_bad_input_gets_one_line(discord, operator, env_file, dialogue, cause, asks_discord):
    env_file.write_bytes(OLD_ENV)
    status, screen = await operator("setup", *dialogue)
    assert status in (1, 130)
    (line,) = [each for each in screen.splitlines() if each.startswith("paper-soccer:")]
    assert cause in line and screen.endswith(f"{line}\n")
    assert [(file, file.read_bytes()) for file in env_file.parent.iterdir()] == [
        (env_file, OLD_ENV)
    ]
    assert bool(discord.api.requests) == asks_discord
    assert not discord.api.requests["edit_application"]


@pytest.mark.parametrize("command", ["setup", "doctor --online"])
async def test_ctrl_c_ends_a_wait_for_discord(discord, tmp_path, env_file, command):
    discord.api.trouble = lambda *_: asyncio.Event().wait()
    settings = {"DISCORD_TOKEN": TOKEN, "ENGINE_WORKERS": "0"}
    with on_terminal(tmp_path, discord.port, *command.split(), **settings) as terminal:
        if command == "setup":
            await terminal.answer(PASTE, "\n")
        await until(lambda: discord.api.requests)
        await terminal.answer("", CTRL_C)
        assert await terminal.status() == 130
        (line,) = terminal.screen.partition("^C\n")[2].splitlines()
    assert "stopped" in line
    assert not env_file.exists()


async def test_without_a_network_it_says_so(operator, env_file):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, screen = await operator("setup", (PASTE, f"{TOKEN}\n"), port=deaf.getsockname()[1])
    assert status == 1
    assert screen.splitlines()[-1].startswith("paper-soccer: cannot reach Discord")
    assert not env_file.exists()


async def test_doctor_says_why_commands_do_not_appear(discord, operator):
    application, (first, second) = discord.application, discord.gateway.guilds
    application.make_new()
    application.settings |= {
        "interactions_endpoint_url": "https://example.invalid/",
        "bot_require_code_grant": True,
    }
    discord.api.commands = [{"id": "7", "name": "play", "integration_types": [0]}]
    application.everyone[first] = Permissions(send_messages=True).value
    application.granted[first] = Permissions(view_channel=True).value
    application.granted[second] = Permissions(administrator=True).value
    denial = {"id": str(second), "type": 1, "permission": False}
    application.command_permissions[second] = [{"id": "7", "permissions": [denial]}]
    status, screen = await operator("doctor --online", DISCORD_TOKEN=TOKEN)
    assert status == 1
    for cause in (
        "Interactions Endpoint URL",
        "Code Grant",
        "User Install is off",
        "outdated at Discord (Challenge, admin",
        "@everyone lacks Use Application Commands",
        "roles lack Send Messages",
        "are denied /play",
    ):
        assert screen.count(cause) == 1
    assert screen.endswith("to fix: application, commands\n")
    assert not (discord.api.requests["sync"] or discord.api.requests["edit_application"])


async def test_doctor_before_the_first_start_and_the_first_invite(discord, operator):
    discord.gateway.guilds.clear()
    settings = {"DISCORD_TOKEN": TOKEN, **touch_settings()}
    assert (await operator("doctor", **settings))[0] == 0
    assert not discord.api.requests
    status, screen = await operator("doctor --online", **settings)
    assert status == 1
    assert "so the bot is not running" in screen
    assert "commands: Discord has none" in screen
    assert "servers: the bot is in none: open https://" in screen


def installs(discord):
    return {command["name"]: command["integration_types"] for command in discord.api.commands}


@pytest.mark.parametrize("stated", [True, False])
async def test_with_user_install_off_servers_still_get_commands(discord, stated):
    discord.application.make_new()
    discord.application.states_its_installs = stated
    await discord.start(ready=False)
    assert installs(discord)["challenge"] == installs(discord)["admin"] == [0]
    await until(lambda: any("User Install is off" in e and "setup" in e for e in discord.log))


async def test_with_guild_install_off_people_still_get_commands_and_servers_later(discord):
    enabled = discord.application.settings["integration_types_config"]
    del enabled[GUILD_INSTALL]
    await discord.start(ready=False)
    assert installs(discord)["challenge"] == [1]
    assert "admin" not in installs(discord)
    await discord.kill()
    enabled[GUILD_INSTALL] = {}
    await discord.start(ready=False)
    assert (installs(discord)["challenge"], installs(discord)["admin"]) == ([0, 1], [0])
