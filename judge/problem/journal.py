"""Change several files of a set together, even if the judge is killed.

No system renames two files at once. So the files are first copied into one
hidden folder, and renaming that folder is the moment at which they count as
added. Whoever finds it later creates those that are still missing.
"""

import contextlib
import fcntl
import os
import shutil
import signal
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import INTERRUPTS, write_whole
from ..base.text import display_path

_DRAFT, _PENDING = ".judge-draft", ".judge-pending"


def add_files(root: Path, files: Mapping[Path, bytes]) -> None:
    """Create all of the files or none. If we are killed, finish_adding() does."""
    root.mkdir(parents=True, exist_ok=True)
    with _locked(root):
        _complete(root)
        for path in files:
            if path.exists():  # somebody was quicker
                raise JudgeError(f"{display_path(path)} exists already")
        try:
            for path, content in files.items():
                copy = root / _DRAFT / path.relative_to(root)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            (root / _DRAFT).rename(root / _PENDING)
            write_together(files)
        finally:
            _discard(root)


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write all of the files or none, whatever fails and despite Ctrl-C."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
    try:
        with contextlib.ExitStack() as undo:
            for path, content in files.items():
                for folder in reversed([p for p in path.parents if not p.exists()]):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
                old = path.read_bytes() if path.exists() else None
                write_whole(path, content)
                if old is None:
                    undo.callback(path.unlink)
                else:
                    undo.callback(write_whole, path, old)
            undo.pop_all()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def finish_adding(root: Path) -> None:
    """Complete an add_files() that was killed. Call this before reading a set."""
    if os.path.isdir(root / _PENDING):
        with _locked(root):  # its writer may be alive, and is then waited for
            _complete(root)


def _complete(root: Path) -> None:
    for copy in sorted((root / _PENDING).rglob("*")):
        path = root / copy.relative_to(root / _PENDING)
        if copy.is_file() and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(_DRAFT)  # testdata/ may be on another disk
            draft.write_bytes(copy.read_bytes())
            draft.rename(path)
    if (root / _PENDING).exists():
        print("judge: finished an interrupted 'add' or 'new'", file=sys.stderr)
    _discard(root)


def _discard(root: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        (root / _PENDING).rename(root / _DRAFT)  # half a promise must never be seen
    shutil.rmtree(root / _DRAFT, ignore_errors=True)


@contextlib.contextmanager
def _locked(root: Path) -> Iterator[None]:
    folder = os.open(root, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # NFS cannot lock a folder
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
