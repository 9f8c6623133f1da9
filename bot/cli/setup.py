"""`setup`: from a token to an application that is ready, and a `.env`."""

import sys
from argparse import Namespace
from getpass import getpass
from typing import TYPE_CHECKING

from bot.cli.common import PORTAL, Commands, Failure, add_command, require_token_shape
from bot.cli.keep_running import keep_running
from bot.config import (
    ENV_FILE,
    BadConfig,
    Config,
    read_env_file,
    read_environment,
    read_public_url,
    read_token,
    save_settings,
    unquote,
)

if TYPE_CHECKING:
    from discord import AppInfo

_WHERE = f"""\
Your bot needs a token from Discord:
  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token, and then Copy.
"""
_NAME = "DISCORD_TOKEN"
_ADDRESS = "PUBLIC_URL"
_ABOUT_THE_ADDRESS = """
With a public address, players can also drag the ball on a touch board in their browser.
The bot works without one. docs/public-address.md says how to get one for free."""
_ANSWERS = {"": True, "y": True, "yes": True, "n": False, "no": False}


def register(commands: Commands) -> None:
    add_command(commands, "setup", setup, "ask for the token, prepare the application, write .env")


def setup(_: Namespace) -> int:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Failure(
            f"setup asks questions, so it needs a terminal: run it in one, or put {_NAME} in .env"
        )
    environment = read_environment()
    present = read_env_file() | environment
    try:
        token = _ask_for_token(present.get(_NAME))
        application = _prepare_application(token)
        address = _ask_for_address(present.get(_ADDRESS, ""))
    except (KeyboardInterrupt, EOFError):
        print(f"\npaper-soccer: setup was stopped, and {ENV_FILE} is as it was", file=sys.stderr)
        return 130
    save_settings({_NAME: token, _ADDRESS: address})
    print(f"\nThe token is in {ENV_FILE.absolute()}. Keep that file to yourself.")
    _say_what_is_next(application, _overridden(environment, token, address))
    if address:
        port = present.get("WEB_PORT", Config.web_port)
        print(f"\n4. Have your tunnel or proxy pass {address} on to port {port} here.")
        print("   `paper-soccer doctor --online` tells whether it does.")
    return 0


def _ask_for_token(present: str | None) -> str:
    print(_WHERE, flush=True)
    keep = ", or press Enter to keep the one that is set" if present else ""
    pasted = getpass(f"Paste the token{keep} (it stays hidden): ")
    token = read_token(unquote(_NAME, pasted.strip().removeprefix(f"{_NAME}=")) or present or "")
    if not token:
        raise Failure("no token was pasted: run setup again, paste it, and press Enter")
    # Whatever else was on the clipboard is not sent to Discord.
    require_token_shape(token)
    return token


def _prepare_application(token: str) -> "AppInfo":
    print("Asking Discord...", flush=True)
    from bot.cli.online.application import application_of, changes
    from bot.cli.online.visit import Refused, visit

    application = visit(token, application_of)
    print(f"The token is good. It belongs to {application.name!r}.")
    if not (wanted := changes(application)):
        print("The application is already set up.")
        return application
    print("\nThe application lacks these:")
    for change in wanted:
        print(f"  {change.name}: {change.value}")
    if not _agrees("Set them?"):
        print("The application is as it was.")
        return application
    for change in wanted:
        try:
            visit(token, change.make)
        except Refused as error:
            print(f"{change.name}: {error}, so set this yourself at {PORTAL}/{application.id}")
        else:
            print(f"{change.name}: done.")
    return application


def _ask_for_address(present: str) -> str:
    """Empty for none. A mistake is asked about again, so that it does not cost the token."""
    print(_ABOUT_THE_ADDRESS)
    enter = f"keeps {present}, and 'off' removes it" if present else "skips this"
    while True:
        typed = input(f"Public address (Enter {enter}): ").strip().removeprefix(f"{_ADDRESS}=")
        if typed.lower() in ("off", "none", "no", "n"):
            return ""
        try:
            return read_public_url(unquote(_ADDRESS, typed) or present) or ""
        except BadConfig as error:
            print(error)


def _overridden(environment: dict[str, str], token: str, address: str) -> list[str]:
    """The names that the environment gives another value than was just saved."""
    names = []
    for name, saved, read in ((_NAME, token, read_token), (_ADDRESS, address, read_public_url)):
        try:
            if read(environment.get(name, "")) not in (None, saved):
                names.append(name)
        except BadConfig:
            names.append(name)
    return names


def _agrees(question: str) -> bool:
    while (answer := input(f"{question} [Y/n] ").strip().lower()) not in _ANSWERS:
        print("Answer y or n.")
    return _ANSWERS[answer]


def _say_what_is_next(application: "AppInfo", overridden: list[str]) -> None:
    from bot.cli.online.application import invite_link, obstacles

    to_fix = obstacles(application)
    for name in overridden:
        to_fix.append(f"another {name} is set in the environment, and wins over .env: unset it")
    for problem in to_fix:
        print(f"To fix: {problem}")
    print(f"\n1. Add the bot to your server:\n\n   {invite_link(application.id)}\n")
    what, command = keep_running()
    print(f"2. {what}:\n\n   {command}\n")
    print("3. In your server, type /play.")
