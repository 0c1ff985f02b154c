"""Run each request inside bubblewrap, where it sees little but its own folder."""

import contextlib
import os
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.cache import cache_folder
from ..base.errors import JudgeError
from ..base.files import bundled_root, home_folder, scratch_folder
from ..base.text import excerpt
from .launch import Launcher
from .request import Outcome, Request
from .toolchain import is_portable, launcher_binary

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/alternatives", "/etc/ld.so.cache"),
)
_TEMPORARY = ("/tmp", "/var/tmp", "/dev/shm")
_FOLDER = "/box"
_INPUT = "/judge/input"
_LAUNCHER = "/judge/launcher"


class Sandbox(NamedTuple):
    bubblewrap: str
    secrets: tuple[Path, ...]  # hidden even if they lie in a visible folder

    def command(
        self, folder: str, temporary: Path, input_path: str, visible: Sequence[str]
    ) -> list[str]:
        """Return the command that starts a launcher for one run."""
        # As process 1 the launcher cannot be killed from inside, and every
        # process of the run dies with it.
        words = [self.bubblewrap, "--unshare-all", "--as-pid-1", "--die-with-parent"]
        words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
        for path in _TEMPORARY:  # on the disk, since a tmpfs would take our memory
            words += ["--bind", str(temporary), path]
        folders = [*_SYSTEM, *(path for path in visible if Path(path).is_dir())]
        mounts, covers = self._mounts([Path(os.path.normpath(f)) for f in folders])
        words += mounts
        for path in visible:
            if path not in folders:
                words += ["--ro-bind-try", path, path]
        words += ["--ro-bind", str(launcher_binary()), _LAUNCHER]
        words += ["--ro-bind", input_path, _INPUT, "--bind", folder, _FOLDER]
        for path in (*covers, "/proc", "/dev", "/"):
            words += ["--remount-ro", path]
        return [*words, _LAUNCHER]

    def _mounts(self, folders: list[Path]) -> tuple[list[str], list[str]]:
        """Return the options that show folders but no secret, and what they cover."""
        secrets = {  # under each name by which a folder would show them
            folder / secret.relative_to(real)
            for folder, real in zip(folders, map(Path.resolve, folders), strict=True)
            for secret in self.secrets
            if secret.is_relative_to(real)
        }
        words: list[str] = []
        covers = []
        # Outer ones first: a tool's folder may lie in a secret, and the reverse.
        places = sorted({*folders, *secrets})
        for place in places:
            outer = next((p for p in place.parents if p in places), None)
            if place not in secrets:
                words += ["--ro-bind-try", str(place), str(place)]
            elif outer and outer not in secrets:
                is_folder = place.is_dir()
                words += ["--tmpfs"] if is_folder else ["--ro-bind", os.devnull]
                words.append(str(place))
                covers += [str(place)] * is_folder
        return words, covers


def open_sandbox(root: Path, others: Sequence[Path] = ()) -> Sandbox:
    """Return a sandbox that is known to start, hiding the set and other paths."""
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None or is_portable():
        raise JudgeError(
            "the sandbox needs Linux and bubblewrap (bwrap); "
            "install it with 'sudo apt install bubblewrap'"
        )
    secrets = {root, root / "testdata", bundled_root(), home_folder(), cache_folder()}
    existing = {
        path.resolve() for path in (*secrets, *others) if path and path.exists()
    }
    sandbox = Sandbox(bubblewrap, tuple(existing))
    with scratch_folder() as folder:
        command = sandbox.command(str(folder), folder, os.devnull, ())
        trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if trial.returncode != 0:
        raise JudgeError(
            f"bubblewrap cannot start ({excerpt(trial.stderr, lines=1)}). "
            "The sandbox needs unprivileged user namespaces. In a container, judge "
            "outside it. On Ubuntu 24.04 and later, AppArmor forbids them until you "
            "run 'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'"
        )
    return sandbox


class SandboxedLauncher(Launcher):
    """Starts a launcher in a new sandbox for each run, so that no two meet."""

    def __init__(self, cancelled: threading.Event, sandbox: Sandbox) -> None:
        super().__init__(cancelled)
        self._sandbox = sandbox
        self._queue: deque[tuple[Request, Sequence[str]]] = deque()

    def send(self, request: Request, visible: Sequence[str] = ()) -> None:
        self._queue.append((request, visible))

    def receive(self) -> Outcome:
        request, visible = self._queue.popleft()
        has_input = request.input_path != os.devnull
        with scratch_folder() as temporary, contextlib.closing(self):
            self._start(
                self._sandbox.command(
                    request.folder, temporary, request.input_path, visible
                )
            )
            self._write(
                request._replace(
                    folder=_FOLDER, input_path=_INPUT if has_input else os.devnull
                )
            )
            return self._read_outcome(request)
