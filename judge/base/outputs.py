"""Refuse, before any work, an output that would fail or destroy a user's file."""

import os
from collections.abc import Iterable, Set
from pathlib import Path

from .errors import JudgeError
from .files import is_stream, own_stream
from .text import BOM

_SOURCE_ENDINGS = """
    .c .h .cpp .cc .cxx .c++ .hpp .hh .hxx .h++ .inc .inl .ipp .tcc .tpp .py .py3
    .java .kt .scala .cs .go .rs .js .ts .rb .pl .php .pas .hs .ml .lua .swift .sh
""".split()  # noqa: SIM905
# Our own report may lie in a folder that is read, and be written again.
_REPORT_STARTS = (
    b'{"format": 1, "runs": [',
    b'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>',
    b"problem,solution,verdict,",
    b"student,id,file,verdict,",
    b"<!DOCTYPE html>\n<!-- judge mark: copies",
)


def require_safe_outputs(
    outputs: Iterable[str | Path | None], inputs: Iterable[str | Path]
) -> None:
    """Check every file that a command will write; None stands for none.

    `inputs` are the files and folders that it reads.
    """
    paths = [Path(output) for output in outputs if output is not None]
    for path in paths:
        _require_writable(path)
    places: set[str] = set()
    for path in filter(_keeps_only_the_last, paths):
        # Letter case does not count on a Mac or Windows.
        if (place := os.path.realpath(path).casefold()) in places:
            raise JudgeError(f"{path}: two outputs would go there; name another")
        places.add(place)
    if existing := [path for path in paths if path.is_file()]:
        read = set(map(_identity, inputs)) - {None}
        for path in existing:
            _require_unread(path, read)


def _require_writable(path: Path) -> None:
    target = Path(os.path.realpath(path))
    if {path.suffix.lower(), target.suffix.lower()}.intersection(_SOURCE_ENDINGS):
        raise JudgeError(f"{path}: this would replace a source file; name another")
    if path.is_dir():
        raise JudgeError(f"{path}: is a folder; name a file")
    if not path.parent.is_dir():
        raise JudgeError(f"{path}: the folder {path.parent} does not exist")
    if own_stream(path):
        return
    # The mode counts for root too, whom os.access() lets write anything.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise JudgeError(f"{path}: is read-only; name another")
    if not is_stream(path) and not os.access(path.parent, os.W_OK):
        raise JudgeError(f"{path}: no permission to write there")


def _keeps_only_the_last(path: Path) -> bool:
    """Tell a plain file from a stream, which takes one output after another."""
    return not own_stream(path) and (path.is_file() or not path.exists())


def _identity(path: str | Path) -> tuple[int, int] | None:
    """Return what is the same for every name of a file, links included."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _require_unread(path: Path, read: Set[tuple[int, int] | None]) -> None:
    folders = {*Path(os.path.abspath(path)).parents, *path.resolve().parents}
    is_inside = not read.isdisjoint(map(_identity, folders))
    if _identity(path) in read or (is_inside and not _is_our_report(path)):
        cause = "this would replace a file that the command reads"
        raise JudgeError(f"{path}: {cause}; name another")


def _is_our_report(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(200).removeprefix(BOM).startswith(_REPORT_STARTS)
