"""The operator's settings, from the environment and `.env`."""

import io
import ipaddress
import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urlsplit

from dotenv.parser import parse_stream

from rules.text import decode_text

ENV_FILE = Path(".env")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_CONTACT_LIMIT = 200
# A link button takes 512 characters, and a link adds its secret to the address.
_URL_LIMIT = 300
_DEFAULT_PORTS = {"http": 80, "https": 443}
# Word processors curl them.
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')

NO_ENGINE = (
    "only the Beginner can play: the other levels, hints and reviews need numba, "
    "which is not installed (numba has no builds for 32-bit systems, Intel Macs or Alpine)"
)


def engine_installed() -> bool:
    return find_spec("numba") is not None


def installed_version() -> str:
    try:
        return version("paper-soccer")
    except PackageNotFoundError:
        return "not installed"


class BadConfig(ValueError):
    """A setting cannot be used. The message never holds the token."""


@dataclass(frozen=True)
class Config:
    """Each field is named as its setting is. `doctor` prints all but those with `repr=False`."""

    token: str | None = field(default=None, repr=False)
    database_path: Path = Path("paper-soccer.db")
    engine_workers: int = 1
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = None
    log_level: str = "INFO"
    backups_kept: int = 7
    operator_contact: str | None = None
    # As `read_public_url` spells it. Without one, the touch board is off.
    public_url: str | None = None
    web_host: str = "127.0.0.1"
    web_port: int = 8080
    # No setting. The demo shows the touch board inside its own page.
    demo: bool = False

    @classmethod
    def load(cls) -> "Config":
        """The environment wins over `.env` in the working directory. Blank means unset."""
        values = read_env_file() | read_environment()
        log_level = values.get("LOG_LEVEL", cls.log_level).upper()
        if log_level not in _LOG_LEVELS:
            raise BadConfig(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}")
        workers = _number(values, "ENGINE_WORKERS", range(33))
        backups = _number(values, "BACKUPS_KEPT", range(1001))
        if len(contact := values.get("OPERATOR_CONTACT", "")) > _CONTACT_LIMIT:
            raise BadConfig(f"OPERATOR_CONTACT must be at most {_CONTACT_LIMIT} characters")
        return cls(
            token=read_token(values.get("DISCORD_TOKEN", "")),
            database_path=Path(values.get("DATABASE_PATH", cls.database_path)).expanduser(),
            engine_workers=cls.engine_workers if workers is None else workers,
            monitor_host=_host(values, "MONITOR_HOST") or cls.monitor_host,
            monitor_port=_number(values, "MONITOR_PORT", range(1, 65_536)),
            log_level=log_level,
            backups_kept=cls.backups_kept if backups is None else backups,
            operator_contact=contact or None,
            public_url=read_public_url(values.get("PUBLIC_URL", "")),
            web_host=_host(values, "WEB_HOST") or cls.web_host,
            web_port=_number(values, "WEB_PORT", range(1, 65_536)) or cls.web_port,
        )


# Each field of `Config` by its name in the environment.
SETTINGS = {
    "DISCORD_TOKEN" if each.name == "token" else each.name.upper(): each
    for each in fields(Config)
    if each.name != "demo"
}


def read_environment() -> dict[str, str]:
    values = {name: unquote(name, os.environ.get(name, "")) for name in SETTINGS}
    return {name: value for name, value in values.items() if value}


def unquote(name: str, text: str) -> str:
    """What the value would mean in `.env`. `docker run --env-file` passes its quotes on."""
    text = text.strip()
    if not text.translate(_STRAIGHT_QUOTES).startswith(("'", '"')):
        return text
    try:
        return _parse(f"{name}={text}").get(name, "")
    except BadConfig:
        raise BadConfig(f"{name} has a stray quotation mark") from None


def read_env_file() -> dict[str, str]:
    return _parse(_env_text())


def save_settings(values: Mapping[str, str]) -> None:
    """Put them in `.env` for its owner's eyes only, wholly or not at all. Other lines stay."""
    text = _env_text().rstrip("\n")
    for name, value in values.items():
        old, new = rf"(?im)^[ \t]*(?:export +)?{name}[ \t]*=.*", f"{name}={value}"
        if len(around := re.split(old, text)) > 1:
            text = new.join(around)
        elif value:
            text = f"{text}\n{new}".lstrip("\n")
    target = ENV_FILE.resolve()
    try:
        # A temporary file is private from its first byte.
        handle, partial = tempfile.mkstemp(".partial", ".env.", target.parent)
        try:
            with open(handle, "w", encoding="utf-8") as file:
                file.write(f"{text}\n")
                file.flush()
                os.fsync(handle)
            os.replace(partial, target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise BadConfig(f"cannot write {target}: {error.strerror}") from error


def read_token(text: str) -> str | None:
    token = text.removeprefix("Bot ").strip()
    if not all("!" <= character <= "~" for character in token):
        raise BadConfig("DISCORD_TOKEN holds a space or a stray character: copy it again")
    return token or None


def read_public_url(text: str) -> str | None:
    """The origin as a browser spells it, then any path, with no slash at the end."""
    if not text:
        return None
    example = "such as https://soccer.example.org"
    # Only a name is ever quoted back: anything else might be a secret on the wrong line.
    if re.fullmatch(r"[\w-]{1,40}(\.[\w-]{1,40})*\.[^\W\d_]{2,12}(:\d+)?(/[\w/-]*)?", text):
        raise BadConfig(f"PUBLIC_URL must begin with https://, so write https://{text}")
    try:
        url = urlsplit(text)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise BadConfig(f"PUBLIC_URL has a bad name or port: write an address {example}") from None
    if url.scheme not in _DEFAULT_PORTS or not host:
        raise BadConfig(f"PUBLIC_URL must be an address that begins with https://, {example}")
    if url.username is not None or re.search(r"[\s\\]|/\.|//", url.netloc + url.path):
        raise BadConfig(f"PUBLIC_URL holds a space or a stray character: write one {example}")
    if url.query or url.fragment:
        raise BadConfig("PUBLIC_URL must end before its ? or #")
    # Discord refuses a link to a name without a dot.
    named = re.fullmatch(r"localhost|[\w-]+(\.[\w-]+)+|[\da-f]*:[\da-f:]+", host)
    if not named or host in ("0.0.0.0", "::") or port == 0:
        raise BadConfig(f"PUBLIC_URL must have the full name that players open, {example}")
    origin = f"{url.scheme}://[{host}]" if ":" in host else f"{url.scheme}://{host}"
    if port not in (None, _DEFAULT_PORTS[url.scheme]):
        origin += f":{port}"
    address = origin + quote(url.path.rstrip("/"), safe="/%")
    if len(address) > _URL_LIMIT:
        raise BadConfig(f"PUBLIC_URL must be at most {_URL_LIMIT} characters")
    return address


def _env_text() -> str:
    try:
        return decode_text(ENV_FILE.read_bytes()) if ENV_FILE.is_file() else ""
    except OSError as error:
        raise BadConfig(f"cannot read {ENV_FILE}: {error.strerror}") from error
    except UnicodeError as error:
        raise BadConfig(f"cannot read {ENV_FILE}: {error}") from error


def _parse(text: str) -> dict[str, str]:
    # A Windows path's backslashes are not escapes.
    text = text.translate(_STRAIGHT_QUOTES).replace("\\", "\0")
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error and "=" in binding.original.string:
            blank_lines = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            raise BadConfig(
                f"line {binding.original.line + blank_lines} of {ENV_FILE} is not NAME=value"
            )
        if binding.key and binding.value and binding.value.strip():
            values[binding.key.upper()] = binding.value.strip().replace("\0", "\\")
    return values


def _host(values: Mapping[str, str], name: str) -> str | None:
    """An IPv6 address may have the brackets that it has in a URL."""
    host = values.get(name, "").removeprefix("[").removesuffix("]")
    try:
        ipaddress.ip_address(host)
    except ValueError:
        if not re.fullmatch(r"[\w.-]*", host):
            raise BadConfig(
                f"{name} must be an address such as 127.0.0.1, with no http:// and no port"
            ) from None
    return host or None


def _number(values: Mapping[str, str], name: str, allowed: range) -> int | None:
    if name not in values:
        return None
    text = values[name]
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) in allowed):
        raise BadConfig(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}")
    return int(text)
