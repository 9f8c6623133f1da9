"""The operator's settings, from the environment and `.env`."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from dotenv.parser import parse_stream

from rules.text import decode_text

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")

NO_ENGINE = (
    "the computer player is off: it needs numba, which is not installed "
    "(numba has no builds for 32-bit systems, Intel Macs or Alpine)"
)


def engine_installed() -> bool:
    return find_spec("numba") is not None


class BadConfig(ValueError):
    """A setting cannot be used. The message never holds the token."""


@dataclass(frozen=True)
class Config:
    token: str | None = field(default=None, repr=False)
    database_path: Path = Path("paper-soccer.db")
    engine_workers: int = 1
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = None
    log_level: str = "INFO"
    backups_kept: int = 7

    @classmethod
    def load(cls) -> "Config":
        """The environment wins over `.env` in the working directory. Blank means unset."""
        environment = {name: text.strip() for name, text in os.environ.items() if text.strip()}
        values = read_env_file(Path(".env")) | environment
        log_level = values.get("LOG_LEVEL", cls.log_level).upper()
        if log_level not in _LOG_LEVELS:
            raise BadConfig(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}")
        workers = _number(values, "ENGINE_WORKERS", range(33))
        backups = _number(values, "BACKUPS_KEPT", range(1001))
        return cls(
            token=_token(values.get("DISCORD_TOKEN", "")),
            database_path=Path(values.get("DATABASE_PATH", cls.database_path)).expanduser(),
            engine_workers=cls.engine_workers if workers is None else workers,
            monitor_host=values.get("MONITOR_HOST", cls.monitor_host),
            monitor_port=_number(values, "MONITOR_PORT", range(1, 65_536)),
            log_level=log_level,
            backups_kept=cls.backups_kept if backups is None else backups,
        )


def read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        raise BadConfig(f"cannot read {path}: {error.strerror}") from error
    # Word processors curl quotes, and a Windows path's backslashes are not escapes.
    text = text.translate(str.maketrans("“”„‘’", '"""\'\'')).replace("\\", "\0")
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error and "=" in binding.original.string:
            blank_lines = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            raise BadConfig(
                f"line {binding.original.line + blank_lines} of {path} is not NAME=value"
            )
        if binding.key and binding.value and binding.value.strip():
            values[binding.key.upper()] = binding.value.strip().replace("\0", "\\")
    return values


def _token(text: str) -> str | None:
    token = text.removeprefix("Bot ").strip()
    if not all("!" <= character <= "~" for character in token):
        raise BadConfig("DISCORD_TOKEN holds a space or a stray character: copy it again")
    return token or None


def _number(values: Mapping[str, str], name: str, allowed: range) -> int | None:
    if name not in values:
        return None
    text = values[name]
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) in allowed):
        raise BadConfig(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}")
    return int(text)
