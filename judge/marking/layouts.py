"""Find where each student's work begins in an export. A doubt is an error."""

import contextlib
import os
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from ..base.litter import is_leftover
from ..compiling.parts import HEADER_ENDINGS
from .names import Entry, Label, Layout, labels_in, may_hold_work, owner_of

# What a student calls the parts of one hand-in, and nobody calls a student.
_PARTS = re.compile(
    r"(?i)(main|src|sources?|include|lib|build|tests?|old|backup|solution|program"
    r"|makefile|cmakelists)([-_ (]*\d*\)?)"
)
_TEACHERS_FILES = re.compile(
    r"(?i)(read_?me|licen[cs]e|index|makefile)(\.(txt"
    r"|md|html?|pdf))?|.*\.(csv|xlsx?|ods)"
)
_TASK = re.compile(r"(?i)(lab|hw|homework|task|ex|exercise|assignment|week)\d*")
_DATE = re.compile(r"(20)?\d\d[01]\d[0-3]\d(\d{4}|\d{6})?")


class UnclearLayoutError(Exception):
    """The names can be read in two ways, which give different students."""


class Finder:
    """Walks one export. `layout` is the user's choice; `ours` are nobody's files."""

    def __init__(self, layout: Layout | None, ours: Collection[Path]) -> None:
        self._layout, self._ours = layout, ours
        self.left_out: list[str] = []

    def entries(self, top: Path) -> list[Entry]:
        entries = self._unwrapped(top)
        if self._layout is None:
            _require_no_groups(entries)
        return list(self._flattened(entries))

    def _listed(self, folder: Path) -> list[Entry]:
        paths = [path for path in folder.iterdir() if path not in self._ours]
        entries = labels_in(paths, self._layout)
        canvas = [label for label, _ in entries if label.layout is Layout.CANVAS]
        # Canvas gives no two files one id, unlike lab_3_1_ann.c and lab_3_1_bo.c.
        if self._layout is None and canvas[1:] and len({c.page for c in canvas}) == 1:
            return labels_in(paths, Layout.FILES)
        return entries

    def _students(self, entries: list[Entry]) -> list[Entry]:
        theirs = [
            e
            for e in entries
            if e[0].layout is Layout.FILES and _TEACHERS_FILES.fullmatch(e[1].name)
        ]
        self.left_out += [path.name for _, path in theirs]
        entries = [entry for entry in entries if entry not in theirs]
        if self._layout is None:
            _require_true_canvas([label for label, _ in entries])
        return entries

    def _unwrapped(self, top: Path) -> list[Entry]:
        """Step into a lone folder that holds a class rather than one student's work."""
        outer = inner = self._listed(top)
        passed: list[Entry] = []
        while len(work := _with_work(inner)) == 1 and _may_wrap(*work[0]):
            passed += [entry for entry in inner if entry != work[0]]
            inner = self._listed(work[0][1])
        names = {label.student for label, _ in _with_work(inner)}
        is_class = len(names) > 1 and not any(
            _is_a_part(path.name) for _, path in inner
        )
        if is_class or any(label.layout.is_course for label, _ in inner):
            self.left_out += [path.name for _, path in passed]
            return self._students(inner)
        return self._students(outer)

    def _flattened(self, entries: list[Entry]) -> Iterator[Entry]:
        """Step into each folder that is no student's, such as one group's export."""
        for label, path in entries:
            inner = self._listed(path) if _may_wrap(label, path) else []
            layouts = [*{label.key: label.layout for label, _ in inner}.values()]
            # A student's own hw_1_2_main.c looks like a name from Canvas.
            is_export = layouts.count(Layout.CANVAS) > 1 or not {
                Layout.MOODLE,
                Layout.BLACKBOARD,
            }.isdisjoint(layouts)
            if inner and (is_export or self._layout not in (None, Layout.FOLDERS)):
                yield from self._flattened(self._students(inner))
            else:
                yield label, path


def _with_work(entries: list[Entry]) -> list[Entry]:
    return [
        (label, path)
        for label, path in entries
        if label.layout is not Layout.FILES or may_hold_work(path.name)
    ]


def _may_wrap(label: Label, path: Path) -> bool:
    """Tell a readable folder that no course has named, and that is not a link."""
    is_folder = label.layout is Layout.FOLDERS and not path.is_symlink()
    return is_folder and _is_open(path)


def _is_a_part(name: str) -> bool:
    return bool(_PARTS.fullmatch(owner_of(name))) or name.endswith(HEADER_ENDINGS)


def _require_true_canvas(labels: list[Label]) -> None:
    """Doubt names like lab_3_20231001_ann.c, which Canvas's reading would merge."""
    canvas = [label for label in labels if label.layout is Layout.CANVAS]
    students = Counter(label.key for label in canvas)
    uploads = [label.upload for label in canvas if label.upload]
    if len(uploads) < 2 or any(label.late for label in canvas):
        return
    is_odd = (
        len({label.id for label in canvas}) < len(students)
        or any(_TASK.fullmatch(name) for (name, _), n in students.items() if n > 1)
        or all(map(_DATE.fullmatch, uploads))
    )
    has_one_name = len({label.student for label in canvas}) == 1
    if has_one_name or (is_odd and len(students) < len(canvas)):
        (student, number), _ = students.most_common(1)[0]
        raise UnclearLayoutError(
            f"the names that begin with {student}_{number}_ may be Canvas's, or each "
            "file another student's; choose --layout canvas or --layout files"
        )


def _require_no_groups(entries: list[Entry]) -> None:
    """Doubt folders like mon/ and tue/, whose contents may be students themselves."""
    plain = [
        (label, path)
        for label, path in _with_work(entries)
        if not label.layout.is_course
    ]
    for label, _ in plain if plain[1:] else []:
        if label.student.lower() in ("main", "src"):
            raise UnclearLayoutError(
                f"{label.file or label.student} looks like "
                f"a part of one hand-in; put it "
                "in a folder for its student, or choose "
                "--layout files or --layout folders"
            )
    members = {path: _members(path) for _, path in plain}
    counts = Counter(name for names in members.values() for name in names)
    groups = [
        path
        for path, names in members.items()
        if names and all(counts[n] == 1 for n in names)
    ]
    large = [path for path in groups if len(members[path]) > 1]
    if large and 2 * len(groups) > len(plain):
        raise UnclearLayoutError(
            f"{large[0].name} may be one student, or a group with "
            f"{' and '.join(sorted(members[large[0]])[:2])}. "
            f"Choose --layout folders if it "
            "is a student, and else name each group as HANDINS of its own"
        )


def _members(path: Path) -> set[str]:
    """Return whom a folder or a zip would hold, if it may be a group of students."""
    files = [
        Path(folder, name).relative_to(path).parts
        for folder, _, names in os.walk(path)
        for name in names
    ]
    if path.suffix.lower() == ".zip" and path.is_file():
        with contextlib.suppress(Exception), zipfile.ZipFile(path) as archive:
            files = [Path(name).parts for name in archive.namelist()]
    work = [parts for parts in files if parts and not any(map(is_leftover, parts))]
    tops = {parts[0] for parts in work}
    if any(map(_is_a_part, tops)) or any(
        e[0].layout.is_course
        for e in labels_in(path.iterdir() if _is_open(path) else ())
    ):
        return set()
    names = {owner_of(parts[0]) for parts in work if may_hold_work(parts[-1])}
    return {name for name in names if not re.fullmatch(r"v?\d\d?", name)}


def _is_open(path: Path) -> bool:
    return os.path.isdir(path) and os.access(path, os.R_OK)
