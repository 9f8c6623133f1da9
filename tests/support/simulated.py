"""The parts of simcord's private API that the tests need, and nothing else."""

import copy
from collections import defaultdict
from contextlib import contextmanager, suppress

import simcord.env
from discord import Permissions
from simcord import ChannelHandle, Env, InteractionResult, ResponseMessage, UserHandle, interactions
from simcord.backend import errors, serializers
from simcord.backend.command_access import command_access
from simcord.http import router

_OBFUSCATED = 1 << 17
_EXTRA_WAITS = 4
_channel_payload = serializers.channel_payload


def _obfuscated_if_hidden(backend, channel):
    """As Discord sends a channel that the bot cannot view."""
    payload, guild_id = _channel_payload(backend, channel), channel.guild_id
    if not guild_id or channel.is_thread or channel.id not in backend.channels:
        return payload
    with_children = [c for c in backend.channels.values() if channel.id in (c.id, c.parent_id)]
    rights = (
        backend.compute_permissions(guild_id, backend.bot_user.id, c.id) for c in with_children
    )
    if any(Permissions(each).view_channel for each in rights):
        return payload
    view = str(Permissions(view_channel=True).value)
    return payload | {
        "name": "___hidden___",
        "topic": None,
        "flags": _OBFUSCATED,
        "permission_overwrites": [{"id": str(guild_id), "type": 0, "allow": "0", "deny": view}],
    }


serializers.channel_payload = _obfuscated_if_hidden


@router.route("GET", "/applications/{application_id}/guilds/{guild_id}/commands/permissions")
def _all_command_permissions(request):
    backend = request.backend
    keys = [key for key in backend.command_permissions if key[0] == request.int_arg("guild_id")]
    return [_command_permissions(backend, *key) for key in keys]


def _command_permissions(backend, guild_id, target_id):
    return {
        "id": str(target_id),
        "application_id": str(backend.application_id),
        "guild_id": str(guild_id),
        "permissions": backend.command_permissions[guild_id, target_id],
    }


def _command(env, name):
    return next(each for each in env.backend.commands[None].values() if each["name"] == name)


def set_in_integrations(env, server, command, *, roles=(), users=(), channels=()):
    """Allow or deny a command, or with None all of them. Each dict holds a verdict by id."""
    target_id = int(_command(env, command)["id"]) if command else env.backend.application_id
    entries = [
        {"id": str(whom), "type": kind, "permission": allowed}
        for kind, verdicts in enumerate((roles, users, channels), 1)
        for whom, allowed in dict(verdicts).items()
    ]
    env.backend.set_command_permissions(server.id, target_id, entries)
    payload = _command_permissions(env.backend, server.id, target_id)
    emit(env, "APPLICATION_COMMAND_PERMISSIONS_UPDATE", payload)


def may_type(env, user, channel, command):
    """simcord's own verdict on whether Discord offers the command."""
    found = _command(env, command)
    return command_access(env.backend, found, user_id=user.id, channel_id=channel.id).allowed


class PatientEnv(Env):
    """Gives up only on a bot that hangs, however slow the machine is."""

    def __init__(self, bot):
        # Settling waits for every timer within this time, so it is under the duties' ten seconds.
        super().__init__(bot, settle_timeout=9)

    async def _settle_internal(self, **options):
        options |= {"timeout": None, "_deadline": None}
        for _ in range(_EXTRA_WAITS):
            with suppress(TimeoutError):
                return await super()._settle_internal(**options)
        return await super()._settle_internal(**options)

    async def _advance_to(self, target, _deadline):
        """Each stop on the way has the time limit, and not a whole season together."""
        await super()._advance_to(target, self._loop.time() + 3600)


def leave_timers_to_advance_time(monkeypatch):
    """Otherwise settling really waits for any timer that is due within its time limit."""
    is_parked = simcord.env._callback_is_parked

    def parked_sooner(state, record, deadline):
        return is_parked(state, record, min(deadline, state.loop.time() + 0.5))

    monkeypatch.setattr(simcord.env, "_callback_is_parked", parked_sooner)


def snapshot(env, message):
    """The message as a client holds it now, for a click that arrives after it has changed."""
    channel_id = getattr(message, "channel_id", None) or message.channel.id
    stored = env.backend.get_message(channel_id, message.id)
    return copy.deepcopy(dict(serializers.message_payload(env.backend, stored)))


def messages(env, channel_id):
    """Every message in the channel, private ones too, oldest first. Each stays current."""
    return [ResponseMessage(env, each) for each in env.backend.messages[channel_id].values()]


def is_for(env, message, user):
    """Whether the private message is shown to that person."""
    return env.backend.get_message(message.channel_id, message.id).visible_to(user.id)


def emit_click(env, user, seen, custom_id, values=None):
    """Send a click on a snapshot, with any id at all. Settle the environment afterwards."""
    channel = env.backend.get_channel(int(seen["channel_id"]))
    data = {"custom_id": custom_id, "component_type": 2}
    if values is not None:
        data |= {"component_type": 3, "values": values}
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=channel.id,
        guild_id=channel.guild_id,
        user_id=user.id,
        data=data,
    )
    payload["message"] = seen
    record.source_message_id = int(seen["id"])
    env.backend.emit("INTERACTION_CREATE", payload)
    return InteractionResult(env, record)


def emit_command(env, user, channel, name, **options):
    """Send a command with text options. Settle the environment afterwards."""
    typed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
    record, payload = interactions.base_payload(
        env.backend,
        type=2,
        channel_id=channel.id,
        guild_id=channel.guild.id,
        user_id=user.id,
        data={"id": "1", "name": name, "type": 1, "options": typed},
    )
    env.backend.emit("INTERACTION_CREATE", payload)
    return InteractionResult(env, record)


@contextmanager
def recording_by_server(env):
    """A dict that fills with every request and file as bytes, by the server that it reaches."""
    original, sent, servers = router.dispatch, defaultdict(list), {}

    def dispatch(backend, method, path, **request):
        kind, *parts = path.strip("/").split("/")
        if kind == "channels":
            server_id = backend.get_channel(int(parts[0])).guild_id
        else:
            server_id = servers[parts[1]] if kind in ("interactions", "webhooks") else None
        sent[server_id].append(f"{path} {request.get('json')}".encode())
        sent[server_id] += [file.fp.getvalue() for file in request.get("files") or ()]
        return original(backend, method, path, **request)

    router.dispatch = dispatch
    try:
        with overriding(lambda asked: servers.update({asked["token"]: int(asked["guild_id"])})):
            yield sent
    finally:
        router.dispatch = original


@contextmanager
def _answering(answer):
    """`answer` gets each request, and a function that gives simcord's own answer to it."""
    original = router.dispatch

    def dispatch(backend, method, path, **request):
        return answer(method, path, request, lambda: original(backend, method, path, **request))

    router.dispatch = dispatch
    try:
        yield
    finally:
        router.dispatch = original


def application(**fields):
    """Lay these over the application, which simcord says is owned by the bot."""

    def answer(_method, path, _request, usual):
        return usual() | fields if path.endswith("/applications/@me") else usual()

    return _answering(answer)


def user_payload(env, user):
    return dict(serializers.user_payload(env.backend.get_user(user.id)))


def direct_messages(env, user):
    return messages(env, env.backend.get_dm_channel(user.id).id)


def threads(env):
    return [each for each in env.backend.channels.values() if each.is_thread]


def refusing_pictures_in_replies():
    """Discord is reported to refuse a gallery that is edited into an interaction's reply."""

    def answer(method, path, request, usual):
        if method == "PATCH" and path.startswith("/webhooks/") and request.get("files"):
            raise errors.invalid_form_body("the referenced attachment was not found")
        return usual()

    return _answering(answer)


def emit(env, event, payload):
    env.backend.emit(event, payload)


@contextmanager
def unheard(env):
    """What happens meanwhile is not sent to the bot."""
    env.backend.emit = lambda *_, **__: None
    try:
        yield
    finally:
        del env.backend.emit


def announce_server(env, server, after_outage=False):
    """As Discord announces a server that has just added the bot, or is available again."""
    payload = dict(serializers.guild_create_payload(env.backend, server._guild))
    del payload["unavailable"]
    emit(env, "GUILD_CREATE", payload | ({"unavailable": False} if after_outage else {}))


def delete_message(env, message):
    env.backend.delete_message(message.channel_id, message.id)


def bot_as_option(env):
    return UserHandle(env, env.backend.bot_user)


def clear_faults(env):
    env.backend.faults.clear()


def take_errors(env):
    """What discord.py raised so far, which then no longer fails the test."""
    taken = list(env._errors)
    env._errors.clear()
    return taken


def command_payloads(env):
    return next(
        r.json for r in reversed(env.http_requests) if r.path.endswith("/commands") and r.json
    )


@contextmanager
def overriding(change):
    """Alter each interaction's payload, for the contexts and languages that simcord lacks."""
    original = interactions.base_payload

    def altered(*args, **kwargs):
        record, payload = original(*args, **kwargs)
        change(payload)
        return record, payload

    interactions.base_payload = altered
    try:
        yield
    finally:
        interactions.base_payload = original


def speaking(locale):
    return overriding(lambda payload: payload.update(locale=locale))


def group_dm(installer):
    """Make the channel look like a group DM, where the app is installed only by that user."""

    def change(payload):
        if member := payload.pop("member", None):
            payload["user"] = member["user"]
        payload.pop("guild_id", None)
        payload.pop("guild_locale", None)
        payload["channel"] = {"id": payload["channel_id"], "type": 3, "owner_id": installer.id}
        payload["context"] = 2
        payload["authorizing_integration_owners"] = {"1": str(installer.id)}

    return overriding(change)


def server_without_the_bot(server_id):
    """Make the channel look like one in a server that installed only the commands."""

    def change(payload):
        payload["guild_id"] = payload["channel"]["guild_id"] = str(server_id)
        payload["authorizing_integration_owners"] = {"0": str(server_id)}

    return overriding(change)


def nicknamed(user, nickname):
    def change(payload):
        if payload["member"]["user"]["id"] == str(user.id):
            payload["member"]["nick"] = nickname

    return overriding(change)


def private_thread(env, channel, owner, *members):
    """A private thread that the bot is not in, and so has never been told of."""
    thread = env.backend.create_thread(channel.id, "den", owner.id, type=12, broadcast=False)
    thread.thread_members.update({each.id: env.backend.now_iso() for each in members})
    return ChannelHandle(env, channel.guild, thread)


def lacking(permission):
    """The simulated bot may do everything, which a real invitation does not ask for."""

    def change(payload):
        permissions = Permissions(int(payload["app_permissions"]))
        permissions.update(administrator=False, **{permission: False})
        payload["app_permissions"] = str(permissions.value)

    return overriding(change)


@contextmanager
def replies_forced_private(env):
    """As Discord treats a user install's replies where external apps are not allowed."""
    original = router.RequestContext.body

    def body(context):
        content = original(context)
        if isinstance(content, dict) and content.get("type") == 4 and "data" in content:
            content["data"]["flags"] = content["data"].get("flags", 0) | 64
        return content

    router.RequestContext.body = body
    try:
        yield
    finally:
        router.RequestContext.body = original
