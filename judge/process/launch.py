"""Talk to the C launcher, which runs one program at a time under limits."""

import contextlib
import os
import select
import signal
import socket
import subprocess
import threading
from collections import deque
from collections.abc import Sequence

from ..base.errors import CancelledError, JudgeError
from ..base.text import excerpt
from .request import Limit, Outcome, Request, Talk
from .toolchain import launcher_binary

_PATIENCE_MS = 100


class Launcher:
    """One launcher process. Requests may be sent ahead of their outcomes."""

    def __init__(self, cancelled: threading.Event) -> None:
        self.cancelled = cancelled
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: deque[Request] = deque()
        self._received = bytearray()

    def send(self, request: Request, visible: Sequence[str] = ()) -> None:
        """Queue a run. `visible` is what a sandbox would have to let it see."""
        self._waiting.append(request)
        if self._process is not None:
            self._write(request)

    def receive(self) -> Outcome:
        """Wait for the oldest run that was sent."""
        if self._process is None:
            self._start([str(launcher_binary())])
            for request in self._waiting:
                self._write(request)
        return self._read_outcome(self._waiting.popleft())

    def close(self) -> bytes:
        """End the launcher and its run. Returns what it said on stderr."""
        process, self._process = self._process, None
        self._received.clear()
        if process is None:
            return b""
        self._socket.close()
        process.terminate()
        process.send_signal(signal.SIGCONT)
        return process.communicate()[1]

    def _start(self, command: Sequence[str]) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                env={},
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # spared Ctrl-C, it can clean up
            )
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin.fileno()
        self._replies = self._process.stdout.fileno()
        self._poller = select.poll()
        self._poller.register(self._replies, select.POLLIN)

    def _write(self, request: Request) -> None:
        with contextlib.suppress(ConnectionError):  # receive() will notice
            if request.peer:
                socket.send_fds(self._socket, [b"."], request.peer)
            os.write(self._requests, request.encode())

    def _read_outcome(self, request: Request) -> Outcome:
        streams = {b"out": bytearray(), b"err": bytearray()}
        talk = None
        try:
            while True:
                kind, *fields = self._take_line().split()
                body = self._take(int(fields.pop()))
                if kind == b"end":
                    output, errors = map(bytes, streams.values())
                    return _outcome(request, fields, output, errors + body, talk)
                if kind == b"talk":
                    ended_first, is_cut = (field == b"1" for field in fields)
                    talk = Talk(body, is_cut=is_cut, peer_ended_first=ended_first)
                else:
                    streams[kind] += body
        except EOFError:
            if complaint := self.close():
                raise JudgeError(f"the launcher failed: {excerpt(complaint)}") from None
            return Outcome(limit=Limit.LAUNCHER)

    def _take_line(self) -> bytes:
        while (end := self._received.find(b"\n")) < 0:
            self._read_more()
        return self._take(end + 1)

    def _take(self, length: int) -> bytes:
        while len(self._received) < length:
            self._read_more()
        taken = bytes(self._received[:length])
        del self._received[:length]
        return taken

    def _read_more(self) -> None:
        assert self._process
        while not self.cancelled.is_set() and not self._poller.poll(_PATIENCE_MS):
            self._process.send_signal(signal.SIGCONT)  # if the program stopped it
        if self.cancelled.is_set():
            raise CancelledError
        more = os.read(self._replies, 65536)
        if not more:
            raise EOFError
        self._received += more


def _outcome(
    request: Request,
    fields: list[bytes],
    output: bytes,
    errors: bytes,
    talk: Talk | None,
) -> Outcome:
    start_error, status, number, refused, busy, cramped, *usage = map(int, fields[1:])
    if start_error:
        cause = os.strerror(start_error)
        raise JudgeError(f"cannot start {request.argv[0]}: {cause}")
    cpu, wall, memory = usage
    return Outcome(
        limit=Limit(fields[0].decode()),
        status=status,
        signal=number,
        memory_refused=bool(refused),
        cpu_us=cpu,
        wall_us=wall,
        memory_kib=memory,
        output=output,
        errors=errors,
        may_be_busy=bool(busy),
        talk=talk,
        lacked_room=bool(cramped),
    )
