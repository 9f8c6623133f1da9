"""simcord's preview of one channel, made into a live one of every channel and thread."""

import asyncio
from collections.abc import Mapping
from typing import Any

from simcord.backend.errors import SetupError
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.history import keep_in_view
from bot.demo.kick_off import kick_off
from bot.demo.live import LiveDiscord
from bot.demo.scene import Scene
from bot.demo.server import PageServer
from bot.demo.speed import QuickPictures
from bot.demo.turns import Turns

_WATCH_SECONDS = 0.1
_LONGEST_SKIP = 86_400
_INTERACTIONS = ("click", "select", "run_command", "modal_submit")


class PlayersPreview(Preview):
    """The page asks for more things, `go`, `dismiss`, `skip` and `kickOff`, in its "refresh"."""

    def __init__(self, env: LiveDiscord, scene: Scene, turns: Turns) -> None:
        home = scene.servers[0]
        super().__init__(
            env,
            home.channel,
            (home.members[scene.seats[0].id],),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server, self._media_worker = PageServer(self), QuickPictures()
        self._live, self._scene, self._turns = env, scene, turns
        self._one_at_a_time = asyncio.Lock()
        # By the id of the page that asked.
        self._kick_off_links: dict[str, str | None] = {}
        keep_in_view(lambda page: {page.target_id, *turns.recent_boards})

    async def keep_live(self) -> None:
        """Show what the bot does by itself. simcord publishes only after a viewer's own action."""
        while self._active:
            if self.env.http_requests or self._turns.unread:
                async with self._one_at_a_time:
                    self.env.http_requests.clear()
                    self.env.backend.transcript.clear()
                    await self._turns.read()
                    if self._active:
                        await self.refresh()
            await asyncio.sleep(_WATCH_SECONDS)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            page = self._get_page(context_id)
            if isinstance(body, Mapping):
                if (latest := page.latest_action) and latest.request_id == body.get("request_id"):
                    return self._replay_response(page, latest)  # The page missed the answer.
                if isinstance(seconds := body.get("skip"), int) and 0 < seconds <= _LONGEST_SKIP:
                    await self._live.skip(seconds)
                if body.get("kickOff"):
                    server, channel = self._scene.channels()[page.channel_id]
                    member = server.members[page.viewer.id]
                    self._kick_off_links[page.id] = await kick_off(self._live, member, channel)
                # The page may not have fetched the last refresh yet, which would lose its click.
                # Telling a stale click from a fresh one is the bot's job.
                body = {**body, "published_revision": page.revision}
                self._turns.acting = page.id if body.get("kind") in _INTERACTIONS else None
            self._advance_presentation_time()
            try:
                return await super()._action(context_id, body)
            finally:
                self._turns.acting = None
                await self._turns.read()

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind == "refresh" and "go" in body:
            self._go(page, body["go"])
        elif kind == "refresh" and "dismiss" in body:
            self._dismiss(page, str(body["dismiss"]))
        elif kind in ("run_command", "send_message"):
            page.window_end_id = None
        # simcord sends commands and messages to this one channel, whatever the page shows.
        if place := self._scene.channels().get(page.channel_id):
            self.channel = place[1]
        return super()._prepare_action(page, kind, body)

    def _go(self, page: _Page, where: Any) -> None:
        """Show a `channel` from a `seat`, with a `message` however old."""
        try:
            server, channel = self._scene.channels()[int(where["channel"])]
            member = server.members[int(where["seat"])]
            message_id = int(where.get("message") or 0)
        except (KeyError, TypeError) as error:
            raise SetupError("that seat is not in that channel") from error
        self._redact_page_receipts(page)
        self._reset_queries(page)
        page.viewer, page.channel_id = member, channel.id
        page.generation += 1
        page.modal = page.modal_handle = None
        message = self.env.backend.messages.get(channel.id, {}).get(message_id)
        page.target_id = message_id if message and message.visible_to(member.id) else None
        page.window_end_id = None

    def _dismiss(self, page: _Page, message_id: str) -> None:
        message = self._target_message(page, int(message_id))
        if not message.is_ephemeral:
            raise SetupError("only a private message can be dismissed")
        self.env.backend.delete_message(page.channel_id, message.id)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self._scene.servers[0].channel
        page = super()._open_page(viewer_id, target_id)
        # simcord would stay on the messages around the one that was last when the demo started.
        page.target_id = page.window_end_id = None
        self._publish(page, reason="initial")
        return page

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        seats = self._scene.seats
        return super()._page_payload(page) | {
            "demo": {
                "seats": [{"id": str(seat.id), "name": seat.global_name} for seat in seats],
                "channels": [
                    {
                        "id": str(channel.id),
                        "name": channel.name,
                        "server": server.guild.name,
                        "thread": channel._channel.is_thread,
                        "seats": [str(seat_id) for seat_id in server.members],
                    }
                    for server, channel in self._scene.channels().values()
                ],
                "matches": self._turns.matches,
                "skipped": self._live.skipped,
                "touchBoard": self._live.touch_board,
                "kickOffLink": self._kick_off_links.get(page.id),
            }
        }
