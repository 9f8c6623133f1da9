"""The newcomer's one tap, which stands for `/play`, **Touch board** and the link's button."""

import json
import re

from simcord.actors import MemberActor
from simcord.builders import ChannelHandle

from bot.core.engines import BEGINNER
from bot.demo.live import LiveDiscord


async def kick_off(env: LiveDiscord, member: MemberActor, channel: ChannelHandle) -> str | None:
    """Gives the link. If the bot refuses, its reason is left in the chat."""
    started = await member.slash(channel, "play", level=str(BEGINNER), pitch="6x8")
    await env.finish_answering()
    if not (board := started.response) or board.ephemeral:
        return None
    asked = await member.click(board, label="Touch board")
    await env.finish_answering()
    for message in filter(None, (asked.response, *asked.followups)):
        if found := re.search(r'"url": "(.*?)"', json.dumps(message.components)):
            env.backend.delete_message(channel.id, message.id)
            return found[1]
    return None
