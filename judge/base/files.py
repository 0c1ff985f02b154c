"""Read and write files: texts, whole files, scratch folders and room for them."""

import contextlib
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from .errors import JudgeError, error_in

PACKAGE = Path(__file__).resolve().parents[1]
INSTALLED_SET = PACKAGE / "bundled"
MIB = 1024 * 1024
INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def home_folder() -> Path | None:
    """Return the home folder. A user in a container or a service may have none."""
    home = Path(os.path.expanduser("~"))
    return home if home.is_absolute() else None


def bundled_root() -> Path:
    """Return the set that came with the judge, installed or in a checkout."""
    return INSTALLED_SET if INSTALLED_SET.is_dir() else PACKAGE.parent


def read_text(path: Path) -> str:
    """Read a file that a person wrote, with every line end as LF."""
    data = path.read_bytes()
    try:  # stored sets may be in UTF-16, or have a byte-order mark
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise error_in(path, f"line {line} is not UTF-8; save it as UTF-8") from None
    return text.removesuffix("\x1a")  # DOS's end of file


def no_room(cause: str) -> JudgeError:
    return JudgeError(
        f"no room for files in {tempfile.gettempdir()} ({cause}); "
        "free some space, raise 'ulimit -f', or set TMPDIR to another folder"
    )


def require_room(folder: str | Path, size: int) -> None:
    """Raise unless `size` bytes fit. Only writing finds a quota or a ulimit."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            for start in range(0, size, MIB):
                file.write(bytes(min(MIB, size - start)))
    except OSError as error:
        raise no_room(str(error.strerror)) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft, so that readers see the old file or the new, never a part."""
    draft = path.with_name(f".draft-{os.urandom(8).hex()}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def copy_whole(source: Path, target: Path) -> None:
    with replacing(target) as draft:
        shutil.copy(source, draft)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="judge-")).resolve()
    try:
        yield folder
    finally:
        remove_tree(folder)


def remove_tree(folder: str | Path) -> None:
    """Remove a folder, however a program has locked or nested what is in it."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, folder], stderr=subprocess.DEVNULL, check=False)


def is_stream(path: Path) -> bool:
    """Tell a link, /dev/stdout or a named pipe, which must not be replaced."""
    return (
        path.exists()
        and not path.is_dir()
        and (path.is_symlink() or not path.is_file())
    )


def own_stream(path: Path) -> TextIO | None:
    """Return our stream that the path names, since opening it would empty it."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(stream.fileno())):
                return stream
    return None


def write_whole(path: Path, content: bytes) -> None:
    """Write a file all at once. One that is replaced keeps its mode."""
    if stream := own_stream(path):
        stream.flush()
        stream.buffer.write(content)
        stream.flush()
    elif is_stream(path):
        path.write_bytes(content)
    else:
        with replacing(path) as draft:
            if path.exists():  # its content may be private
                draft.touch(0o600)
            draft.write_bytes(content)
            if path.exists():
                shutil.copymode(path, draft)
