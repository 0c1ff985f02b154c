"""Find the students in a course's exports."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.archive import NameEncodingError, unpack
from ..base.errors import JudgeError
from ..base.files import bundled_root
from ..problem.model import Problem
from .layouts import Finder, UnclearLayoutError
from .names import Entry, Layout, page_name
from .sources import Collector, HandIn, real_path


class Exports(NamedTuple):
    """What the teacher downloaded, and how to read its names."""

    paths: Sequence[Path]
    layout: Layout | None = None
    encoding: str = "UTF-8"


class Roster(NamedTuple):
    handins: list[HandIn]  # one for each student, in name order
    left_out: list[str]  # files that are nobody's


def find_handins(
    exports: Exports, problem: Problem, scratch: Path, outputs: Collection[Path] = ()
) -> Roster:
    """`outputs` are the command's own files, which may lie among the hand-ins."""
    finder = Finder(exports.layout, set(map(real_path, outputs)))
    tops = {
        _opened(export, scratch / f"export{number}", exports.encoding): export
        for number, export in enumerate(exports.paths)
    }
    students: dict[tuple[str, ...], list[Entry]] = {}
    for top, export in tops.items():
        for label, path in _entries(finder, top, export, exports.layout):
            # A plain name is one student's only within one folder.
            place = export / path.parent.relative_to(top)
            key = (*label.key, "" if label.layout.is_course else str(place))
            students.setdefault(key, []).append((label, path))
    private = {real_path(path) for entries in students.values() for _, path in entries}
    home = real_path(Path(os.path.expanduser("~")))
    private |= {*tops, problem.root, bundled_root(), home, scratch}
    found = [
        Collector(problem, scratch, private, exports.encoding).of(entries, tops)
        for entries in _told_apart(students)
    ]
    found.sort(key=lambda handin: (handin.label.student.casefold(), handin.label))
    return Roster(found, finder.left_out)


def _opened(export: Path, scratch: Path, encoding: str) -> Path:
    if not export.exists():
        raise JudgeError(f"{export}: no such file or folder")
    if export.is_dir():
        return real_path(export)
    try:
        unpack(export, scratch, encoding=encoding)
    except NameEncodingError as error:
        raise JudgeError(
            f"{error}; say what they are, as in --encoding cp852 for Central Europe "
            "or --encoding cp850 for Western Europe"
        ) from None
    return scratch


def _entries(
    finder: Finder, top: Path, export: Path, layout: Layout | None
) -> list[Entry]:
    try:
        entries = finder.entries(top)
    except UnclearLayoutError as error:
        raise JudgeError(f"{export}: {error}") from None
    if not entries:
        raise JudgeError(f"{export}: holds no hand-ins")
    if layout and all(label.layout is not layout for label, _ in entries):
        raise JudgeError(f"{export}: no name fits --layout {layout}")
    return entries


def _told_apart(students: dict[tuple[str, ...], list[Entry]]) -> list[list[Entry]]:
    """Call two students of one plain name after their folders, as mon/ann."""
    places: dict[str, list[str]] = {}
    for student, _, place in students:
        places.setdefault(student, []).append(place)
    renamed = []
    for (student, _, place), entries in students.items():
        if place and len(places[student]) > 1:
            shared = os.path.commonpath([os.path.abspath(p) for p in places[student]])
            name = os.path.relpath(f"{place}/{student}", shared)
            page = page_name(name.replace("/", "_"), ".txt")
            entries = [(e._replace(student=name, page=page), p) for e, p in entries]
        renamed.append(entries)
    return renamed
