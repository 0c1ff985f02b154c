"""The cache of built files, each named after everything that goes into it."""

import atexit
import contextlib
import fcntl
import functools
import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

from .errors import JudgeError
from .files import (
    INSTALLED_SET,
    MIB,
    PACKAGE,
    copy_whole,
    home_folder,
    remove_tree,
    replacing,
)

MAX_CACHE_MIB = 1024
_SEAL_BYTES = 32
_GROWN = ".grown"  # there while the size is unchecked


@functools.cache
def cache_folder() -> Path:
    """Return the cache. Each judge that uses it holds a shared lock until it ends."""
    folder = _choose_folder()
    lock = os.open(folder, os.O_RDONLY)
    with contextlib.suppress(OSError):  # NFS cannot lock a folder
        fcntl.flock(lock, fcntl.LOCK_SH)
    atexit.register(_leave, folder, lock)
    return folder


def _choose_folder() -> Path:
    """Return the first folder that we can write to, or else a temporary one."""
    users = Path(os.environ.get("XDG_CACHE_HOME", ""))
    if not users.is_absolute() and (home := home_folder()):
        users = home / ".cache"
    choices = [users / "c-solution-judge"] if users.is_absolute() else []
    if not INSTALLED_SET.is_dir():
        choices.insert(0, PACKAGE.parent / "build" / "judge-cache")
    if chosen := os.environ.get("JUDGE_CACHE"):
        choices = [Path(chosen)]
    for folder in choices:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder.resolve()
    if chosen:
        raise JudgeError(f"cannot write to {chosen}; set JUDGE_CACHE to a folder")
    folder = Path(tempfile.mkdtemp(prefix="judge-cache-")).resolve()
    atexit.register(remove_tree, folder)
    return folder


def cache_path(*ingredients: object) -> Path:
    """Name an entry after everything that goes into it, and note that it is in use.

    Files that differ from it only in their ending belong to the same entry.
    """
    name = hashlib.sha256(ascii(ingredients).encode()).hexdigest()[:32]
    path = cache_folder() / name
    try:
        os.utime(path)
    except OSError:
        with contextlib.suppress(OSError):
            (path.parent / _GROWN).touch()
    return path


def _leave(folder: Path, lock: int) -> None:
    """Trim the cache if we are the last to leave, so that no judge loses a file."""
    with contextlib.suppress(OSError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        (folder / _GROWN).unlink()
        trim(folder, MAX_CACHE_MIB * MIB)


def trim(folder: Path, most_bytes: int) -> None:
    """Drop the least recently used entries. Files that are not ours stay."""
    entries: dict[str, list[os.DirEntry[str]]] = {}
    for file in os.scandir(folder):
        if name := re.match(r"([0-9a-f]{32})(\.|$)|\.draft-[0-9a-f]{16}$", file.name):
            entries.setdefault(name[1] or file.name, []).append(file)

    def last_use(files: list[os.DirEntry[str]]) -> float:
        return max(file.stat().st_mtime for file in files)

    for files in sorted(entries.values(), key=last_use, reverse=True):
        most_bytes -= sum(map(_size, files))
        for file in files if most_bytes < 0 else []:
            (remove_tree if file.is_dir() else os.unlink)(file.path)


def _size(entry: os.DirEntry[str]) -> int:
    if entry.is_dir(follow_symlinks=False):
        return sum(map(_size, os.scandir(entry)))
    return entry.stat(follow_symlinks=False).st_size


def store_program(program: Path, entry: Path) -> None:
    """Copy a program into the cache, with its hash after its last byte.

    Loaders ignore what follows a program, and is_intact() can then tell an entry
    that a crash or a full disk has damaged.
    """
    # A Mac keeps source lines apart, and finds them by the program's name.
    inner = ".dSYM/Contents/Resources/DWARF/"
    lines = Path(f"{program}{inner}{program.name}")
    if lines.is_file():
        os.makedirs(f"{entry}{inner}", exist_ok=True)
        copy_whole(lines, Path(f"{entry}{inner}{entry.name}"))
    with replacing(entry) as draft:
        shutil.copy(program, draft)
        with draft.open("r+b") as file:
            file.write(_seal(file, draft.stat().st_size))


def is_intact(entry: Path) -> bool:
    """Tell whether the cache holds a program just as store_program() left it."""
    try:
        with entry.open("rb") as file:
            return _seal(file, entry.stat().st_size - _SEAL_BYTES) == file.read()
    except OSError:
        return False


def _seal(file: BinaryIO, length: int) -> bytes:
    digest = hashlib.sha256()
    for start in range(0, length, MIB):
        digest.update(file.read(min(MIB, length - start)))
    return digest.digest()
