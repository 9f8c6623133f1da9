"""The least of Discord's objects that discord.py accepts."""

import itertools
import time

BOT_ID = 10**17
ALL_PERMISSIONS = 2**50 - 1
PRIVATE = 64
_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake(age=0.0):
    return (int((time.time() - age) * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id % 10_000}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0, "permissions": str(ALL_PERMISSIONS)}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Paper Soccer",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(channel_id):
    return {
        "id": str(channel_id),
        "type": 0,
        "name": "pitch",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channel_ids):
    return {
        "id": str(guild_id),
        "name": "Club",
        "member_count": 1,
        "unavailable": False,
        "members": [member(BOT_ID)],
        "channels": list(map(channel, channel_ids)),
    }


def message(channel_id, flags=0):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "flags": flags,
        "components": [],
        "attachments": [],
        "embeds": [],
    }


def interaction(interaction_id, kind, guild_id, channel_id, user_id, data):
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"interaction-secret-{interaction_id}",
        "version": 1,
        "context": 0,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(channel_id),
        "member": member(user_id),
        "app_permissions": str(ALL_PERMISSIONS),
        "authorizing_integration_owners": {"0": str(guild_id)},
        "attachment_size_limit": 10 * 2**20,
        "locale": "en-US",
        "guild_locale": "en-US",
        "data": data,
    }
