"""A short visit to Discord's API, and one line for each way in which it can fail."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
import discord

from bot.cli.common import Failure, require_token_shape

Result = TypeVar("Result")

# discord.py sets no limit of its own.
_SECONDS = 30.0
_AUTHENTICATION_FAILED = 4004


class Refused(Failure):
    """Discord took the token, and said no to the request."""


def visit(token: str, work: Callable[[discord.Client], Awaitable[Result]]) -> Result:
    """Do the work with a client that is logged in. It never connects, so a running bot goes on."""

    async def logged_in() -> Result:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            async with asyncio.timeout(_SECONDS):
                await client.login(token)
                return await work(client)

    with failures_named(token):
        return asyncio.run(logged_in())


@contextmanager
def failures_named(token: str) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise _rejected(token) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _rejected(token) from None
        raise Failure(f"Discord hung up: {error}") from None
    except discord.HTTPException as error:
        # Cloudflare answers with a whole page.
        said = " ".join(str(error).replace(token, "[token]").split())[:200]
        if error.status >= 500 or error.status == 429:
            raise Failure(f"Discord is busy or down ({said}): try again later") from None
        raise Refused(f"Discord refused ({said})") from None
    except (discord.GatewayNotFound, aiohttp.ClientError, TimeoutError) as error:
        cause = str(error).replace(token, "[token]") or "no answer came"
        raise Failure(f"cannot reach Discord ({cause}): check the network") from None


def _rejected(token: str) -> Failure:
    require_token_shape(token)
    return Failure(
        "Discord rejected DISCORD_TOKEN: reset it on the application's Bot page and copy it again"
    )
