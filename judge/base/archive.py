"""Unpack a zip that somebody else made, within limits and inside one folder."""

import errno
import os
import shutil
import stat
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from .errors import JudgeError
from .files import MIB
from .litter import is_litter
from .text import display_path

MAX_DEPTH = 32  # of folders within folders
_NO_NAMES = ("", ".", "..")
_ENCRYPTED = 0x1  # a flag of an entry
# With any other method, zipfile holds a whole entry in memory, however large.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_DAMAGED = "is damaged, or is not a zip"
_CLASH = "holds a file and a folder of one name"
_CAUSES: dict[int | None, str] = {
    errno.EINVAL: _DAMAGED,  # an offset before the start of the file
    errno.ENAMETOOLONG: "holds a name that is too long",
    **dict.fromkeys((errno.EEXIST, errno.EISDIR, errno.ENOTDIR), _CLASH),
}


class ArchiveError(JudgeError):
    """A refused archive. The cause alone names no path of this machine."""

    def __init__(self, zip_path: Path, cause: str) -> None:
        super().__init__(f"{display_path(zip_path)}: {cause}")
        self.cause = cause


class NameEncodingError(ArchiveError):
    """The names are in another encoding, as Windows writes them."""


class ZipLimits(NamedTuple):
    size: int  # once unpacked, in bytes
    entries: int


LIMITS = ZipLimits(1024 * MIB, 100_000)


def unpack(
    zip_path: Path,
    folder: Path,
    limits: ZipLimits = LIMITS,
    encoding: str = "UTF-8",
    with_links: bool = False,
) -> int:
    """Unpack into a new or empty folder, and return the number of bytes written.

    A link becomes a file with its text, unless links are wanted.
    `encoding` is for the names that the zip does not flag as UTF-8.
    """
    try:
        with zipfile.ZipFile(zip_path, metadata_encoding=encoding) as archive:
            paths = {entry: _path_of(entry) for entry in archive.infolist()}
            if cause := _refusal(paths, limits):
                raise ArchiveError(zip_path, cause)
            folder.mkdir(parents=True, exist_ok=True)
            size = sum(_write(archive, e, folder, path) for e, path in paths.items())
            if with_links:
                links = (
                    p for e, p in paths.items() if stat.S_ISLNK(e.external_attr >> 16)
                )
                _make_links(folder, {folder.joinpath(*p) for p in links if p[-1]})
            return size
    except UnicodeDecodeError:
        cause = f"holds names that are not {encoding}"
        raise NameEncodingError(zip_path, cause) from None
    except _DAMAGE:
        raise ArchiveError(zip_path, _DAMAGED) from None
    except OSError as error:
        if error.errno not in _CAUSES:
            raise  # the machine's trouble, such as a full disk
        raise ArchiveError(zip_path, _CAUSES[error.errno]) from None


def _path_of(entry: zipfile.ZipInfo) -> list[str]:
    """Return the entry's folders and then its file name, which may be empty.

    Litter stands for the folder that it lies in, which may be all that is left
    of a student. As with unzip, a path loses its '..' and its leading '/'.
    """
    name = entry.filename.replace("\\", "/")  # as some Windows programs write it
    *folders, file = parts = name.split("/")
    for depth, part in enumerate(parts):
        if is_litter(part):
            folders, file = parts[:depth], ""
            break
    folders = [folder for folder in folders if folder not in _NO_NAMES]
    return [*folders, "" if file in _NO_NAMES else file]


def _refusal(paths: dict[zipfile.ZipInfo, list[str]], limits: ZipLimits) -> str:
    files = [entry for entry, path in paths.items() if path[-1]]
    # zipfile never yields more of an entry than its stated size.
    if sum(entry.file_size for entry in files) > limits.size:
        return f"is too large: it unpacks to over {limits.size // MIB} MiB"
    if len(set(map(tuple, paths.values()))) > limits.entries:
        return f"is too large: it holds over {limits.entries} files"
    if any(len(path) - 1 > MAX_DEPTH for path in paths.values()):
        return f"is too deep: it nests over {MAX_DEPTH} folders"
    if any(entry.flag_bits & _ENCRYPTED for entry in files):
        return "needs a password"
    if any(entry.compress_type not in _METHODS for entry in files):
        return "is packed by an unusual method; pack it with deflate"
    return ""


def _write(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path, path: list[str]
) -> int:
    folder.joinpath(*path[:-1]).mkdir(parents=True, exist_ok=True)
    if not path[-1]:
        return 0
    with archive.open(entry) as packed, folder.joinpath(*path).open("wb") as file:
        shutil.copyfileobj(packed, file)
    return entry.file_size


def _make_links(folder: Path, links: set[Path]) -> None:
    """Turn files into links, once all is written. One that leads out leads nowhere."""
    for link in links:
        target = link.read_bytes()
        link.unlink()
        os.symlink(target, link)
    top = os.path.realpath(folder)
    for link in [k for k in links if not Path(os.path.realpath(k)).is_relative_to(top)]:
        link.unlink()
        link.symlink_to(".outside")
