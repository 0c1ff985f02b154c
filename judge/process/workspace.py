"""A launcher together with the fresh folders that its runs start in."""

# Paths are plain strings here: this is the judge's innermost loop.

import contextlib
import errno
import itertools
import os
import threading
from collections.abc import Callable, Iterator, Mapping

from ..base.files import no_room, remove_tree, scratch_folder
from .launch import Launcher
from .sandbox import Sandbox, SandboxedLauncher


class Workspace:
    """Serves one thread."""

    def __init__(
        self, launcher: Launcher, scratch: str, sandbox: Sandbox | None
    ) -> None:
        self.sandbox = sandbox
        self.launcher = launcher
        self.on_close: set[Callable[[], None]] = set()  # ends what is unfinished
        self._scratch = scratch
        self._numbers = itertools.count(1)

    @property
    def is_sandboxed(self) -> bool:
        return self.sandbox is not None

    def new_folder(self, files: Mapping[str, bytes]) -> str:
        folder = f"{self._scratch}/{next(self._numbers)}"
        try:
            os.mkdir(folder)
            for name, content in files.items():
                if "/" in name:
                    os.makedirs(os.path.dirname(f"{folder}/{name}"), exist_ok=True)
                with open(f"{folder}/{name}", "xb") as file:
                    file.write(content)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise no_room(str(error.strerror)) from None
            raise
        return folder

    def remove_folder(self, folder: str, likely_file: str) -> None:
        """Remove a run's folder. Most hold only the input, which is quick."""
        try:
            os.unlink(f"{folder}/{likely_file}")
            os.rmdir(folder)
        except OSError:
            remove_tree(folder)


@contextlib.contextmanager
def open_workspace(
    sandbox: Sandbox | None = None, cancelled: threading.Event | None = None
) -> Iterator[Workspace]:
    """On leaving, no process and no file of any run is left."""
    cancelled = cancelled or threading.Event()
    launcher = SandboxedLauncher(cancelled, sandbox) if sandbox else Launcher(cancelled)
    with scratch_folder() as scratch, contextlib.closing(launcher):
        workspace = Workspace(launcher, str(scratch), sandbox)
        try:
            yield workspace
        finally:
            for close in list(workspace.on_close):
                close()
