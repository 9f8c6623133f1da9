"""Discord's HTTP API, with its deadlines, its rate limits and its errors."""

import math
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from types import SimpleNamespace

from aiohttp import web
from discord.utils import _from_json, _to_json  # With orjson, where that is installed.

from tests.support import api_limits
from tests.support.standin import payloads

ANSWER_SECONDS, TOKEN_SECONDS, NONCE_SECONDS = 3, 15 * 60, 120
FILE_LIMIT = 10 * 2**20
# Requests, and the seconds in which they are counted. Discord publishes only the global limit.
GLOBAL_LIMIT, ROUTE_LIMITS = (50, 1), {"channel": (5, 5), "token": (5, 2)}
REPLY, THINKING, DEFERRED, UPDATE = 4, 5, 6, 7
ENTRY_POINT = 4
_CHANNEL_ERRORS = {"deleted": (404, 10003), "locked": (403, 160005), "forbidden": (403, 50013)}


@dataclass
class Interaction:
    payload: dict
    sent_at: float
    source_id: str | None
    # What its token calls `@original`.
    message_id: str | None
    answered_at: float | None = None
    answer: int | None = None
    # When its latest follow-up came.
    told_at: float | None = None
    said: list = field(default_factory=list)
    follow_up_ids: set = field(default_factory=set)

    @property
    def seconds(self):
        return self.answered_at - self.sent_at

    @property
    def expired(self):
        return not self.answer and time.monotonic() - self.sent_at > ANSWER_SECONDS


class Refused(Exception):
    def __init__(self, status, code=0, retry_after=None, is_global=False):
        body, headers = {"message": "refused", "code": code}, {}
        if retry_after is not None:
            body |= {"retry_after": retry_after, "global": is_global}
            # discord.py takes a 429 without Via for a ban by Cloudflare.
            headers = {"Retry-After": str(math.ceil(retry_after)), "Via": "1.1 stand-in"}
            headers |= {"X-RateLimit-Global": "true"} if is_global else {}
        self.response = _json(body, status, headers)


class Banned(Refused):
    """Cloudflare's 429: a page of HTML, with no JSON and no Via."""

    def __init__(self, seconds):
        self.response = web.Response(
            status=429,
            text="<html>error code: 1015</html>",
            content_type="text/html",
            headers={"Retry-After": str(math.ceil(seconds))},
        )


def _json(body, status=200, headers=None):
    # discord.py wants this content type exactly, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=_to_json(body).encode(), status=status, headers=headers)


class Api:
    """`trouble` is awaited before each request, and may sleep or raise `Refused`.

    `channel_states` holds "deleted", "archived", "locked" or "forbidden". `on_change` hears of
    each message as it is stored, and may raise `Refused` to lose the answer. `watchers` hear of
    one message each, by its id. `global_requests` holds when each request came that counts against
    the global limit.
    """

    def __init__(self, token, gateway):
        self._token, self._gateway = token, gateway
        self.messages, self.interactions, self.channel_states = {}, {}, {}
        self.commands, self.violations = [], []
        self.requests, self.statuses = Counter(), Counter()
        self.trouble = self.on_change = None
        self.watchers, self.global_requests = {}, []
        self._windows, self._nonces = {}, {}

    def routes(self):
        commands, hook = "/applications/{app}/commands", "/webhooks/{app}/{token}"
        table = [
            ("GET", "/users/@me", lambda *_: payloads.user(payloads.BOT_ID)),
            ("GET", "/users/{user}", lambda _, user: payloads.user(int(user))),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/gateway/bot", self._shards),
            ("GET", commands, lambda *_, app: self.commands),
            ("POST", "/interactions/{number}/{secret}/callback", self._callback),
            ("POST", hook, self._follow_up),
            ("GET", hook + "/messages/{message}", self._fetch_by_token),
            ("PATCH", hook + "/messages/{message}", self._edit_by_token),
            ("DELETE", hook + "/messages/{message}", self._delete_by_token),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._send),
            ("GET", "/channels/{channel}/messages/{message}", self._fetch),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete),
        ]
        return [web.route(verb, f"/api{path}", self._served(act)) for verb, path, act in table]

    def _served(self, act):
        async def serve(request):
            self.requests[act.__name__.strip("_")] += 1
            try:
                body = await self._body(request)
                if self.trouble:
                    await self.trouble(request, body)
                headers = self._admit(request)
                answer = act(body, **request.match_info)
                silent = act == self._callback and "with_response" not in request.query
                response = web.Response(status=204) if silent else _json(answer, headers=headers)
            except Refused as refused:
                response = refused.response
            except ConnectionError:  # The bot was killed in the middle of its request.
                response = web.Response(status=400)
            self.statuses[response.status] += 1
            return response

        return serve

    async def _body(self, request):
        if not request.can_read_body:
            return dict(request.query)
        # aiohttp's own parsers would take a good share of a load test's processor.
        if request.headers["Content-Type"].startswith("application/json"):
            body = await request.json()
        else:
            boundary = request.headers["Content-Type"].partition("boundary=")[2].encode()
            for part in (await request.read()).split(b"--" + boundary)[1:-1]:
                headers, _, data = part.partition(b"\r\n\r\n")
                if b'name="payload_json"' in headers:
                    body = _from_json(data)
                elif len(data) > FILE_LIMIT:
                    raise Refused(413, 40005)
        try:
            api_limits.check_limits(SimpleNamespace(json=body))
        except AssertionError as error:
            self.violations.append((request.path, error))
            raise Refused(400, 50035) from error
        return body

    def _admit(self, request):
        keys = request.match_info
        if "secret" not in keys and "token" not in keys:
            if request.headers.get("Authorization") != f"Bot {self._token}":
                raise Refused(401)
            self.global_requests.append(time.monotonic())
            self._count("global", *GLOBAL_LIMIT)
        for kind, limit in ROUTE_LIMITS.items():
            if kind in keys:
                return self._count((request.method, keys[kind]), *limit)
        return {}

    def _count(self, bucket, limit, seconds):
        now, window = time.monotonic(), self._windows.setdefault(bucket, deque())
        if window and now - window[0] >= seconds:
            window.clear()
        reset_after = window[0] + seconds - now if window else seconds
        if len(window) >= limit:
            raise Refused(429, retry_after=reset_after, is_global=bucket == "global")
        window.append(now)
        return {
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(limit - len(window)),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
            "X-RateLimit-Bucket": bucket[0],
        }

    def _shards(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = self._gateway
        return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": limit}

    def _sync(self, body, app):
        had, has = ({each.get("type") for each in listed} for listed in (self.commands, body))
        if ENTRY_POINT in had - has:
            raise Refused(400, 50240)
        extra = {"application_id": app, "version": "1", "description": ""}
        self.commands = [{**extra, **each, "id": str(payloads.snowflake())} for each in body]
        return self.commands

    def _callback(self, body, number, secret):
        interaction = self.interactions.get(secret)
        if interaction and interaction.answer:
            raise Refused(400, 40060)
        if not interaction or time.monotonic() - interaction.sent_at > ANSWER_SECONDS:
            raise Refused(404, 10062)
        kind, data, message = body["type"], body.get("data") or {}, None
        if kind == UPDATE and interaction.message_id not in self.messages:
            raise Refused(404, 10008)
        interaction.answer, interaction.answered_at = kind, time.monotonic()
        if kind in (REPLY, THINKING):
            message = payloads.message(interaction.payload["channel_id"], data.get("flags", 0))
            self.messages[message["id"]], interaction.message_id = message, message["id"]
            interaction.said.append(message)
            self._store(message["id"], data)
        elif kind == UPDATE:
            message = self._store(interaction.message_id, data)
        receipt = {"id": number, "type": interaction.payload["type"]}
        if not message:
            return {"interaction": receipt, "resource": {"type": kind}}
        receipt["response_message_id"] = message["id"]
        receipt["response_message_ephemeral"] = bool(message["flags"] & payloads.PRIVATE)
        return {"interaction": receipt, "resource": {"type": kind, "message": message}}

    def _holder(self, token):
        interaction = self.interactions.get(token)
        if interaction and not interaction.answer:
            raise Refused(404, 10015)
        if not interaction or time.monotonic() - interaction.sent_at > TOKEN_SECONDS:
            raise Refused(401, 50027)
        state = self.channel_states.get(int(interaction.payload["channel_id"]))
        if state in ("deleted", "archived", "locked"):
            raise Refused(*_CHANNEL_ERRORS.get(state, (400, 50083)))
        return interaction

    def _follow_up(self, body, app, token):
        interaction = self._holder(token)
        interaction.said.append(self.post(interaction.payload["channel_id"], body))
        interaction.told_at = time.monotonic()
        interaction.follow_up_ids.add(interaction.said[-1]["id"])
        return interaction.said[-1]

    def _reached_by(self, token, message):
        """Discord promises a token only `@original` and its own follow-ups."""
        interaction = self._holder(token)
        if message == "@original":
            return interaction.message_id
        if message not in interaction.follow_up_ids:
            self.violations.append((message, "is no follow-up of the token that names it"))
            raise Refused(404, 10008)
        return message

    def _fetch_by_token(self, _, app, token, message):
        return self._find(self._reached_by(token, message))

    def _edit_by_token(self, body, app, token, message):
        return self._store(self._reached_by(token, message), body)

    def _delete_by_token(self, _, app, token, message):
        return self.messages.pop(self._reached_by(token, message), {})

    def _open_dm(self, body):
        """Its channel has the person's own id."""
        user_id = int(body["recipient_id"])
        return {"id": str(user_id), "type": 1, "recipients": [payloads.user(user_id)]}

    def _enter(self, channel):
        if error := _CHANNEL_ERRORS.get(self.channel_states.get(int(channel))):
            raise Refused(*error)

    def _history(self, query, channel):
        self._enter(channel)
        found = [each for each in self.public(channel) if int(each["id"]) > int(query["after"])]
        return found[: int(query["limit"])][::-1]

    def _send(self, body, channel):
        self._enter(channel)
        self.channel_states.pop(int(channel), None)  # Sending reopens an archived thread.
        sent_at, message = self._nonces.get(body.get("nonce"), (0, None))
        if message and body.get("enforce_nonce") and time.monotonic() - sent_at < NONCE_SECONDS:
            return message
        return self.post(channel, body)

    def _fetch(self, _, channel, message):
        self._enter(channel)
        return self._find(message)

    def _delete(self, _, channel, message):
        self._enter(channel)
        return self.messages.pop(self._find(message)["id"])

    def _edit(self, body, channel, message):
        self._enter(channel)
        if self.channel_states.get(int(channel)) == "archived":
            raise Refused(400, 50083)
        return self._store(message, body)

    def post(self, channel, body):
        message = payloads.message(channel, body.get("flags", 0))
        self.messages[message["id"]] = message
        if nonce := body.get("nonce"):
            self._nonces[nonce] = time.monotonic(), message
        return self._store(message["id"], body)

    def defer(self, token):
        """A private deferral that Discord took, though the bot never heard so."""
        number = self.interactions[token].payload["id"]
        self._callback({"type": THINKING, "data": {"flags": payloads.PRIVATE}}, number, token)

    def forget_nonces(self):
        self._nonces.clear()

    def public(self, channel):
        found = (each for each in self.messages.values() if each["channel_id"] == str(channel))
        return [each for each in found if not each["flags"] & payloads.PRIVATE]

    def _find(self, message_id):
        if message_id not in self.messages:
            raise Refused(404, 10008)
        return self.messages[message_id]

    def _store(self, message_id, body):
        message = self._find(message_id)
        message.update({key: body[key] for key in ("content", "components") if body.get(key)})
        if watcher := self.watchers.get(message_id):
            watcher(message)
        if self.on_change:
            self.on_change(message)
        return message
