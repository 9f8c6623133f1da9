"""The application at Discord: its settings, the commands that they allow, and its servers."""

import base64
import io

from aiohttp import web
from PIL import Image

from tests.support.standin import payloads
from tests.support.standin.api import Refused

GUILD_INSTALL, USER_INSTALL = "0", "1"
OTHER_PEOPLES_DMS = 2
_SCOPES = {GUILD_INSTALL: {"applications.commands", "bot"}, USER_INSTALL: {"applications.commands"}}


def _require(condition):
    if not condition:
        raise Refused(400, 50035)


class Application:
    """`settings` are laid over the usual ones.

    By server, `everyone` and `granted` hold the permissions of @everyone and of the bot, and
    `command_permissions` what its managers have set under Integrations.
    """

    def __init__(self, api, gateway):
        self._api, self._gateway = api, gateway
        self.settings = {"integration_types_config": {GUILD_INSTALL: {}, USER_INSTALL: {}}}
        self.states_its_installs = True
        self.icon = None
        self.everyone, self.granted, self.command_permissions = {}, {}, {}

    def make_new(self):
        """As Discord creates one."""
        self.settings = {"integration_types_config": {GUILD_INSTALL: {}}}

    def routes(self):
        table = [
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/applications/@me", self._application),
            ("PATCH", "/applications/@me", self._edit_application),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("GET", "/applications/{app}/guilds/{guild}/commands/permissions", self._permissions),
            ("GET", "/users/@me/guilds", self._guilds),
            ("GET", "/guilds/{guild}/roles", self._roles),
        ]
        return [web.route(verb, f"/api{path}", self._api._served(act)) for verb, path, act in table]

    def _application(self, _):
        application = payloads.application() | self.settings
        if not self.states_its_installs:  # The field is optional.
            del application["integration_types_config"]
        return application

    def _edit_application(self, body):
        _require(body.keys() <= {"description", "icon", "integration_types_config"})
        _require(len(body.get("description", "")) <= 400)
        for kind, config in body.get("integration_types_config", {}).items():
            asked = config["oauth2_install_params"]
            _require(asked["scopes"] and {*asked["scopes"]} <= _SCOPES.get(kind, set()))
            _require("bot" in asked["scopes"] or not int(asked["permissions"]))
            asked["permissions"] = str(asked["permissions"])
        if "icon" in body:
            kind, _, data = body["icon"].partition(";base64,")
            self.icon = Image.open(io.BytesIO(base64.b64decode(data, validate=True)))
            _require(self.icon.format in ("PNG", "JPEG", "GIF"))
            _require(kind == f"data:image/{self.icon.format.lower()}")
            body["icon"] = "0" * 32
        self.settings |= body
        return self._application(body)

    def _sync(self, body, app):
        for command in body:
            installs = {str(each) for each in command.get("integration_types") or [GUILD_INSTALL]}
            _require(installs <= self.settings["integration_types_config"].keys())
            _require(
                USER_INSTALL in installs or OTHER_PEOPLES_DMS not in command.get("contexts", ())
            )
        return self._api._sync(body, app)

    def _guilds(self, query):
        _require(1 <= (limit := int(query.get("limit", 200))) <= 200)
        return [
            {"id": str(guild), "name": "Club", "permissions": self._held(self.granted, guild)}
            for guild in self._gateway.guilds
        ][:limit]

    def _roles(self, _, guild):
        permissions = self._held(self.everyone, self._joined(guild))
        return [{"id": guild, "name": "@everyone", "permissions": permissions}]

    def _permissions(self, _, app, guild):
        rules = self.command_permissions.get(self._joined(guild), [])
        return [{"application_id": app, "guild_id": guild, **rule} for rule in rules]

    def _joined(self, guild):
        if int(guild) not in self._gateway.guilds:
            raise Refused(403, 50001)
        return int(guild)

    def _held(self, holders, guild):
        return str(holders.get(guild, payloads.ALL_PERMISSIONS))
