"""Gather the sources that one student handed in, and note what else there is."""

import os
import tempfile
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import NamedTuple

from ..base.archive import MAX_DEPTH, ArchiveError, NameEncodingError, ZipLimits, unpack
from ..base.files import MIB, remove_tree
from ..base.litter import is_leftover
from ..compiling.parts import HEADER_ENDINGS, MAX_SOURCE_BYTES
from ..problem.languages import LANGUAGES, language_of
from ..problem.model import Problem, Solution
from .names import ARCHIVES, Entry, Label, may_hold_work, without_txt

STUDENT_LIMITS = ZipLimits(64 * MIB, 5000)
MAX_SOURCES = 20
MAX_ZIP_DEPTH = 3
_MOST_DATA_BYTES = MIB  # of a file that is no source, but may be included


class HandIn(NamedTuple):
    label: Label
    sources: tuple[Solution, ...]  # copies, named as within the hand-in
    files: tuple[Path, ...]  # copies of all that a source may include, and the sources
    notes: tuple[str, ...]  # the student reads them too
    is_whole: bool  # False if a part was refused, which may hold a better source
    outside: tuple[Path, ...]  # where it really lies, if the export only links to it


class _TooLargeError(Exception):
    """A student's files are past a limit, so none of them is judged."""


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links


def listing(names: list[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if names[most:] else ""
    return ", ".join(names[:most]) + more


class Collector:
    """Walks the folders and zips of one student."""

    def __init__(
        self, problem: Problem, scratch: Path, private: set[Path], encoding: str
    ) -> None:
        self._languages = [LANGUAGES[name] for name in problem.languages]
        self._scratch, self._encoding = scratch, encoding
        self._home = Path(tempfile.mkdtemp(dir=scratch))
        self._copies: list[Path] = []
        self._private = private  # where a student's link must not lead
        self._places: list[Path] = []  # where the student's own entries really lie
        self._seen: set[Path] = set()
        self._unpacked_bytes = 0
        self._sources: list[Solution] = []
        self._other_files: list[str] = []
        self._notes: list[str] = []
        self._is_whole = True

    def of(self, entries: list[Entry], tops: Collection[Path]) -> HandIn:
        attempts = {label.attempt for label, _ in entries}
        entries = [entry for entry in entries if entry[0].attempt == max(attempts)]
        if len(attempts) > 1:
            self._notes.append(f"the last of {len(attempts)} attempts counts")
        places = (real_path(path) for _, path in entries)
        self._places = [p for p in places if not any(t.is_relative_to(p) for t in tops)]
        try:
            for label, path in entries:
                if real_path(path) not in self._places:
                    self._refuse(path.name, "is a link that leads round in a loop")
                elif not is_leftover(label.file):
                    self._visit(real_path(path), PurePath(label.file), 0)
        except _TooLargeError as error:
            self._sources.clear()
            self._refuse("the hand-in", f"is too large: {error}")
        if not self._sources:
            files = f" in {listing(self._other_files)}" if self._other_files else ""
            self._notes.insert(0, f"nothing to judge{files}")
        if any(label.late for label, _ in entries):
            self._notes.insert(0, "LATE")
        # Of Canvas's names, only an uploaded file's has two ids.
        label = max((e[0] for e in entries), key=lambda label: label.page.count("_"))
        paths = tuple(source.path for source in self._sources)
        return HandIn(
            label,
            sources=tuple(s._replace(companions=paths) for s in self._sources),
            files=tuple(self._copies),
            notes=tuple(self._notes),
            is_whole=self._is_whole,
            outside=tuple(
                p for p in self._places if not any(map(p.is_relative_to, tops))
            ),
        )

    def _refuse(self, name: str | PurePath, cause: str) -> None:
        self._notes.append(f"{name if str(name) != '.' else 'the hand-in'} {cause}")
        self._is_whole = False

    def _visit(self, path: Path, name: PurePath, zips: int) -> None:
        """Take in a real path, which the student calls `name`, inside `zips` zips."""
        if path in self._seen:
            return
        self._seen.add(path)
        if len(self._seen) > STUDENT_LIMITS.entries:
            raise _TooLargeError(f"it holds over {STUDENT_LIMITS.entries} files")
        if len(name.parts) > MAX_DEPTH + 1:
            raise _TooLargeError(f"it nests over {MAX_DEPTH} folders")
        try:
            if path.is_dir():
                self._visit_folder(path, name, zips)
            elif not path.is_file():
                self._refuse(name, "is a broken link, or not a plain file")
            elif name.suffix.lower() == ".zip":
                self._visit_zip(path, name, zips)
            else:
                self._visit_file(path, name)
        except PermissionError:
            self._refuse(name, "cannot be read")

    def _visit_folder(self, folder: Path, name: PurePath, zips: int) -> None:
        for path in sorted(p for p in folder.iterdir() if not is_leftover(p.name)):
            if path.is_symlink() and not self._may_follow(path):
                self._refuse(name / path.name, "is a link that was not followed")
            else:
                self._visit(real_path(path), name / path.name, zips)

    def _may_follow(self, link: Path) -> bool:
        """Tell a link that leads to neither another's file nor an answer."""
        target = real_path(link)
        if any(map(target.is_relative_to, self._places)):
            return True
        return (target.is_dir() or target.suffix == link.suffix) and not any(
            target.is_relative_to(p) or p.is_relative_to(target) for p in self._private
        )

    def _visit_zip(self, path: Path, name: PurePath, zips: int) -> None:
        if zips == MAX_ZIP_DEPTH:
            self._refuse(name, f"is too deep: it lies within {zips} other zips")
            return
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            self._unpacked_bytes += self._unpack(path, folder)
            if self._unpacked_bytes > STUDENT_LIMITS.size:
                raise _TooLargeError(
                    f"it unpacks to over {STUDENT_LIMITS.size // MIB} MiB"
                )
            self._visit_folder(folder, name, zips + 1)
        except ArchiveError as error:
            self._refuse(name, error.cause)
        finally:
            remove_tree(folder)

    def _unpack(self, path: Path, folder: Path) -> int:
        try:
            return unpack(path, folder, STUDENT_LIMITS, self._encoding)
        except (
            NameEncodingError
        ):  # these names say nothing of who it is, so any will do
            return unpack(path, folder, STUDENT_LIMITS, "cp437")

    def _visit_file(self, path: Path, name: PurePath) -> None:
        file_name = without_txt(name.name)
        if language_of(file_name) in self._languages:
            with path.open("rb") as file:
                self._keep(name, file_name, file.read(MAX_SOURCE_BYTES + 1))
        elif file_name.lower().endswith(ARCHIVES):
            self._notes.append(f"{name} is not a zip, and was not opened")
        elif may_hold_work(file_name):
            accepted = " or ".join(language.title for language in self._languages)
            self._notes.append(f"{name} is not {accepted}")
        else:
            self._other_files.append(str(name))
            if path.stat().st_size <= _MOST_DATA_BYTES:
                is_header = file_name.endswith(HEADER_ENDINGS)
                self._copy(
                    name.parent / file_name if is_header else name, path.read_bytes()
                )

    def _keep(self, name: PurePath, file_name: str, source: bytes) -> None:
        if not source.strip():
            self._copy(name, source)  # it may still be imported
            self._notes += [f"{name} is empty"] * (file_name != "__init__.py")
            return
        if len(self._sources) == MAX_SOURCES:
            raise _TooLargeError(f"it holds over {MAX_SOURCES} sources")
        self._sources.append(
            Solution(str(name), self._copy(name.parent / file_name, source))
        )

    def _copy(self, name: PurePath, content: bytes) -> Path:
        """Lay the files out as they came, so that a source finds its headers."""
        copy = self._home / name
        if copy.exists() or any(folder.is_file() for folder in copy.parents):
            copy = Path(tempfile.mkdtemp(dir=self._scratch), name.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        self._copies.append(copy)
        return copy
