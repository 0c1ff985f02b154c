"""Tell from a file's name whose it is, and what its feedback must be called."""

import math
import os
import re
import statistics
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ..base.litter import is_leftover
from ..problem.languages import OTHER_ENDINGS, language_of

# Moodle's default group has no id.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.S
)
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    re.S,
)
# In Canvas, a text or a link has no file id. With anonymous grading there is no name.
_CANVAS_FILE = r"_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS_IDS = re.compile(r"_(?P<late>LATE_)?(?P<id>\d+)" + _CANVAS_FILE, re.S)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})" + _CANVAS_FILE, re.S
)
_ENDING = re.compile(r"(\.tar)?\.[a-z0-9+]{1,4}$", re.I)
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_MOST_NAME_BYTES = 255


class Layout(StrEnum):
    MOODLE = auto()
    CANVAS = auto()
    BLACKBOARD = auto()
    FOLDERS = auto()
    FILES = auto()

    @property
    def is_course(self) -> bool:
        """Tell names that a course's system gave."""
        return self not in (Layout.FOLDERS, Layout.FILES)


class Label(NamedTuple):
    """What the name of a file or folder at the top of an export says."""

    student: str
    id: str
    file: str  # the name that the student gave it; empty for the student's folder
    page: str  # the name under which the course takes feedback
    layout: Layout
    late: bool = False
    attempt: str = ""  # Blackboard's date; only the last counts
    upload: str = ""  # Canvas's id of the file

    @property
    def key(self) -> tuple[str, str]:
        """The same for all that one student handed in."""
        return self.student, self.id


Entry = tuple[Label, Path]


def without_txt(name: str) -> str:
    """Drop the .txt that Notepad adds, as in main.c.txt."""
    return name[:-4] if name.lower().endswith(".txt") else name


def may_hold_work(name: str) -> bool:
    """Tell a source in any language, or an archive."""
    name = without_txt(name).lower()
    return bool(language_of(name)) or name.endswith(ARCHIVES + OTHER_ENDINGS)


def page_name(student: str, rest: str) -> str:
    """Join the two. A name that is too long is cut, since courses go by the ids."""
    name, room = os.fsencode(student), _MOST_NAME_BYTES - len(os.fsencode(rest))
    if len(name) > room:
        student = (
            name[: max(0, room - 8)].decode(errors="ignore") + f"{crc32(name):08x}"
        )
    return student + rest


def labels_in(paths: Iterable[Path], layout: Layout | None = None) -> list[Entry]:
    """Label the entries of one folder, but for litter that is nobody's."""
    names = {  # a Mac keeps accents apart from their letters
        path: unicodedata.normalize("NFC", path.name)
        for path in sorted(paths)
        if not path.name.startswith("._")
    }
    labels: dict[Path, Label] = {}
    for course, read in _READERS.items():
        if layout in (None, course):
            labels |= read({p: name for p, name in names.items() if p not in labels})
    return [
        (labels.get(path) or _plain_label(name, path), path)
        for path, name in names.items()
        if path in labels or not is_leftover(name)
    ]


def _moodle_labels(names: dict[Path, str]) -> dict[Path, Label]:
    labels = {}
    for path, name in names.items():
        if match := _MOODLE.fullmatch(name):
            student, number = match["name"], match["id"] or ""
            # Moodle splits at underscores, and skips what looks like a hidden file.
            rest = f"{number}_" * bool(number) + "assignsubmission_file_feedback.txt"
            page = page_name(student.replace("_", " ").lstrip(".~"), f"_{rest}")
            labels[path] = Label(
                student, number, match["file"] or "", page, Layout.MOODLE
            )
    return labels


def _blackboard_labels(names: dict[Path, str]) -> dict[Path, Label]:
    """Both a title and a user may hold underscores; the title is what all share."""
    found = {p: m for p, name in names.items() if (m := _BLACKBOARD.fullmatch(name))}
    titles = [match["owner"].split("_")[:-1] for match in found.values()]
    title_words = len(os.path.commonprefix(titles))
    labels = {}
    for path, match in found.items():
        user = "_".join(match["owner"].split("_")[title_words:])
        file = match["file"] or ".receipt"  # which is then passed over
        page = page_name(user, ".txt")
        labels[path] = Label(
            user, user, file, page, Layout.BLACKBOARD, attempt=match["date"]
        )
    return labels


def _canvas_labels(names: dict[Path, str]) -> dict[Path, Label]:
    """Where several pairs of numbers could be the ids, go by the other files'."""
    readings = {
        path: found for path, name in names.items() if (found := _readings(name))
    }
    sure = [found[0] for found in readings.values() if len(found) == 1]
    uploads = [math.log1p(int(label.upload)) for label in sure if label.upload]
    usual = statistics.median(uploads) if uploads else None

    def doubt(label: Label) -> tuple[bool, float]:
        if usual is None:  # as in team_1_101_7001_main.c, whose 1 is no id
            return not label.late, len(label.id) <= 2
        return not label.late, abs(math.log1p(int(label.upload or 0)) - usual)

    return {path: min(found, key=doubt) for path, found in readings.items()}


def _readings(name: str) -> list[Label]:
    anonymous = _CANVAS_ANONYMOUS.fullmatch(name)
    named = (_CANVAS_IDS.fullmatch(name, at) for at in range(1, len(name)))
    return [
        Label(
            student=name[: match.start()] or "anon",
            id=match["id"],
            file=match["file"],
            # An upload must have the ids of the student and of one of the files.
            page=page_name(
                name[: match.start()],
                name[match.start() : match.start("file")] + "feedback.txt",
            ),
            layout=Layout.CANVAS,
            late=bool(match["late"]),
            upload=match["upload"] or "",
        )
        for match in ([anonymous] if anonymous else filter(None, named))
        if not name[: match.start()].endswith("_LATE")
    ]


_READERS = {
    Layout.MOODLE: _moodle_labels,
    Layout.BLACKBOARD: _blackboard_labels,
    Layout.CANVAS: _canvas_labels,
}


def _plain_label(name: str, path: Path) -> Label:
    if os.path.isdir(path):
        return Label(name, "", "", page_name(name, ".txt"), Layout.FOLDERS)
    return Label(
        owner_of(name), "", name, page_name(owner_of(name), ".txt"), Layout.FILES
    )


def owner_of(file_name: str) -> str:
    return _ENDING.sub(
        "", without_txt(file_name) if may_hold_work(file_name) else file_name
    )
