"""A window of tmux, a real terminal emulator, for the tests and the pictures."""

import contextlib
import functools
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from judge.dev import toolbox

PATIENCE = 60  # seconds; only a failing test waits that long


@functools.cache
def program() -> list[str]:
    return toolbox.find_tool(toolbox.TMUX, retry=False)


class Window:
    """The one window of a private server. Places count from 0 at the top left."""

    def __init__(self, socket: Path) -> None:
        self.socket = socket

    def tmux(self, *words: str | int | Path) -> str:
        command = [*program(), "-u", "-f", os.devnull, "-S", self.socket, *words]
        environment = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(
            list(map(str, command)), env=environment, encoding="utf-8"
        )

    def text(self, *flags: str) -> str:
        """What is shown. With -e it has its colours, and -J joins wrapped lines."""
        return self.tmux("capture-pane", "-p", *flags)

    def state(self, name: str) -> str:
        """One of tmux's variables, such as alternate_on."""
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def wait_for(self, pattern: str, *flags: str) -> str:
        """Return what is shown, once it holds the pattern and stands still."""
        deadline = time.monotonic() + PATIENCE
        before = None
        while (text := self.text(*flags)) != before or not re.search(
            pattern, text, re.M
        ):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{pattern!r} never came:\n{text}")
            before = text
            time.sleep(0.01)
        return text

    def press(self, *keys: str) -> None:
        """Press keys that tmux has names for: Up, Enter, Escape, C-u."""
        self.tmux("send-keys", *keys)

    def send(self, text: str) -> None:
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def type(self, line: str) -> None:
        self.send(line + "\r")

    def click(self, x: int, y: int, button: int = 0) -> None:
        """Send what a terminal sends for a click, if it was asked to."""
        if self.state("mouse_sgr_flag") == self.state("mouse_any_flag") == "1":
            report = f"\x1b[<{button};{x + 1};{y + 1}"
            self.send(f"{report}M{report}m" if button < 64 else f"{report}M")

    def resize(self, width: int, height: int) -> None:
        self.tmux("resize-window", "-x", width, "-y", height)


@contextlib.contextmanager
def open_window(
    folder: Path, command: list[str], width: int = 80, height: int = 24
) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as private:  # a socket's path must be short
        window = Window(Path(private) / "tmux")
        size = "-x", str(width), "-y", str(height)
        settings = f"XDG_STATE_HOME={folder}/state", "TERM=tmux-256color"
        window.tmux(
            *("set", "-g", "status", "off", ";", "set", "-g", "exit-empty", "off", ";"),
            *("new-session", "-d", *size, "-c", str(folder), "env", *settings),
            *command,
        )
        try:
            yield window
        finally:
            window.tmux("kill-server")
