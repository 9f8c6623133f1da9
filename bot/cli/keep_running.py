"""The command that keeps the bot running on this system, from this folder."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

_UNIT = "paper-soccer.service"
# It exists only where systemd has started the machine.
_SYSTEMD = Path("/run/systemd/system")
_UNITS = Path("/etc/systemd/system")
_TEMPLATE = """\
# Written by `paper-soccer setup`.
[Unit]
Description=Paper soccer for Discord
Wants=network-online.target
After=network-online.target

[Service]
ExecStart="{python}" -m bot run
WorkingDirectory={folder}
User={user}
Restart=on-failure
# Discord resets a token after 1,000 logins in a day. This pause keeps a crash loop under that.
RestartSec=90
# The bot ends its own workers.
KillMode=mixed
TimeoutStopSec=10
NoNewPrivileges=yes

[Install]
WantedBy=multi-user.target
"""


def keep_running() -> tuple[str, str]:
    """What the command does, and the command. For systemd, the unit is written here first."""
    run = [sys.executable, "-m", "bot", "run"]
    if sys.platform == "win32":
        what = "Start it from this folder in a Command Prompt, and leave the window open"
        return what, subprocess.list2cmdline(run)
    if not _SYSTEMD.is_dir():
        what = "Start it from this folder. It then runs until the machine restarts"
        return what, f"nohup {shlex.join(run)} >> paper-soccer.log 2>&1 &"
    sudo = "sudo " if os.getuid() else ""
    if (_UNITS / _UNIT).exists():
        return "Restart the service that is already installed", f"{sudo}systemctl restart {_UNIT}"
    unit = Path(_UNIT).absolute()
    # In a unit, % starts a specifier.
    python, folder = (str(path).replace("%", "%%") for path in (sys.executable, unit.parent))
    unit.write_text(_TEMPLATE.format(python=python, folder=folder, user=os.getuid()), "utf-8")
    return (
        "Start it, now and whenever the machine starts",
        f"{sudo}cp {shlex.quote(str(unit))} {_UNITS}/ && {sudo}systemctl enable --now {_UNIT}",
    )
