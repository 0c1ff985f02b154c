"""Find the students in a course's export."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from ..base.archive import unpack
from ..base.errors import JudgeError
from ..base.files import bundled_root
from ..problem.model import Problem
from .names import Label, labels_in, may_hold_work
from .sources import Collector, HandIn, real_path

_Entry = tuple[Label, Path]


def find_handins(
    export: Path, problem: Problem, scratch: Path, outputs: Collection[Path] = ()
) -> list[HandIn]:
    """Return one hand-in for each student. `outputs` are nobody's."""
    if not export.exists():
        raise JudgeError(f"{export}: no such file or folder")
    top = real_path(export)
    if not top.is_dir():
        top = scratch / "export"
        unpack(export, top)
    ours = set(map(real_path, outputs))
    students: dict[str, list[_Entry]] = {}
    for label, path in _flattened(_unwrapped(top, ours), ours):
        students.setdefault(label.key, []).append((label, path))
    if not students:
        raise JudgeError(f"{export}: holds no hand-ins")
    private = {real_path(path) for entries in students.values() for _, path in entries}
    home = real_path(Path(os.path.expanduser("~")))
    private |= {top, problem.root, bundled_root(), home, scratch}
    found = [Collector(problem, scratch, private).of(e, top) for e in students.values()]
    return sorted(found, key=lambda h: (h.label.student.casefold(), h.label))


def _entries(folder: Path, ours: set[Path]) -> list[_Entry]:
    return labels_in(path for path in folder.iterdir() if path not in ours)


def _may_wrap(label: Label, path: Path) -> bool:
    """Tell a readable folder that no course has named, and that is not a link."""
    is_folder = path.is_dir() and not path.is_symlink()
    return is_folder and not label.course and os.access(path, os.R_OK)


def _unwrapped(top: Path, ours: set[Path]) -> list[_Entry]:
    """Step into a lone folder that holds a class rather than one student's work."""
    outer = inner = _entries(top, ours)
    while len(inner) == 1 and _may_wrap(*inner[0]):
        inner = _entries(inner[0][1], ours)
    keys = {label.key for label, p in inner if p.is_dir() or may_hold_work(p.name)}
    is_class = len(keys) > 1 or any(label.course for label, _ in inner)
    return inner if is_class else outer


def _flattened(entries: list[_Entry], ours: set[Path]) -> Iterator[_Entry]:
    """Step into each folder of a course's names, such as one group's export."""
    for label, path in entries:
        inner = _entries(path, ours) if _may_wrap(label, path) else []
        courses = [*{label.key: label.course for label, _ in inner}.values()]
        # A student's own hw_1_2_main.c looks like a name from Canvas.
        is_export = "Moodle" in courses or courses.count("Canvas") > 1
        yield from inner if is_export else [(label, path)]
