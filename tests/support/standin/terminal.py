"""`paper-soccer` as an operator meets it: on a terminal, with the stand-in for Discord."""

import multiprocessing
import os
import runpy
import signal
import sys
from contextlib import contextmanager, suppress

from bot.config import SETTINGS
from tests.support.standin import until

CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    """`screen` is all that it has shown, with the echo of what was typed."""

    def __init__(self, keyboard, process):
        self._keyboard, self._process = keyboard, process
        self._shown, self._answered = b"", 0

    @property
    def screen(self):
        with suppress(OSError):  # Nothing more for now, or the program has ended.
            while more := os.read(self._keyboard, 4096):
                self._shown += more
        return self._shown.decode(errors="replace").replace("\r\n", "\n")

    async def answer(self, prompt, keys):
        def asked():
            ended = self._process.exitcode is not None
            found = prompt in self.screen[self._answered :]
            assert found or not ended, self.screen
            return found

        await until(asked)
        self._answered = len(self.screen)
        os.write(self._keyboard, keys.encode())

    async def status(self):
        # Reading the screen keeps the program from waiting for room on it.
        await until(lambda: self.screen is not None and self._process.exitcode is not None)
        return self._process.exitcode


@contextmanager
def on_terminal(folder, port, *arguments, **settings):
    """Imports are most of a start, so the process is a fork of one that has done them."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["discord", "bot.cli.online.diagnosis", __name__])
    keyboard, device = os.openpty()
    os.set_blocking(keyboard, False)
    command = [str(port), *arguments]
    process = forks.Process(target=_launch, args=(os.ttyname(device), folder, command, settings))
    process.start()
    try:
        yield Terminal(keyboard, process)
    finally:
        process.kill()
        process.join()
        os.close(keyboard)
        os.close(device)


def _launch(device, folder, command, settings):
    os.login_tty(os.open(device, os.O_RDWR))
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Tests in the background ignore it.
    os.chdir(folder)
    for name in SETTINGS:
        os.environ[name] = settings.get(name, "")
    sys.argv[1:] = command
    runpy.run_module("tests.support.standin.launch", run_name="__main__")
