"""Have a process forked by a server that has loaded its code already."""

import atexit
import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Sequence
from typing import IO

from ..base.errors import JudgeError


class ForkServer:
    """A server, as in checking/server.py. It ends when we do, even by kill -9."""

    def __init__(self, command: Sequence[str], argument: str) -> None:
        self._socket, theirs = socket.socketpair()
        self._lock = threading.Lock()
        with theirs:
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno()), argument],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,
            )
        atexit.register(self._process.kill)

    def start(
        self, arguments: Sequence[str], folder: str, group: int, errors: IO[bytes]
    ) -> "Forked":
        (heard, to_it), (from_it, said), (news, told) = os.pipe(), os.pipe(), os.pipe()
        request = json.dumps([group, folder, arguments]).encode()
        with self._lock:  # until it answers, so that no two requests run together
            try:
                socket.send_fds(
                    self._socket, [request], [heard, said, errors.fileno(), told]
                )
            finally:
                for descriptor in (heard, said, told):
                    os.close(descriptor)
            return Forked(to_it, from_it, news)


class Forked:
    """What a dialogue needs of a Popen. The process tells its id, then its status."""

    def __init__(self, stdin: int, stdout: int, news: int) -> None:
        self.stdin, self.stdout = os.fdopen(stdin, "wb", 0), os.fdopen(stdout, "rb", 0)
        self._news = os.fdopen(news, "rb")
        self.returncode = -signal.SIGKILL.value  # unless it lives to tell
        if not (pid := self._news.readline()):
            raise JudgeError("cannot start the interactor")
        self.pid = int(pid)

    def wait(self) -> int:
        self.returncode = int(self._news.readline() or self.returncode)
        return self.returncode

    def __enter__(self) -> "Forked":
        return self

    def __exit__(self, *_: object) -> None:
        for file in (self.stdin, self.stdout, self._news):
            file.close()
