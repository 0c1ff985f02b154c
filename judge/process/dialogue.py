"""Connect a program under the launcher to an interactor outside it."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import threading
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..base.errors import CancelledError, JudgeError
from .forked import Forked, ForkServer
from .request import Limit, Outcome, Request, Talk
from .workspace import Workspace

_STEP_SECONDS = 0.01
_SECONDS_TO_REJECT = 0.2
_TAIL_BYTES = 16384
_EXCUSE_SECONDS = 0.1  # as EXCUSE_US in launcher.h
# The leader of the interactor's process group. Its input ends when the judge does,
# even by kill -9, and it then takes the whole group along.
_GUARD = ("/bin/sh", "-c", "read line; kill -9 0")


class Dialogue:
    """An interactor, started at once, for one run.

    When it ends with any status but an accepting one, the run is stopped. With a
    server, the command holds only the arguments for that.
    """

    def __init__(
        self,
        workspace: Workspace,
        command: Sequence[str],
        folder: str,
        accepting: Collection[int] = (42,),
        server: ForkServer | None = None,
    ) -> None:
        self._workspace = workspace
        with contextlib.ExitStack() as stack:
            self._errors = stack.enter_context(tempfile.TemporaryFile())
            stop, self._stopper = os.pipe()
            stack.callback(os.close, stop)
            stack.callback(os.close, self._stopper)
            self._guard = stack.enter_context(
                subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
            )
            self._process: Forked | subprocess.Popen[bytes] = (
                stack.enter_context(
                    server.start(command, folder, self._guard.pid, self._errors)
                )
                if server
                else stack.enter_context(self._start(command, folder))
            )
            assert self._process.stdin and self._process.stdout
            self._input, self._output = self._process.stdin, self._process.stdout
            self._peer = [self._input.fileno(), self._output.fileno(), stop]
            with contextlib.suppress(OSError):  # only Linux has it
                schedule = os.open(f"/proc/{self._process.pid}/schedstat", os.O_RDONLY)
                stack.callback(os.close, schedule)
                self._peer.append(schedule)
            self._watcher = threading.Thread(
                target=self._watch, args=(accepting,), daemon=True
            )
            self._watcher.start()
            self._ended = threading.Event()
            excuser = threading.Thread(target=self._excuse_sleep, daemon=True)
            excuser.start()
            stack.callback(excuser.join)
            stack.callback(self._ended.set)
            stack.callback(self._kill)
            self._resources = stack.pop_all()
            workspace.on_close.add(self.close)

    def join(self, request: Request, cpu_seconds: float = 10) -> Request:
        """Return the request with the interactor as its input and output.

        The interactor has hung once it uses cpu_seconds more than the wall limit.
        """
        return request._replace(
            input_path=os.devnull,
            prompt="",
            merge_errors=False,
            keep_bytes=request.output_bytes,
            peer_cpu_ms=request.wall_ms + round(cpu_seconds * 1000),
            peer=tuple(self._peer),
        )

    def finish(self, outcome: Outcome, seconds: float) -> Talk:
        """Tell the interactor that the run is over, and wait for it to end."""
        with contextlib.closing(self):
            talk = outcome.talk or Talk()
            ended_first = talk.peer_ended_first or self._is_leaving(outcome)
            hung = outcome.limit is Limit.PEER or not self._wait(
                outcome.output, seconds
            )
            self._kill()
            self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return talk._replace(
                peer_ended_first=ended_first,
                peer_status=self._process.returncode,
                peer_hung=hung,
                peer_errors=self._errors.read(),
            )

    def close(self) -> None:
        self._resources.close()
        self._workspace.on_close.discard(self.close)

    def _start(self, command: Sequence[str], folder: str) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                bufsize=0,
                cwd=folder,
                process_group=self._guard.pid,
                restore_signals=False,  # it ignores SIGPIPE, as Python does
            )
        except OSError as error:
            raise JudgeError(f"cannot start {command[0]}: {error.strerror}") from None

    def _watch(self, accepting: Collection[int]) -> None:
        status = self._process.wait()
        self._kill_group()
        if status not in accepting:
            os.write(self._stopper, b".")

    def _excuse_sleep(self) -> None:
        """Tell the launcher of each while in which the interactor keeps all waiting."""
        while not self._ended.wait(_EXCUSE_SECONDS):
            if _minds_its_own_business(self._process.pid):
                os.write(self._stopper, b"+")

    def _kill_group(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)

    def _kill(self) -> None:
        if self._watcher.is_alive():
            self._kill_group()
        self._watcher.join()

    def _is_leaving(self, outcome: Outcome) -> bool:
        """Tell whether it ends by itself, knowing nothing of the program's crash.

        A program may die of the interactor's last word, such as "-1", sooner than
        the interactor can exit. That race must not decide the verdict.
        """
        if outcome.limit is not Limit.NONE or not (outcome.status or outcome.signal):
            return False
        self._watcher.join(_SECONDS_TO_REJECT)
        return not self._watcher.is_alive()

    def _wait(self, unsent: bytes, seconds: float) -> bool:
        """Hand over the last output and end of file. Return whether it ended."""
        os.set_blocking(self._input.fileno(), False)
        os.set_blocking(self._output.fileno(), False)
        while seconds > 0 and self._watcher.is_alive():
            if self._workspace.launcher.cancelled.is_set():
                raise CancelledError
            try:
                unsent = unsent and unsent[self._input.write(unsent) or 0 :]
            except BrokenPipeError:
                unsent = b""
            if not unsent:
                self._input.close()
            self._output.read(1 << 20)  # nobody listens, but it must not block
            self._watcher.join(_STEP_SECONDS)
            seconds -= _STEP_SECONDS  # a clock would run on under Ctrl-Z
        return not self._watcher.is_alive()


def _minds_its_own_business(pid: int) -> bool:
    """Tell a process that sleeps, or waits for its own children, but for no pipe.

    Its own computing is left out, since the launcher sees that more exactly.
    """
    try:
        first, *others = _waiting_places(pid)
    except (OSError, ValueError):  # it has ended, or the system does not tell
        return False
    return first != "0" and not re.search(
        "pipe|poll|select", " ".join([first, *others])
    )


def _waiting_places(pid: int | str) -> Iterator[str]:
    """Yield the kernel's function that each thread and child waits in; 0 for none."""
    for thread in sorted(Path(f"/proc/{pid}/task").iterdir()):
        yield (thread / "wchan").read_text()
        for child in (thread / "children").read_text().split():
            yield from _waiting_places(child)
