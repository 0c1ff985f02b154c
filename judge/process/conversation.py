"""Let Python code talk, through two pipes, to a command under the launcher."""

import contextlib
import errno
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ..base.files import MIB
from .request import Confinement, Outcome, Request
from .toolchain import launcher_binary
from .workspace import open_workspace

_NEVER_MS = 10**12


class Conversation:
    """Write to the descriptor `input`, read from `output`, and close() at the end.

    The command keeps our folder and environment. It has no wall limit, since only
    the caller knows when an answer is due. Once it has ended or broken a limit,
    `output` gives end of file and `input` a BrokenPipeError.
    """

    def __init__(
        self,
        command: Sequence[str],
        cpu_seconds: float,
        memory_mib: float,
        output_mib: float,
    ) -> None:
        if shutil.which(command[0]) is None:
            raise FileNotFoundError(errno.ENOENT, "no such program", command[0])
        launcher_binary()  # building it must not eat into the first answer's time
        (heard, self.input), (self.output, said) = os.pipe(), os.pipe()
        stop, self._stopper = os.pipe()
        output_bytes = int(output_mib * MIB)
        request = Request(
            argv=("/bin/sh", "-c", 'cd "$0" && exec "$@"', os.getcwd(), *command),
            environment=tuple(f"{name}={value}" for name, value in os.environ.items()),
            folder="",
            cpu_ms=round(cpu_seconds * 1000),
            wall_ms=_NEVER_MS,
            memory_kib=round(memory_mib * 1024),
            output_bytes=output_bytes,
            folder_bytes=output_bytes,
            keep_bytes=output_bytes,
            confinement=Confinement.FREE,
            peer=(said, heard, stop),
        )
        pool = ThreadPoolExecutor(1)
        self._outcome = pool.submit(self._run, request)
        pool.shutdown(wait=False)

    def close(self) -> Outcome:
        """Say how the command ended; if it still ran, the limit is "stopped"."""
        if self._stopper >= 0:
            for descriptor in (self._stopper, self.output):
                os.close(descriptor)
            self._stopper = -1
            self._outcome.add_done_callback(lambda _: os.close(self.input))
        return self._outcome.result()

    def _run(self, request: Request) -> Outcome:
        try:
            with open_workspace() as workspace:
                folder = workspace.new_folder({})
                workspace.launcher.send(request._replace(folder=folder))
                outcome = workspace.launcher.receive()
            os.set_blocking(request.peer[0], True)
            with contextlib.suppress(BrokenPipeError):
                os.write(request.peer[0], outcome.output)
            return outcome
        finally:
            for descriptor in request.peer:
                os.close(descriptor)
